.PHONY: train-merging eval-merging

train-merging: $(EVERYTHING) ## Rebuild the scorer that merges mentions; do so after train-hybrid
	$(BIN)/timeloom train merging $(CORPORA) --data data --out services/timeloom_timeline/models/merging

eval-merging: $(EVERYTHING) ## Score merging and conflicts on development data
	$(BIN)/python -m benchmarks.merging $(CORPORA)
