PYTHON ?= python3
# Only training and evaluation read corpora. docs/corpora.md shows how to lay them out.
CORPORA ?= corpora

BIN := .venv/bin
SERVING := .venv/.serving
EVERYTHING := .venv/.everything
LOCK := requirements/lock.txt
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --compile -c $(LOCK)

.PHONY: help test lint lock

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "%-18s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

test: $(EVERYTHING) ## Run the tests
	$(BIN)/pytest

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

include $(wildcard make/*.mk)
