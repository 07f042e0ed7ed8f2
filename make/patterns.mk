.PHONY: lookalikes patterns eval eval-lookalikes eval-offsets eval-rho eval-german

SETS := services/timeloom_timex/models
TRAIN_SET := $(BIN)/timeloom train patterns
SENTENCES := data/timexes
TIMEBANK := $(CORPORA)/splits/te3-timex-train.txt
WIKIWARS := $(CORPORA)/splits/wikiwars-train.txt
TWEETS := $(CORPORA)/splits/tweets-train.txt

lookalikes: $(EVERYTHING) ## Train the classifier of ambiguous tokens
	$(BIN)/timeloom train lookalikes $(CORPORA) --out services/timeloom_timex/ptime/lookalikes/model

# The classifier has seen these splits, so cross-validation would choose too high a rho.
patterns: $(SERVING) ## Train the four pattern sets
	$(TRAIN_SET) $(TIMEBANK) $(SENTENCES) --out $(SETS)/general --rho 0.96 \
		--loose $(CORPORA)/aquaint --loose $(WIKIWARS) --loose $(TWEETS)
	$(TRAIN_SET) $(TIMEBANK) --extra $(SENTENCES) --out $(SETS)/news --rho 0.91
	$(TRAIN_SET) $(WIKIWARS) --extra $(SENTENCES) --extra data/histories.marked \
		--out $(SETS)/narrative --types narrative
	$(TRAIN_SET) $(TWEETS) --extra $(SENTENCES) --out $(SETS)/social --types social --rho 0.93

eval: $(SERVING) ## Score time expressions on the test splits, beside the published figures
	$(BIN)/python benchmarks/recognition.py $(CORPORA)

eval-offsets: $(EVERYTHING) ## Score offsets on labelled deadlines and timings, and search by time
	$(BIN)/python benchmarks/offsets.py $(CORPORA)
	$(BIN)/python benchmarks/retrieval.py $(CORPORA)

eval-lookalikes: $(SERVING) ## Score the sentences with look-alikes that were never trained on
	$(BIN)/python benchmarks/lookalikes.py

eval-rho: $(EVERYTHING) ## Plot precision against recall over rho, and score across corpora
	$(BIN)/python benchmarks/recognition_rho.py $(CORPORA) docs/images/rho.svg

eval-german: $(EVERYTHING) ## Train and score a German pattern set with Stanza
	$(BIN)/python -m benchmarks.recognition_german $(CORPORA)
