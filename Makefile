# Short names for CMake and the scripts. CONTRIBUTING.md says what each one does.

BUILD ?= build
PYTHON := .tools/python/bin/python
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CHECKED := -DWENDWAY_TESTS=ON -DWENDWAY_WERROR=ON

# $(call compile,FOLDER,CMAKE_OPTIONS)
compile = cmake -S . -B $(1) --log-level=WARNING $(2) >/dev/null && cmake --build $(1) -j $(JOBS)

.PHONY: all js web serve pictures demo test test-c test-cli test-js test-web test-npm sanitize lint format bench clean
MAKEFLAGS += --no-print-directory

all:
	@scripts/setup build
	@$(call compile,$(BUILD))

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

demo: all
	@scripts/demo $(BUILD)/wendway

test: test-c test-cli test-js test-web

test-c:
	@scripts/setup build test
	@$(call compile,$(BUILD),$(CHECKED))
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure

test-cli: all
	@scripts/setup python
	WENDWAY=$(BUILD)/wendway $(PYTHON) -m pytest -q tests/cli

test-js: js
	@scripts/setup build test node
	@$(call compile,$(BUILD),$(CHECKED))
	WENDWAY_BUILD=$(BUILD) node --test --test-concurrency=$(JOBS) $(shell find tests/js -name '*.test.*js')

test-web: web
	@scripts/setup browser
	WENDWAY_BUILD=$(BUILD) node --test tests/web/*.test.js

test-npm: js
	node --test tests/npm/*.test.js

sanitize:
	@scripts/setup build test python
	@$(call compile,$(BUILD)/sanitize,$(CHECKED) -DWENDWAY_SANITIZE=address$(,)undefined \
		-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-O1)
	ctest --test-dir $(BUILD)/sanitize -j $(JOBS) --output-on-failure
	WENDWAY=$(BUILD)/sanitize/wendway $(PYTHON) -m pytest -q tests/cli -m "not conformance"

lint:
	@scripts/setup build test bench lint python node wasm
	@cmake -S . -B $(BUILD) $(CHECKED) -DWENDWAY_BENCH=ON >/dev/null
	@$(MAKE) -f js/build.mk BUILD=$(BUILD) api
	@scripts/lint $(BUILD)

format:
	@scripts/setup lint python node
	@scripts/format

bench:
	@scripts/setup build bench python
	@$(call compile,$(BUILD),-DWENDWAY_BENCH=ON)
	$(PYTHON) bench/run.py --build $(BUILD) $(AREAS)

clean:
	rm -rf $(BUILD) dist js/generated

, := ,
