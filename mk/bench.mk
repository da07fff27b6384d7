# `make bench` measures everything, and `make bench PARTS=search` one part. MPI is measured if
# mtb-gen-mpi has been built.

.PHONY: bench

BENCH_OBJECTS = $(call objects,$(filter-out %/empty.c,$(wildcard tests/bench/*.c)))
$(BENCH_OBJECTS): EXTRA += -fopenmp

$(BUILD)/bench: $(BENCH_OBJECTS) $(LIBRARY_OBJECTS)
	$(LINK) -fopenmp $(LIBS)

$(BUILD)/bench-empty: $(call objects,tests/bench/empty.c)
	$(LINK)

bench: all $(BUILD)/bench $(BUILD)/bench-empty $(wildcard $(BUILD)/mtb-gen-mpi)
	@LC_ALL=C bash tests/bench/run.sh $(BUILD) $(PARTS)
