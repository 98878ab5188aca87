# Short names for CMake and the scripts. CONTRIBUTING.md says what each one does.

BUILD ?= build
PYTHON := .tools/python/bin/python
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CHECKED := -DWENDWAY_TESTS=ON -DWENDWAY_WERROR=ON
INSTRUMENTED := $(CHECKED) -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug
SANITIZED := $(BUILD)/sanitized
FUZZ_SECONDS ?= 60
export PATH := $(CURDIR)/.tools/node/bin:$(PATH)

# $(call compile,FOLDER,CMAKE_OPTIONS)
compile = cmake -S . -B $(1) --log-level=WARNING $(2) >/dev/null && cmake --build $(1) -j $(JOBS)

.PHONY: all js wheel web serve pictures demo test test-c test-cli test-python test-js test-web test-npm
.PHONY: install deb test-install portability lint format bench clean
.PHONY: sanitized-build sanitize fuzz race
MAKEFLAGS += --no-print-directory

all:
	@scripts/setup build
	@$(call compile,$(BUILD))

install: all
	cmake --install $(BUILD) $(if $(PREFIX),--prefix "$(PREFIX)")

deb: all
	@scripts/setup deb
	cd $(BUILD) && cpack

js:
	@scripts/setup wasm node
	@$(MAKE) -f js/build.mk -j $(JOBS) BUILD=$(BUILD) package

web:
	@scripts/setup wasm node
	@$(MAKE) -f web/build.mk -j $(JOBS) BUILD=$(BUILD) site

serve: web
	@node web/tools/serve.js $(BUILD)/web $(PORT)

pictures: web
	@scripts/setup browser
	node web/tools/pictures.js $(BUILD)/web docs/playground.png
	node web/tools/pictures.js $(BUILD)/web $(BUILD)/pictures

# The wheel, and a copy of it unpacked for the tests and benchmarks.
wheel:
	@scripts/setup build python
	@rm -rf $(BUILD)/wheels $(BUILD)/site
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) $(PYTHON) -m pip wheel -q --no-deps --no-build-isolation \
		-Cbuild-dir=$(BUILD)/wheel -w $(BUILD)/wheels .
	@$(PYTHON) -m pip install -q --no-deps --root-user-action=ignore --target $(BUILD)/site $(BUILD)/wheels/*.whl

demo: all
	@scripts/demo $(BUILD)/wendway

test: test-c test-cli test-install test-python test-js test-web

test-c:
	@scripts/setup build test
	@$(call compile,$(BUILD),$(CHECKED))
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure

test-cli: all
	@scripts/setup python
	WENDWAY=$(BUILD)/wendway $(PYTHON) -m pytest -q tests/cli

test-install: all
	@scripts/setup deb install python
	WENDWAY_BUILD=$(BUILD) $(PYTHON) -m pytest -q tests/install -m "not slow"

portability: all test-npm
	@scripts/setup install python shells cross
	WENDWAY_BUILD=$(BUILD) $(PYTHON) -m pytest -v tests/install -m slow

test-python: wheel
	PYTHONPATH=$(abspath $(BUILD)/site) $(PYTHON) -m pytest -q tests/python

test-js: js
	@scripts/setup build test node22 node
	@$(call compile,$(BUILD),$(CHECKED))
	WENDWAY_BUILD=$(BUILD) node --test --test-concurrency=$(JOBS) $(shell find tests/js -name '*.test.*js')

test-web: web
	@scripts/setup browser
	WENDWAY_BUILD=$(BUILD) node --test tests/web/*.test.js

test-npm: js
	node --test tests/npm/*.test.js

# One build serves the sanitized tests and the fuzzers.
sanitized-build:
	@scripts/setup build test python sanitize
	@$(call compile,$(SANITIZED),$(INSTRUMENTED) -DCMAKE_C_FLAGS=-O1 -DWENDWAY_FUZZ=ON \
		-DWENDWAY_SANITIZE=address$(,)undefined)

sanitize: sanitized-build
	ctest --test-dir $(SANITIZED) -j $(JOBS) --output-on-failure
	WENDWAY=$(SANITIZED)/wendway $(PYTHON) -m pytest -q tests/cli -m "not conformance"

fuzz: sanitized-build
	@scripts/fuzz $(SANITIZED) $(FUZZ_SECONDS) $(FUZZERS)

race:
	@scripts/setup build test sanitize
	@$(call compile,$(BUILD)/race,$(INSTRUMENTED) -DWENDWAY_SANITIZE=thread) --target threads_sharing
	$(BUILD)/race/tests/threads_sharing

lint:
	@scripts/setup build test bench lint python node wasm
	@cmake -S . -B $(BUILD) $(CHECKED) -DWENDWAY_BENCH=ON -DWENDWAY_PYTHON=ON \
		-DPython_EXECUTABLE=$(abspath $(PYTHON)) >/dev/null
	@$(MAKE) -f js/build.mk BUILD=$(BUILD) api
	@scripts/lint $(BUILD)

format:
	@scripts/setup lint python node
	@scripts/format

bench: wheel js
	@scripts/setup build bench python node22
	@$(call compile,$(BUILD),-DWENDWAY_BENCH=ON)
	$(PYTHON) bench/run.py --build $(BUILD) $(if $(SEED),--seed $(SEED)) $(AREAS)

clean:
	rm -rf $(BUILD) dist js/generated

, := ,
