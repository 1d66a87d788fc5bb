PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --editable
PYTEST := $(BIN)/pytest -n auto --dist worksteal
FOLDERS := inputs maze solvers oracles runner fuzz reports

# The tests start hundreds of interpreters, and each would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all test-toolchains lint

run: .venv/installed
	$(BIN)/mazefuzz check

test: .venv/compiled
	$(PYTEST) tests/unit tests/test_main_job.py

test-all: test
	$(PYTEST) tests/languages tests/integration tests/quality
	cd tests/guard && ../../$(BIN)/pytest --mazefuzz -n auto

test-toolchains: .venv/compiled
	$(PYTEST) -m toolchain

.venv/compiled: .venv/installed-test $(shell find maze solvers oracles fuzz/mazes -name '*.py')
	$(BIN)/python tests/compile_searches.py
	@touch $@

# Static tools cannot follow the package map in pyproject.toml, so they get links.
lint: .venv/installed-lint
	@for folder in $(FOLDERS); do ln -sfn ../$$folder mazefuzz/$$folder; done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict -p mazefuzz
	$(BIN)/lint-imports

.venv/installed: pyproject.toml | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/installed-test: pyproject.toml | $(BIN)/python
	$(INSTALL) '.[test]'
	@touch .venv/installed $@

.venv/installed-lint: pyproject.toml | $(BIN)/python
	$(INSTALL) '.[test,lint]'
	@touch .venv/installed .venv/installed-test $@

$(BIN)/python:
	$(PYTHON) -m venv .venv
