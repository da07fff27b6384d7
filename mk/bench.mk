# `make bench` measures everything, and `make bench PARTS=search` one part. MPI, Python and
# WebAssembly are measured if they have been built.

.PHONY: bench

BENCH_OBJECTS = $(call objects,$(filter-out %/empty.c,$(wildcard tests/bench/*.c)))
$(BENCH_OBJECTS): EXTRA += -fopenmp

$(BUILD)/bench: $(BENCH_OBJECTS) $(LIBRARY_OBJECTS)
	$(LINK) -fopenmp $(LIBS)

# The same, with the public functions from the two files, compiled as the docs say.
$(BUILD)/bench-two-files: $(TWO_FILES)/mtb.c $(BENCH_OBJECTS) $(LIBRARY_OBJECTS)
	$(call say,CC,$@.o) $(CC) -O2 -c $< -o $@.o
	$(call say,LINK,$@) $(CC) -o $@ $@.o $(filter %.o,$^) -Wl,--allow-multiple-definition -fopenmp $(LIBS)

$(BUILD)/bench-empty: $(call objects,tests/bench/empty.c)
	$(LINK)

bench: all $(addprefix $(BUILD)/,bench bench-two-files bench-empty) $(wildcard $(BUILD)/mtb-gen-mpi) \
		$(if $(wildcard $(BUILD)/python),$(BUILD)/python/venv) $(if $(wildcard $(BUILD)/web-reader),web)
	@LC_ALL=C bash tests/bench/run.sh $(BUILD) $(PARTS)
