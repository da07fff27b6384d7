# The browser page and the TypeScript reader (docs/web.md). Nothing else needs Node.

WEB = query/web
WEB_PACKAGES = $(WEB)/node_modules/.package-lock.json
WEB_SOURCES = $(shell find $(WEB)/reader $(WEB)/page) $(WEB)/build.js $(WEB)/tsconfig.json
PORT ?= 8080
WASM_CC ?= clang
# Newer Clangs and their C libraries know the target only by the first of these names.
WASM_TARGET = $(if $(shell $(WASM_CC) --target=wasm32-wasip1 -include stdio.h -E -x c /dev/null 2>&1 >/dev/null),wasm32-wasi,wasm32-wasip1)

.PHONY: web new-enough-node serve test-web lint-web
web: $(WEB_PACKAGES) $(BUILD)/web/index.html

NODE_NEEDED = $(shell sed -n 's/.*"node": ">=\(.*\)"/\1/p' $(WEB)/package.json)
new-enough-node: | $(AFTER_DEPS)
	@found=$$(node --version 2>/dev/null); printf '%s\n' v$(NODE_NEEDED) "$$found" | sort -CV || { \
		echo "The page needs Node $(NODE_NEEDED) or later, and this machine has $${found:-none}." >&2; exit 1; }

$(WEB_PACKAGES): $(WEB)/package.json $(WEB)/package-lock.json | new-enough-node
	cd $(WEB) && npm ci --ignore-scripts
	@touch $@

# To unroll loops of unknown length, or to inline long functions, gains nothing here, and makes a longer
# download.
WASM_SMALL = -mllvm -unroll-runtime=false -Wl,-mllvm,-unroll-runtime=false,-mllvm,-inline-threshold=100
WASM_SOURCES = $(WEB)/reader/search/engine.c format/board.c format/index.c query/rules/position.c \
	query/notation/format.c $(call sources,query/search)
$(BUILD)/wasm/search.wasm: $(WASM_SOURCES) $(wildcard format/*.h base/*.h query/search/*.h) | new-enough-node
	@mkdir -p $(@D)
	$(call say,WASM,$@) $(WASM_CC) --target=$(WASM_TARGET) -mexec-model=reactor -msimd128 -mbulk-memory -std=gnu11 -O2 -flto \
		$(WARNINGS) -Wno-shorten-64-to-32 -I. -Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=1048576 \
		$(WASM_SMALL) $(WASM_SOURCES) -o $@

$(BUILD)/web/index.html: $(WEB_PACKAGES) $(WEB_SOURCES) $(BUILD)/wasm/search.wasm \
		$(wildcard tables/*.mtb tables/*/*.mtb)
	cd $(WEB) && node build.js '$(abspath $(BUILD))'

serve: web
	node $(WEB)/serve.js '$(BUILD)/web' $(PORT)

# Node would leave one core free, though the page's tests wait for half of their time.
test-web: web $(BUILD)/mtb $(BUILD)/mtb-gen
	cd $(WEB) && MTB_BUILD='$(abspath $(BUILD))' node --test --test-reporter=spec \
		--test-concurrency=$$(getconf _NPROCESSORS_ONLN) tests/*.test.js

lint-web: $(WEB_PACKAGES)
	cd $(WEB) && npx tsc && npx eslint --max-warnings 0 . && npx prettier --check .
