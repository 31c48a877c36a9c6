PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test installs lint screenshots lock

run: .venv/.demo
	@$(BIN)/cmo run-or-demo

test: .venv/.dev
	$(BIN)/pytest -n auto --dist worksteal

installs: .venv/.dev
	$(BIN)/pytest tests/installs.py

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

screenshots: .venv/.dev
	$(BIN)/python -m tests.browser.screenshots docs/images

# Pass UPGRADE=--upgrade to raise the versions.
lock: | $(BIN)/python
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet $(UPGRADE) -o requirements.lock

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.demo .venv/.dev: .venv/.%: pyproject.toml requirements.lock | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint requirements.lock --editable '.[$*]'
	@touch $@
