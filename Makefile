# Needs Python 3.11 or later and make. Everything is installed into .venv.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
INSTALL := $(PIP) --constraint constraints.txt

.PHONY: demo test test-all test-oldest lint lint-viewer docs gallery bench

demo: .venv/installed
	$(BIN)/locations demo

test: .venv/installed-dev
	$(BIN)/python -m pytest -n auto --dist loadfile -m "not slow" $(ARGS)

test-all: test test-oldest
	$(BIN)/python -m pytest -n auto -m slow $(ARGS)

# The oldest SQLAlchemy that pyproject.toml allows lies in a folder of its own, ahead of the pinned one.
OLDEST_SQLALCHEMY = $(shell sed -n 's/.*"sqlalchemy>=\([0-9.]*\).*/\1/p' pyproject.toml)
OLDEST_TESTS := tests/integration/locations/db tests/integration/locations/tree \
	--ignore tests/integration/locations/db/test_embedded.py --ignore tests/integration/locations/tree/test_races.py

test-oldest: .venv/installed-dev
	rm -rf .venv/oldest
	$(PIP) --no-deps --target .venv/oldest sqlalchemy==$(OLDEST_SQLALCHEMY)
	PYTHONPATH="$(CURDIR)/.venv/oldest" $(BIN)/python -m pytest -n auto --dist loadfile $(OLDEST_TESTS) $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs Node.
lint-viewer: .ci/viewer/node_modules
	cd .ci/viewer && npm run --silent check

.ci/viewer/node_modules: .ci/viewer/package-lock.json
	cd .ci/viewer && npm ci --silent
	touch $@

docs: .venv/installed
	$(BIN)/python -m cli.reference > docs/commands.md

gallery: .venv/installed
	$(BIN)/python examples/gallery.py

bench: .venv/installed-dev
	$(INSTALL) --editable '.[bench]'
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	touch $@ .venv/installed
