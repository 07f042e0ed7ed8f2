.PHONY: reproduce train-direct

TRAIN_DIRECT = $(BIN)/timeloom train timeline $(CORPORA)/splits/hybrid-train.txt \
	--dev $(CORPORA)/splits/hybrid-dev.txt --overwrite

# One thread is the fastest for networks this small, and gives the same weights on every run.
reproduce train-direct: export OMP_NUM_THREADS = 1

reproduce: $(EVERYTHING) ## Train and print Table 4 of the time-line paper
	$(BIN)/python benchmarks/reproduce.py $(CORPORA) build/reproduce

train-direct: $(EVERYTHING) ## Rebuild the shipped S-TLM and C-TLM
	$(TRAIN_DIRECT) --kind s-tlm --loss combined --out services/timeloom_timeline/models/s-tlm
	$(TRAIN_DIRECT) --kind c-tlm --loss cross-entropy --out services/timeloom_timeline/models/c-tlm
