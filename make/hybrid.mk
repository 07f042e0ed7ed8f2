.PHONY: train-hybrid eval-hybrid

train-hybrid: $(EVERYTHING) ## Rebuild the hybrid model; resumes if it is stopped
	$(BIN)/timeloom train hybrid $(CORPORA) --data data --cases tests/cases --checkpoints build/hybrid \
	  --out services/timeloom_timeline/models/hybrid

eval-hybrid: $(EVERYTHING) ## Score the hybrid model on development data, or with SPLIT=test
	$(BIN)/python benchmarks/hybrid.py $(CORPORA) --split $(or $(SPLIT),dev)
	$(BIN)/python benchmarks/dating.py $(CORPORA) --plot docs/images/reliability.svg
	$(BIN)/python -m benchmarks.labels $(CORPORA)
