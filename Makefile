PYTHON ?= python3
CORPORA ?= corpora
BIN := .venv/bin
SERVING := .venv/.serving
EVERYTHING := .venv/.everything

$(SERVING) $(EVERYTHING):
	touch $@

include $(wildcard make/*.mk)
