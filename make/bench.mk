.PHONY: bench

PEERS := build/peers

# Starts are timed as an installed package has them, with bytecode, so Python must be free to write it.
bench: export PYTHONDONTWRITEBYTECODE :=
bench: $(EVERYTHING) $(PEERS)/.installed ## Time everything beside the peers, into docs/benchmarks.md (ONLY=, TRIAL=1)
	$(BIN)/python -m benchmarks.speed $(CORPORA) --only "$(ONLY)" $(if $(TRIAL),--trial)

$(PEERS)/.installed: benchmarks/speed/peers/requirements.txt
	$(PYTHON) -m venv $(PEERS)
	$(PEERS)/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	npm install --silent --prefix $(PEERS) chrono-node@2.10.3
	@touch $@
