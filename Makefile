PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check --quiet

# evdev is compiled on install; the rest is SDL and OpenGL ES.
RUN_PACKAGES := python3-venv python3-dev gcc libc6-dev linux-libc-dev \
	libsdl2-2.0-0 libegl1 libgles2 libgl1-mesa-dri libx11-6
TEST_PACKAGES := git xvfb xdotool

.PHONY: run panel test lint bench docs pins clean

run: $(VENV)/.run
	$(BIN)/trekkin -sfx $(ARGS)

panel: $(VENV)/.run
	$(BIN)/trekkin panel $(HOST)

test: $(VENV)/.dev
	$(BIN)/pytest $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python benchmarks/run.py $(if $(PEER),--peer $(PEER)) $(ARGS)

docs: $(VENV)/.dev
	$(BIN)/python scripts/refresh_docs.py

pins: $(VENV)/.dev
	$(BIN)/uv pip compile --quiet --universal --generate-hashes --no-header --python-version 3.11 \
		pyproject.toml -o requirements.txt
	$(BIN)/uv pip compile --quiet --universal --generate-hashes --no-header --python-version 3.11 \
		pyproject.toml --extra dev -c requirements.txt -o requirements-dev.txt

clean:
	rm -rf $(VENV) build dist

$(VENV)/.run: requirements.txt pyproject.toml
	@scripts/system-packages $(RUN_PACKAGES)
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Python 3.11 or later is needed. Name one, as in: make run PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(PIP) install --require-hashes -r requirements.txt
	$(PIP) install --no-deps --editable .
	@touch $@

$(VENV)/.dev: $(VENV)/.run requirements-dev.txt
	@scripts/system-packages $(TEST_PACKAGES)
	$(PIP) install --require-hashes -r requirements-dev.txt
	@touch $@
