PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
SAM_READY := .venv-sam/.ready
JS_READY := .ci/js/node_modules/.ready
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal
QUICK := not slow and (smoke or not browser)

.PHONY: run test test-all lint lint-js lifecycle soak bench art openapi

run: $(READY)  ## Play in a simulated Topia world, and in the browser
	@exec $(BIN)/parlor dev

test: $(READY)  ## Run the quick tests
	$(PYTEST) -m "not built and $(QUICK)"

test-all: test  ## Run the slow ones too
	$(PYTEST) -m "not built and not ($(QUICK))"

lint: $(READY)  ## Check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: $(JS_READY)  ## Lint and type-check the JavaScript; needs Node
	.ci/js/check $(ARGS)

lifecycle: $(READY) $(SAM_READY)  ## Create, update, upgrade and delete the stack on an emulator of AWS
	@exec $(BIN)/python -m lifecycle $(ARGS)

soak: $(READY)  ## Run 10,000 schedules of races, faults and kills
	$(BIN)/python -m soak $(ARGS)

bench: $(READY)  ## Measure round trips, time, memory, cost, pages and bots
	$(BIN)/python -m bench $(ARGS)

art: $(READY)  ## Draw the pictures again
	$(BIN)/parlor art

openapi: $(READY)  ## Write docs/openapi.json again
	$(BIN)/python -m openapi

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Parlor needs Python 3.11 or later. Name one: make PYTHON=python3.13")'
	@echo "Installing into .venv, which takes a minute the first time."
	@$(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

$(SAM_READY): .ci/requirements-sam.txt | $(READY)
	@echo "Installing SAM into .venv-sam, which takes a minute the first time."
	@$(BIN)/python -m venv .venv-sam
	@.venv-sam/bin/python -m pip install --quiet --requirement $<
	@touch $@

$(JS_READY): .ci/js/package-lock.json
	@command -v npm >/dev/null || { echo "The JavaScript checks need Node 18 or later, with npm."; exit 1; }
	@npm ci --prefix .ci/js --silent --no-audit --no-fund
	@touch $@
