# Builds the playground into $(BUILD)/web/. The top Makefile runs this from the top folder.

include js/build.mk

SITE := $(BUILD)/web
PAGE_SOURCES := $(shell find web -name '*.ts' -o -name '*.css')
COPIES := $(SITE)/index.html $(SITE)/icon.svg $(SITE)/wendway.wasm $(SITE)/wendway-2d.wasm

.PHONY: site
site: $(SITE)/main.js $(SITE)/sample.schem $(COPIES)

$(SITE)/main.js: $(PAGE_SOURCES) $(SCRIPTS)
	$(BIN)/esbuild web/main.ts web/worker/flat.ts web/worker/worlds.ts web/style/style.css --outdir=$(SITE) \
		--entry-names='[name]' --bundle --minify --format=esm --target=es2022 --log-level=warning

$(SITE)/sample.schem: web/tools/sample.js dist/wendway.wasm dist/node/node.js | $(SITE)
	node $< $@

$(SITE)/%.wasm: dist/%.wasm | $(SITE)
	cp $< $@

$(SITE)/%: web/% | $(SITE)
	cp $< $@

$(SITE):
	mkdir -p $@
