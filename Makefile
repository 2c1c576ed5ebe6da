# Each target sets up what it needs in .venv. Only Python 3.11+ and make are required.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile
# The tests start many processes, each of which would compile gcwsim's sources again.
unexport PYTHONDONTWRITEBYTECODE

NOTEBOOKS := $(wildcard notebooks/*.ipynb)

.PHONY: report test test-all lint lab gate experts mixes reference reports notebooks notebooks-check wheel-check lowest-check clean

report: $(VENV)/.base
	$(BIN)/gcwsim report

test: $(VENV)/.dev
	$(PYTEST) -m "not slow"

# Long calibrations, most random seeds, and whatever drives Dask, Chromium or LibreOffice.
test-all: test
	$(PYTEST) -m slow

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lab: $(VENV)/.notebooks
	$(BIN)/jupyter lab notebooks

gate: $(VENV)/.base
	$(BIN)/gcwsim check reports/balance.toml

# Each keeps a checkpoint, so after Ctrl-C it carries on.
experts: $(VENV)/.base
	$(BIN)/python -m gcwsim.experiments.train.shipped greece
	$(BIN)/python -m gcwsim.experiments.train.shipped algeria

# The manual's lists of flags, frames and decisions.
reference: $(VENV)/.base
	$(BIN)/python docs/generate.py

reports: $(VENV)/.base
	rm -rf reports/*/figures
	$(BIN)/gcwsim report greece --markdown --out reports/greece
	$(BIN)/gcwsim report algeria-2000 --markdown --out reports/algeria-2000
	$(BIN)/gcwsim report algeria-2015 --markdown --out reports/algeria-2015

# Each game's two shipped mixes: the equilibrium of all its built-in policies, and without the experts.
mixes: $(VENV)/.base
	set -e; for folder in gcwsim/games/*/data; do \
	  play="$(BIN)/gcwsim tournament $$(basename $$(dirname $$folder)) --force --write-mix"; \
	  $$play $$folder/policies/equilibrium.toml --games 49000; \
	  $$play $$folder/policies/scripted.toml --games 72000 --no-experts; \
	done

# The first three lines compile all that the notebooks use, so that none keeps the notice of it.
notebooks: $(VENV)/.dev
	$(BIN)/gcwsim run greece --games 1 --policy dse=expert >/dev/null
	$(BIN)/gcwsim run algeria --games 1 >/dev/null
	$(BIN)/python -c "import gcwsim as g; g.luck(g.simulate(g.load('greece', {'turn_limit': 2}), 1))"
	$(BIN)/jupyter execute --inplace --NbClientApp.log_level=WARN $(NOTEBOOKS)

notebooks-check: $(VENV)/.dev
	$(BIN)/jupyter execute $(NOTEBOOKS)

wheel-check: $(VENV)/.dev
	.ci/check-wheel $(BIN)/python

lowest-check: $(VENV)/.dev
	.ci/check-lowest $(BIN)/python

clean:
	rm -rf build dist report $(VENV)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable .
	touch $@

$(VENV)/.dev $(VENV)/.notebooks: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $(VENV)/.base $@
