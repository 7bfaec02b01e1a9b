PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint bench pictures

run: $(VENV)/.supermarket
	$(BIN)/fimviz app $(ARGS)

test: $(VENV)/.dev
	$(BIN)/python -m pytest $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks.peers $(ARGS)

pictures: $(VENV)/.dev
	$(BIN)/python -m docs.make_pictures

# Each stamp says that the package is installed with that extra.
$(VENV)/.supermarket $(VENV)/.dev: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable ".[$*]"
	touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 15) or sys.exit("fimviz needs Python 3.15 or later; name one, as in: make run PYTHON=python3.15")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }
