PYTHON ?= python3
EXAMPLES ?= 2000
BIN := .venv/bin
NODE_BIN := .ci/static/node_modules/.bin

.PHONY: run demo test lint bench fuzz screenshots lock

run: .venv/.run
	$(BIN)/moothall serve $(ARGS)

demo: .venv/.run
	$(BIN)/moothall demo $(ARGS)

# The second pass repeats, on PostgreSQL and Redis, the tests that are marked second_pass.
# pytest's status 5 means that ARGS matched none of them.
test: .venv/.dev programs
	$(BIN)/pytest -n 2 --dist loadgroup $(ARGS)
	MOOTHALL_TEST_SERVICES=chosen $(BIN)/pytest -n 2 --ignore tests/browser $(ARGS) || [ $$? = 5 ]

lint: .venv/.dev $(NODE_BIN)/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(NODE_BIN)/tsc --project .ci/static
	$(NODE_BIN)/eslint --config .ci/static/eslint.config.js --max-warnings 0 static

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

fuzz: .venv/.dev
	FUZZ_EXAMPLES=$(EXAMPLES) $(BIN)/pytest -n 2 tests/guards/test_fuzz.py \
		tests/guards/test_bad_input.py tests/guards/test_limits.py \
		tests/games/courses/test_random_terms.py $(ARGS)

screenshots: .venv/.dev programs
	$(BIN)/python -m tests.docs.screenshots
	$(BIN)/python -m tests.docs.artwork

lock: | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint requirements.lock uv
	$(BIN)/uv pip compile --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		pyproject.toml -o requirements.lock

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml requirements.lock | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint requirements.lock --editable .
	touch $@

.venv/.dev: pyproject.toml requirements.lock | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint requirements.lock --editable '.[dev]'
	touch $@ .venv/.run

$(NODE_BIN)/.installed: .ci/static/package.json .ci/static/package-lock.json
	cd .ci/static && npm ci --ignore-scripts
	touch $@

.PHONY: programs
programs: .venv/.dev
	@$(BIN)/python -m tests.programs
