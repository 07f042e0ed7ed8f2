.PHONY: train-rows eval-rows

train-rows: $(EVERYTHING) ## Refit the scorer that chooses a chronology's rows; do so after train-hybrid
	$(BIN)/timeloom train rows $(CORPORA) --data data --out services/timeloom_timeline/models/rows

eval-rows: $(EVERYTHING) ## Score a default chronology's rows on development data
	$(BIN)/python benchmarks/facts.py $(CORPORA)
