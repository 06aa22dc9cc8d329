PYTHON ?= python3
BIN := .venv/bin
# An older release with a wheel is better than a newer one that would have to be compiled.
INSTALL := $(BIN)/python -m pip install --quiet --prefer-binary

.PHONY: demo run setup test wheel-check bounds-check benchmarks doddle books lists letters

demo: .venv/has-demo
	$(BIN)/winnow demo

run: .venv/has-bot
	$(BIN)/winnow run

setup: .venv/has-bot
	$(BIN)/winnow setup

test: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n 3

wheel-check: .venv/has-dev
	$(BIN)/python -m tests.check_install

bounds-check: .venv/has-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --resolution lowest-direct --editable '.[dev]'
	.venv/lowest/bin/pytest -q -n 3

benchmarks: .venv/has-dev
	missed=0; for name in solver screenshots guess lists stats fairness coach calls load start crashes deleting expiry fuzz soak; do \
		$(BIN)/python -m tests.benchmarks.$$name || missed=1; \
	done; exit $$missed

doddle: .venv/has-dev
	$(BIN)/uv venv --quiet --clear --python 3.11 .venv/doddle
	$(BIN)/uv pip install --quiet --python .venv/doddle doddle==1.6.0 'numpy<1.24'
	$(BIN)/python -m tests.benchmarks.doddle .venv/doddle/bin/doddle

books: .venv/has-bot
	$(BIN)/python data/rebuild_books.py

lists: .venv/has-bot
	$(BIN)/python data/rebuild_lists.py
	$(BIN)/python data/rebuild_grades.py

letters: .venv/has-bot
	$(INSTALL) torch==2.13.0
	$(BIN)/python data/rebuild_letters.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Winnow needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/has-bot: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

.venv/has-%: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable '.[$*]'
	touch $@
