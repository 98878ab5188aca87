# Builds the npm package into dist/. The top Makefile runs this from the top folder.

BUILD ?= build
WASI_SYSROOT ?= /usr
OBJECTS := $(BUILD)/wasm
BIN := node_modules/.bin

CLANG := clang --target=wasm32-wasi --sysroot=$(WASI_SYSROOT)
FLAGS := -std=c17 -nostdlibinc -isystem $(WASI_SYSROOT)/include/wasm32-wasi -Iinclude -Isrc -DWW_NO_PNG
CODE_FLAGS = $(OPTIMIZE) -DNDEBUG -Wall -ffp-contract=off -fno-math-errno -fvisibility=hidden \
	-msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint
LINK_FLAGS := -nostartfiles -Wl,--no-entry,--strip-all,--compress-relocations,--export-table,--growable-table \
	-Wl,--stack-first,-z,stack-size=1048576,--max-memory=4294967296,--export=ww_respell_message,--export=sbrk,--export=calloc,--export=free

# libpng and libjpeg need setjmp, which WebAssembly lacks. The 2D module has its own copy of each
# object that would lead the linker to the block table.
SOURCES := $(sort $(shell grep -rLE '<(png|jpeglib).h>' src --include='*.c' --exclude-dir=host) js/sbrk.c)
VARIED := $(shell grep -l WW_NO_WORLDS $(SOURCES))
ALL_OBJECTS := $(SOURCES:%.c=$(OBJECTS)/%.o)
2D_OBJECTS := $(filter-out $(VARIED:%.c=$(OBJECTS)/%.o),$(ALL_OBJECTS)) $(VARIED:%.c=$(OBJECTS)/%.2d.o)

# A browser downloads all this, so only the searches and the chunk decoder are compiled for speed.
OPTIMIZE := -Os
$(foreach folder,base grid voxel formats/minecraft,$(OBJECTS)/src/$(folder)/%.o): OPTIMIZE := -O2
$(OBJECTS)/src/voxel/plan/span%.o $(OBJECTS)/src/voxel/plan/walk_heuristic.o: OPTIMIZE := -Os

API := js/generated/api.ts
SCRIPTS := $(sort $(API) js/generated/options.ts $(shell find js -name '*.ts' ! -name '*.d.ts'))
2D_SCRIPTS := $(filter-out js/worlds/% js/mineflayer/%,$(SCRIPTS))
BUNDLES := dist/wendway.js dist/wendway-2d.js dist/wendway-development.js

# A module exports the functions that its scripts call.
link = $(CLANG) $(LINK_FLAGS) -o $@ $(filter %.o,$^) $$(grep -ohE '\bc\.ww_\w+' \
	$(filter %.ts,$^) | sort -u | sed -E 's/^(c\.)?/-Wl,--export-if-defined=/')

.PHONY: package code api
.SILENT:
.DELETE_ON_ERROR:

package: code dist/node/node.d.ts
code: dist/wendway.wasm dist/wendway-2d.wasm $(BUNDLES) dist/node/node.js
api: $(API)

$(OBJECTS)/%.o: %.c js/build.mk
	mkdir -p $(@D)
	$(CLANG) $(FLAGS) $(CODE_FLAGS) -MMD -MP -c $< -o $@

$(OBJECTS)/%.2d.o: %.c js/build.mk
	mkdir -p $(@D)
	$(CLANG) $(FLAGS) $(CODE_FLAGS) -DWW_NO_WORLDS -MMD -MP -c $< -o $@

dist/wendway.wasm: $(ALL_OBJECTS) $(SCRIPTS) | dist
	$(link)

dist/wendway-2d.wasm: $(2D_OBJECTS) $(2D_SCRIPTS) | dist
	$(link)

$(API): $(wildcard include/wendway/*.h include/wendway/*/*.h js/tools/*.js)
	mkdir -p $(@D) $(OBJECTS)
	node js/tools/generate.js $@ $(OBJECTS) $(CLANG) $(FLAGS)

js/generated/options.ts: $(API) ;

# Node gets CommonJS for `require` and `import` alike, so that a program never holds two copies.
dist/node/node.js: $(SCRIPTS)
	rm -rf dist/node
	$(BIN)/esbuild $(filter-out js/browser%,$^) --outdir=dist/node --format=cjs --platform=node \
		--target=node18 --log-level=warning
	echo '{ "type": "commonjs" }' > dist/node/package.json

dist/node/node.d.ts: dist/node/node.js js/tsconfig.json
	$(BIN)/tsc -p js

dist/wendway-development.js: dist/wendway.wasm
$(BUNDLES): dist/wendway%js: js/browser%ts $(SCRIPTS)
	$(BIN)/esbuild $< --outfile=$@ --bundle --format=esm --target=es2022 --loader:.wasm=dataurl --log-level=warning \
		--banner:js="/*! Wendway (MIT), with fflate (MIT, Arjun Barrett) and lz4js (ISC, John Chadwick) */"

dist:
	mkdir -p $@

-include $(sort $(ALL_OBJECTS:.o=.d) $(2D_OBJECTS:.o=.d))
