VENV ?= .venv
BIN := $(VENV)/bin
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for one in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$one -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$one && break; done)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
PYTEST := $(BIN)/python -m pytest
# These start real servers and browsers, so they are slow.
LIVE := tests/browser tests/releases tests/server
TIDY_CSS := $(BIN)/css-beautify --indent-size 2 --space-around-combinator --end-with-newline
# The formatters leave long lines alone. grep and awk would count bytes in some locales.
REFUSE_LONG_LINES := import fileinput, sys; lines = fileinput.input(encoding="utf-8"); \
	sys.exit("\n".join(f"{lines.filename()}:{lines.filelineno()}: over 110 columns" \
	for line in lines if len(line.rstrip("\n")) > 110) or 0)

.PHONY: run share demo test test-live test-browsers test-cluster lint format bench screenshots pins

run: $(VENV)/.run
	@exec $(BIN)/facedown serve

share: $(VENV)/.run
	@exec $(BIN)/facedown serve --share

demo: $(VENV)/.run
	@$(BIN)/facedown demo

test: $(VENV)/.dev
	$(PYTEST) -n 2 --dist worksteal $(addprefix --ignore=,$(LIVE))

test-live: $(VENV)/.dev
	@.ci/browser $(BIN)/python
	$(PYTEST) -n 2 --dist worksteal $(LIVE)

test-browsers: $(VENV)/.dev
	$(PYTEST) -m other_browsers tests/other_browsers

test-cluster: $(VENV)/.dev
	$(BIN)/python -m tests.cluster

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint --check --quiet templates
	@for sheet in static/css/*.css; do $(TIDY_CSS) $$sheet | diff -u $$sheet - || exit 1; done
	@$(BIN)/python -c '$(REFUSE_LONG_LINES)' $$(find templates -name '*.html') static/css/*.css

format: $(VENV)/.dev
	$(BIN)/ruff format
	$(BIN)/djlint --reformat --quiet templates || true
	$(TIDY_CSS) --replace static/css/*.css

bench: $(VENV)/.run
	@$(BIN)/facedown bench

screenshots: $(VENV)/.dev
	@.ci/browser $(BIN)/python
	$(BIN)/python -m tests.browser.screenshots

pins:
	$(PYTHON) -m venv --clear $(VENV)
	$(BIN)/python -m pip install --quiet --editable '.[cluster,dev]'
	{ head -n 1 constraints.txt; $(BIN)/python -m pip freeze --exclude-editable; } > $(VENV)/pins
	mv $(VENV)/pins constraints.txt

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Facedown needs Python 3.11 or newer." >&2; exit 1; }
	@$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Facedown into $(VENV) ..."
	@$(INSTALL) --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Facedown and its test tools into $(VENV) ..."
	@$(INSTALL) --editable '.[cluster,dev]'
	@touch $@ $(VENV)/.run
