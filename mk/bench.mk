# `make bench` measures everything, and `make bench PARTS=search` one part. MPI, Python and
# WebAssembly are measured if they have been built.

.PHONY: bench

BENCH_OBJECTS = $(call objects,$(filter-out %/empty.c,$(wildcard tests/bench/*.c)))
$(BENCH_OBJECTS): EXTRA += -fopenmp

$(BUILD)/bench: $(BENCH_OBJECTS) $(LIBRARY_OBJECTS)
	$(LINK) -fopenmp $(LIBS)

$(BUILD)/bench-empty: $(call objects,tests/bench/empty.c)
	$(LINK)

# The commit that speed is compared with, which is the last release. Only a git checkout has it.
BASELINE ?= dee1dd4
HAS_BASELINE = $(shell git cat-file -e $(BASELINE) 2>/dev/null && echo yes)
BENCH_EXTRAS = $(if $(wildcard $(BUILD)/python),build/python/venv) $(if $(wildcard $(BUILD)/web-reader),web)

$(BUILD)/baseline-%: FORCE
	$(Q)[ -d $@ ] || { mkdir -p $@.new && git archive $* | tar -xC $@.new && mv $@.new $@; }
	$(Q)$(MAKE) -sC $@ BUILD=build all build/bench $(BENCH_EXTRAS)

bench: all $(addprefix $(BUILD)/,bench bench-empty) $(wildcard $(BUILD)/mtb-gen-mpi) $(BENCH_EXTRAS:build/%=$(BUILD)/%)
	$(Q)$(if $(HAS_BASELINE),$(MAKE) -s $(BUILD)/baseline-$(BASELINE))
	@LC_ALL=C BASELINE=$(abspath $(BUILD))/baseline-$(BASELINE)/build bash tests/bench/run.sh $(BUILD) $(PARTS)
