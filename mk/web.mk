# The browser page and the TypeScript reader (docs/web.md). Nothing else needs Node.

WEB = query/web
WEB_PACKAGES = $(WEB)/node_modules/.package-lock.json
WEB_SOURCES = $(shell find $(WEB)/reader $(WEB)/page) $(WEB)/build.js $(WEB)/tsconfig.json
PORT ?= 8080

.PHONY: web serve test-web lint-web
web: $(WEB_PACKAGES) $(BUILD)/web/index.html

$(WEB_PACKAGES): $(WEB)/package.json $(WEB)/package-lock.json | $(AFTER_DEPS)
	cd $(WEB) && npm ci --ignore-scripts
	@touch $@

$(BUILD)/web/index.html: $(WEB_PACKAGES) $(WEB_SOURCES) $(wildcard tables/3x3/*.mtb) tables/stones.mtb
	cd $(WEB) && node build.js '$(abspath $(BUILD))'

serve: web
	node $(WEB)/serve.js '$(BUILD)/web' $(PORT)

test-web: web $(BUILD)/mtb $(BUILD)/mtb-gen
	cd $(WEB) && MTB_BUILD='$(abspath $(BUILD))' node --test --test-reporter=spec tests/*.test.js

lint-web: $(WEB_PACKAGES)
	cd $(WEB) && npx tsc && npx eslint --max-warnings 0 . && npx prettier --check .
