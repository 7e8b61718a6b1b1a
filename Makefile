# Needs only Python 3.11 to 3.13. Name another with: make run PYTHON=python3.12
PYTHON ?= $(firstword $(foreach name,python3 python3.13 python3.12 python3.11 python,\
	$(shell $(name) -c 'import sys, venv; (3, 11) <= sys.version_info < (3, 14) and print("$(name)")' 2>/dev/null)))
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --only-binary :all:

.PHONY: run test lint lock

run: .venv/app-installed
	$(BIN)/isocore app $(ARGS)

# Two workers fill two cores, so each gets one thread.
test: .venv/tools-installed
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -n 2 --dist worksteal $(ARGS)

lint: .venv/tools-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs uv. Run it after changing the dependencies in pyproject.toml.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements.txt

.venv/app-installed: requirements.txt pyproject.toml
	$(if $(PYTHON),,$(error isocore needs Python 3.11, 3.12 or 3.13, and none was found))
	@echo "Installing into .venv. The first time takes a few minutes."
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(INSTALL) -r requirements.txt
	$(INSTALL) --no-deps --editable .
	touch $@

.venv/tools-installed: .venv/app-installed requirements-dev.txt
	$(INSTALL) -r requirements-dev.txt
	touch $@
