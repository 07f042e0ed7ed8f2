.PHONY: train-tagger train-events eval-analysis

train-tagger: $(EVERYTHING) ## Rebuild the built-in analyser's tagger and lemmatiser
	$(BIN)/timeloom train tagger $(CORPORA)/ud-english-ewt --out shared/timeloom_core/analysis/models/english

train-events: $(EVERYTHING) ## Rebuild the event tagger of the direct models
	$(BIN)/timeloom train events $(CORPORA) --out services/timeloom_timeline/models/events

eval-analysis: $(EVERYTHING) ## Score the analyser, the event tagger and the event attributes
	$(BIN)/python benchmarks/analysis.py $(CORPORA)
