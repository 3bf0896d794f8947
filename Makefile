PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: acl run test install lint

run: $(VENV)/.base  ## run the built-in suite and say where the report is
	$(BIN)/opconform run

test: install  ## run the tests
	$(BIN)/pytest -n auto

install: $(VENV)/.all  ## set up .venv with every extra

acl: $(VENV)/.base  ## unpack Arm Compute Library into the cache; MIRROR=URL names a Debian mirror
	$(BIN)/python -m opconform.backends.acl $(MIRROR)

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.all: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/.base
