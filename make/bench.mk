.PHONY: bench

PEERS := build/peers
RELEASED := build/release
# Release 0.1.0
RELEASE_COMMIT := 4865118

# Starts are timed as an installed package has them, with bytecode, so Python must be free to write it.
bench: export PYTHONDONTWRITEBYTECODE :=
bench: $(EVERYTHING) $(PEERS)/.installed $(RELEASED)/.installed ## Time everything beside 0.1.0 and the peers, into docs/benchmarks.md (ONLY=, TRIAL=1)
	$(BIN)/python -m benchmarks.speed $(CORPORA) --only "$(ONLY)" $(if $(TRIAL),--trial)

$(PEERS)/.installed: benchmarks/speed/peers/requirements.txt
	$(PYTHON) -m venv $(PEERS)
	$(PEERS)/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	npm install --silent --prefix $(PEERS) chrono-node@2.10.3
	@touch $@

# Without its dependencies, so that both releases run on the same libraries.
$(RELEASED)/.installed: | $(BIN)/python
	mkdir -p $(RELEASED)
	git archive --prefix=timeloom/ --output=$(RELEASED).tar.gz $(RELEASE_COMMIT)
	$(INSTALL) --no-deps --upgrade --target $(RELEASED) $(RELEASED).tar.gz
	@touch $@
