# `make bench` measures everything, and `make bench PARTS=search` one part. MPI, Python and
# WebAssembly are measured if they have been built.

.PHONY: bench

BENCH_OBJECTS = $(call objects,$(filter-out %/empty.c,$(wildcard tests/bench/*.c)))
$(BENCH_OBJECTS): EXTRA += -fopenmp

$(BUILD)/bench: $(BENCH_OBJECTS) $(LIBRARY_OBJECTS)
	$(LINK) -fopenmp $(LIBS)

$(BUILD)/bench-empty: $(call objects,tests/bench/empty.c)
	$(LINK)

bench: all $(addprefix $(BUILD)/,bench bench-empty) $(wildcard $(BUILD)/mtb-gen-mpi) \
		$(if $(wildcard $(BUILD)/python),$(BUILD)/python/venv) $(if $(wildcard $(BUILD)/web-reader),web)
	@LC_ALL=C bash tests/bench/run.sh $(BUILD) $(PARTS)
