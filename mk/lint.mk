# The formatter and the linters.

.PHONY: lint lint-format lint-shell lint-layers format

C_FILES = $(shell find base format generator proof query tests docs -name node_modules -prune -o -name '*.[ch]' -print)
SHELL_FILES = .ci/run $(shell find mk query/cli tests docs -name node_modules -prune -o \
	\( -name '*.sh' -o -name '*.bash' -o -name '*.bats' \) -print)
TIDY = $(addprefix tidy/,$(filter %.c,$(C_FILES)))
TIDY_FLAGS = $(PROJECT_FLAGS) -I$(BUILD) -Iquery -fopenmp -fno-caret-diagnostics $(call lanes_flags,portable 16) \
	$(patsubst -I%,-isystem %,$(shell $(MPICC) --showme:compile) $(PYTHON_INCLUDE))

lint: lint-format lint-shell lint-layers $(TIDY)

format:
	clang-format -i $(C_FILES)
	[ ! -d $(WEB)/node_modules ] || (cd $(WEB) && npx prettier --log-level warn --write .)

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-shell:
	@shellcheck $(SHELL_FILES)

lint-layers:
	@bash mk/layers.sh

$(BUILD)/tables.h:
	@mkdir -p $(@D) && (cd tables/3x3 && for ply in ply-0[0-4].mtb; do xxd -i $$ply; done) >$@

# The analyzer spends its whole budget on each recursive function, whatever that budget is.
ANALYZER_BUDGET = -Xclang -analyzer-config -Xclang max-nodes=75000

tidy/query/web/%: TIDY_FLAGS = --target=$(WASM_TARGET) -I. -fno-caret-diagnostics
tidy/%: $(BUILD)/installed.h $(BUILD)/tables.h FORCE
	@clang-tidy --quiet $* -- $(TIDY_FLAGS) $(ANALYZER_BUDGET)
