PYTHON ?= python3
# Training, evaluation and some tests read corpora. docs/corpora.md shows how to lay them out.
CORPORA ?= $(or $(TIMELOOM_CORPORA),$(firstword $(wildcard corpora ../shared/corpora) corpora))

BIN := .venv/bin
SERVING := .venv/.serving
EVERYTHING := .venv/.everything
# Without Node, the tests of the TimelineJS viewer and of accessibility skip.
VIEWER := $(if $(shell command -v npm),tests/web/node_modules/.package-lock.json)
LOWEST := build/lowest
LOCK := requirements/lock.txt
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --compile -c $(LOCK)

.PHONY: help test test-lowest lint lock

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "%-18s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

test: $(EVERYTHING) $(VIEWER) ## Run the tests, those on corpora too if CORPORA is there
	if [ -d "$(CORPORA)" ]; then export TIMELOOM_CORPORA="$$(cd "$(CORPORA)" && pwd)"; fi; \
	$(BIN)/pytest

# The OpenAPI documents are spelt as the locked pydantic spells them.
test-lowest: $(LOWEST)/bounds.txt $(VIEWER) ## Run the tests with each requirement at its lower bound
	$(LOWEST)/bin/pytest -k 'not test_the_committed_document_is_the_one_served'

lint: $(EVERYTHING) ## Check style, types and the rules for imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

lock: ## Record the versions now in .venv
	$(BIN)/python -m pip freeze --exclude-editable | sed 's/+cpu$$//' > $(LOCK)

$(BIN)/python:
	$(PYTHON) -m venv .venv

$(SERVING): pyproject.toml $(LOCK) | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

$(EVERYTHING): pyproject.toml $(LOCK) | $(BIN)/python
	$(INSTALL) -e '.[train,stanza,cluster,dev]'
	@touch $@ $(SERVING)

$(LOWEST)/bounds.txt: pyproject.toml
	$(PYTHON) -m venv --clear $(LOWEST)
	grep -oE '[a-z][][a-z0-9-]*>=[0-9a-z.]+' $< | sed 's/>=/==/' > $@.new
	$(LOWEST)/bin/python -m pip install --quiet --disable-pip-version-check -r $@.new -e .
	@mv $@.new $@

tests/web/node_modules/.package-lock.json: tests/web/package-lock.json
	npm ci --prefix tests/web --ignore-scripts --no-audit --no-fund

include $(wildcard make/*.mk)
