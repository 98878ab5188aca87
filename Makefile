# Short names for CMake and the scripts. CONTRIBUTING.md says what each one does.

BUILD ?= build
PYTHON := .tools/python/bin/python
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CHECKED := -DWENDWAY_TESTS=ON -DWENDWAY_WERROR=ON
INSTRUMENTED := $(CHECKED) -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug \
	-DCMAKE_C_FLAGS_DEBUG=-gline-tables-only
SANITIZED := $(BUILD)/sanitized
FUZZ_SECONDS ?= 60
export WENDWAY_BUILD = $(BUILD)
export PATH := $(CURDIR)/.tools/node/bin:$(PATH)

# Plain `make` and `make install` only say what is missing. The other targets install it.
SETUP := scripts/setup $(if $(filter-out all install clean,$(MAKECMDGOALS)),,--check)

# Each kind of test leaves a report here, from which `make test` counts the skipped ones.
REPORTS = $(abspath $(BUILD))/reports
PYTEST = $(PYTHON) -m pytest -q --junitxml=$(REPORTS)/$@.xml
NODE_TEST = mkdir -p $(REPORTS) && node --test --test-reporter=spec --test-reporter-destination=stdout \
	--test-reporter=junit --test-reporter-destination=$(REPORTS)/$@.xml

# $(call compile,FOLDER,CMAKE_OPTIONS)
compile = cmake -S . -B $(1) --log-level=WARNING $(2) >/dev/null && cmake --build $(1) -j $(JOBS)

.PHONY: all js wheel web serve pictures demo test test-c test-cli test-python test-js test-web test-npm
.PHONY: install deb test-install portability lint format bench clean
.PHONY: sanitized-build sanitize fuzz race
MAKEFLAGS += --no-print-directory

all:
	@$(SETUP) build
	@$(call compile,$(BUILD))

install: all
	cmake --install $(BUILD) $(if $(PREFIX),--prefix "$(PREFIX)")

deb: all
	@$(SETUP) deb
	cd $(BUILD) && cpack

js:
	@$(SETUP) wasm node
	@$(MAKE) -f js/build.mk -j $(JOBS) BUILD=$(BUILD) package

web:
	@$(SETUP) wasm node
	@$(MAKE) -f web/build.mk -j $(JOBS) BUILD=$(BUILD) site

serve: web
	@node web/tools/serve.js $(BUILD)/web $(PORT)

pictures: web
	@$(SETUP) browser
	node web/tools/pictures.js $(BUILD)/web docs/playground.png
	node web/tools/pictures.js $(BUILD)/web $(BUILD)/pictures

# The wheel, and a copy of it unpacked for the tests and benchmarks.
wheel:
	@$(SETUP) build python
	@rm -rf $(BUILD)/wheels $(BUILD)/site
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) $(PYTHON) -m pip wheel -q --no-deps --no-build-isolation \
		-Cbuild-dir=$(BUILD)/wheel -w $(BUILD)/wheels .
	@$(PYTHON) -m pip install -q --no-deps --root-user-action=ignore --target $(BUILD)/site $(BUILD)/wheels/*.whl

demo: all
	@scripts/demo $(BUILD)/wendway

test: test-c test-cli test-install test-python test-js test-web
	@$(PYTHON) scripts/count_tests.py $(patsubst %,$(REPORTS)/%.xml,$^)

test-c:
	@$(SETUP) build test python
	@$(call compile,$(BUILD),$(CHECKED))
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --test-output-size-passed 1000000 \
		--output-junit $(REPORTS)/$@.xml
	@$(PYTHON) scripts/count_tests.py $(REPORTS)/$@.xml

test-cli: all
	@$(SETUP) python
	WENDWAY=$(BUILD)/wendway $(PYTEST) tests/cli

test-install: all
	@$(SETUP) deb install python
	$(PYTEST) tests/install -m "not slow"

portability: all test-npm
	@$(SETUP) install python shells cross
	$(PYTHON) -m pytest -v tests/install -m slow

test-python: wheel
	PYTHONPATH=$(abspath $(BUILD)/site) $(PYTEST) tests/python

test-js: js
	@$(SETUP) build test node22 node
	@$(call compile,$(BUILD),$(CHECKED))
	$(NODE_TEST) --test-concurrency=$(JOBS) $(shell find tests/js -name '*.test.*js')

test-web: web
	@$(SETUP) browser
	$(NODE_TEST) tests/web/*.test.js

test-npm: js
	@$(SETUP) browser
	node --test tests/npm/*.test.js

# One build serves the sanitized tests and the fuzzers.
sanitized-build:
	@$(SETUP) build test python sanitize
	@$(call compile,$(SANITIZED),$(INSTRUMENTED) -DCMAKE_C_FLAGS=-O1 -DWENDWAY_FUZZ=ON \
		-DWENDWAY_SANITIZE=address$(,)undefined)

sanitize: sanitized-build
	ctest --test-dir $(SANITIZED) -j $(JOBS) --output-on-failure
	WENDWAY=$(SANITIZED)/wendway $(PYTHON) -m pytest -q tests/cli -m "not conformance"

fuzz: sanitized-build
	@scripts/fuzz $(SANITIZED) $(FUZZ_SECONDS) $(FUZZERS)

race:
	@$(SETUP) build test sanitize
	@$(call compile,$(BUILD)/race,$(INSTRUMENTED) -DWENDWAY_SANITIZE=thread) --target threads_sharing
	$(BUILD)/race/tests/threads_sharing

lint:
	@$(SETUP) build test bench lint python node wasm
	@cmake -S . -B $(BUILD) $(CHECKED) -DWENDWAY_BENCH=ON -DWENDWAY_PYTHON=ON \
		-DPython_EXECUTABLE=$(abspath $(PYTHON)) >/dev/null
	@$(MAKE) -f js/build.mk BUILD=$(BUILD) api
	@scripts/lint $(BUILD)

format:
	@$(SETUP) lint python node
	@scripts/format

bench: wheel js
	@$(SETUP) build bench python node22
	@$(call compile,$(BUILD),-DWENDWAY_BENCH=ON)
	$(PYTHON) bench/run.py --build $(BUILD) $(if $(SEED),--seed $(SEED)) $(AREAS)

clean:
	rm -rf $(BUILD) dist js/generated

, := ,
