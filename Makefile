PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# As pip does for a wheel. Many containers set PYTHONDONTWRITEBYTECODE, and would compile at every start.
COMPILE := $(BIN)/python -m compileall -q harness backends reports

RUNTIMES := tflite-micro tflite tflite-optimized xnnpack tensorflow-lite tensorflow onnxruntime onert deepboof acl
# These confirm no goldens. Most are slow, or compute quantized layers in floats.
MORE_RUNTIMES := pytorch executorch executorch-xnnpack openvino openvino-tflite opencv litert-gpu

# Tests choose their tier by these markers, which pyproject.toml describes.
SLOW := needs or slow
PYTEST := $(BIN)/pytest -n auto --dist loadfile

.PHONY: acl differences docs faults generated goldens run test test-all torch install lint

run: $(VENV)/.base  ## run the built-in suite and say where the report is
	$(BIN)/opconform run

test: install  ## run the quick tests
	$(PYTEST) -m 'not ($(SLOW))'

test-all: test torch  ## then the others: every runtime, every target and the browser
	$(PYTEST) -m '$(SLOW)'

install: $(VENV)/.all  ## set up .venv with every extra that has a wheel for this platform

torch: $(VENV)/.torch  ## add the versions of PyTorch and ExecuTorch that the tests expect

acl: $(VENV)/.base  ## unpack Arm Compute Library into the cache; MIRROR=URL names a Debian mirror
	$(BIN)/python -m opconform.backends.acl $(MIRROR)

goldens: install acl  ## write the built-in goldens, with every runtime to confirm them
	$(BIN)/opconform golden update -b c $(RUNTIMES:%=-b %)

differences: install acl  ## run every runtime, and write docs/reference/differences.md
	$(BIN)/opconform run $(RUNTIMES:%=-b %)
	$(BIN)/opconform report opconform-report/results.json --differences docs/reference/differences.md

faults: install acl torch  ## meet every known deviation, and write docs/reference/faults.md
	@# Some show only with AVX-512, and one only without VNNI.
	ONEDNN_MAX_CPU_ISA=AVX512_CORE $(BIN)/opconform faults built-in tests/deviating tests/fuzzed $(RUNTIMES:%=-b %) $(MORE_RUNTIMES:%=-b %) > docs/reference/faults.md

generated: goldens differences faults  ## write every file that follows from the operators and the specs
	$(BIN)/opconform golden unconfirmed > docs/reference/unconfirmed.md
	$(BIN)/opconform schema > docs/spec.schema.json
	$(BIN)/opconform list operators --markdown > docs/reference/operators.md
	$(BIN)/opconform run --config .ci/opconform.yaml --update-baseline

docs: $(VENV)/.docs  ## build the manual as a site with search, in build/site
	$(BIN)/mkdocs build
	@echo "Read it with: $(BIN)/mkdocs serve"

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	$(COMPILE)
	touch $@

$(VENV)/.all: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --editable '.[dev]'
	@# pip would compile TensorFlow on one core. Like pip, pass over files that do not compile.
	$(BIN)/python -W ignore -m compileall -qq -j 0 $(VENV)/lib || true
	$(COMPILE)
	touch $@ $(VENV)/.base

$(VENV)/.docs: | $(BIN)/pip
	$(BIN)/pip install --quiet 'mkdocs>=1.6,<2' mkdocs-material
	touch $@

$(VENV)/.torch: $(VENV)/.all
	$(BIN)/pip install --quiet --no-compile torch==2.13.0 executorch==1.4.1
	$(BIN)/python -W ignore -m compileall -qq -j 0 $(VENV)/lib || true
	touch $@
