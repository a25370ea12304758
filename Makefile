# A front end to CMake that also installs what each target needs. `make` alone lists the targets.

BUILD := build/release
VENV := .venv
PYTHON := $(VENV)/bin/python

export PYTHONPATH := $(abspath $(BUILD)/python)
export ROBSVD_BUILD := $(abspath $(BUILD))
export ROBSVD_CLI := $(abspath $(BUILD)/robsvd)
ifneq ($(wildcard ../shared/data),)
export ROBSVD_DATA ?= $(abspath ../shared/data)
endif
ifneq ($(shell command -v ccache),)
export CMAKE_CXX_COMPILER_LAUNCHER ?= ccache
export CCACHE_SLOPPINESS ?= pch_defines,time_macros
endif
# Ninja's default of two more jobs than cores only costs memory.
export CMAKE_BUILD_PARALLEL_LEVEL ?= $(shell getconf _NPROCESSORS_ONLN)

.PHONY: help demo cli test test-cpp test-python test-install sanitize lint format bench bench-memory bench-rrcov \
	quality clean configure build
# Targets share a build folder and apt's lock. Each build is parallel within itself.
.NOTPARALLEL:

help:
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-13s %s\n", $$1, $$2 }' Makefile

demo: cli ## Show plain and robust singular values beside the true ones
	cmake --build --preset release --target write_example
	@scripts/demo $(BUILD)

cli: ## Build the command alone, as build/release/robsvd
	@scripts/install-packages core cli
	cmake --preset release
	cmake --build --preset release --target robsvd_cli

test: test-cpp test-python test-install ## Run every test

test-cpp: build ## Test the core
	ctest --preset dev

test-python: build $(VENV)/test.installed ## Test the Python package and the command
	$(PYTHON) -m pytest --ignore tests/install $(ARGS)

test-install: build $(VENV)/test.installed ## Test `cmake --install` and `pip install .`
	$(PYTHON) -m pytest tests/install

sanitize: ## Run the C++ tests under AddressSanitizer and UndefinedBehaviorSanitizer
	@scripts/install-packages core test
	cmake --preset sanitize
	cmake --build --preset sanitize
	ctest --preset sanitize

lint: configure $(VENV)/lint.installed ## Run clang-format, ruff, mypy and clang-tidy (on FILES, if given)
	@scripts/install-packages lint
	@PATH="$(abspath $(VENV)/bin):$$PATH" scripts/lint $(BUILD) $(FILES)

format: $(VENV)/lint.installed ## Lay out the C++ and Python sources
	@scripts/install-packages lint
	scripts/sources '*.cpp' '*.hpp' | xargs clang-format -i
	$(PYTHON) -m ruff format

bench: build $(VENV)/bench.installed ## Time the methods beside scikit-learn (ARGS=--help lists the options)
	$(PYTHON) bench/speed.py $(ARGS)

bench-memory: build $(VENV)/bench.installed ## Measure the peak memory of `auto`
	$(PYTHON) bench/memory.py $(ARGS)

bench-rrcov: build $(VENV)/bench.installed ## Time `auto` beside R's PcaHubert
	@scripts/install-packages rrcov
	$(PYTHON) bench/rrcov.py $(ARGS)

quality: build $(VENV)/bench.installed ## Measure `auto` against oracles, with fresh seeds
	OPENBLAS_NUM_THREADS=1 $(PYTHON) bench/quality.py $(ARGS)

clean: ## Remove all that was built, and the Python environment
	rm -rf build $(VENV)

configure: $(VENV)/build.installed
	@scripts/install-packages core cli test
	cmake --preset dev

build: configure
	cmake --build --preset dev

# One of pyproject.toml's dependency groups.
$(VENV)/%.installed: pyproject.toml $(VENV)/created
	$(PYTHON) -m pip install --quiet --group $*
	@touch $@

$(VENV)/created:
	@scripts/install-packages python
	python3 -m venv $(VENV)
	$(PYTHON) -m pip install --quiet 'pip>=25.1'
	@touch $@
