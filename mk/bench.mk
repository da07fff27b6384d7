# `make bench` measures everything, and `make bench PARTS=search` one part. MPI, Python and
# WebAssembly are measured if they have been built.

.PHONY: bench

BENCH_OBJECTS = $(call objects,$(filter-out %/empty.c,$(wildcard tests/bench/*.c)))
$(BENCH_OBJECTS): EXTRA += -fopenmp

$(BUILD)/bench: $(BENCH_OBJECTS) $(LIBRARY_OBJECTS)
	$(LINK) -fopenmp $(LIBS)

$(BUILD)/bench-empty: $(call objects,tests/bench/empty.c)
	$(LINK)

# The releases that speed is compared with: 2.0.0, and 1.2.0. Only a git checkout has them.
BASELINE = 7e80d4c
OLD_BASELINE = fce05b7
HAS_BASELINES = $(shell git cat-file -e $(OLD_BASELINE) 2>/dev/null && echo yes)
BENCH_EXTRAS = $(if $(wildcard $(BUILD)/python),build/python/venv) $(if $(wildcard $(BUILD)/web-reader),web)

$(BUILD)/baseline-%: FORCE
	$(Q)[ -d $@ ] || { mkdir -p $@.new && git archive $* | tar -xC $@.new && mv $@.new $@; }
	$(Q)$(MAKE) -sC $@ BUILD=build all build/bench $(if $(filter $(BASELINE),$*),$(BENCH_EXTRAS))

bench: all $(addprefix $(BUILD)/,bench bench-empty) $(wildcard $(BUILD)/mtb-gen-mpi) $(BENCH_EXTRAS:build/%=$(BUILD)/%)
	$(Q)$(MAKE) -s BUILD=$(BUILD)/no-avx512 CPPFLAGS='$(CPPFLAGS) -DMTB_NO_AVX512' $(BUILD)/no-avx512/mtb
	$(Q)$(if $(HAS_BASELINES),$(MAKE) -s $(addprefix $(BUILD)/baseline-,$(BASELINE) $(OLD_BASELINE)))
	@LC_ALL=C BASELINE=$(abspath $(BUILD))/baseline-$(BASELINE)/build \
		OLD_BASELINE=$(abspath $(BUILD))/baseline-$(OLD_BASELINE)/build bash tests/bench/run.sh $(BUILD) $(PARTS)
