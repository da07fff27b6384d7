# libFuzzer. `make fuzz` is short and seeded; `make fuzz FUZZ=-max_total_time=600` is a real hunt.

.PHONY: fuzz

FUZZ ?= -seed=1 -runs=50000
FUZZ_SEEDS_table = tests/formats/v1
FUZZ_SEEDS_position = tests/fuzz/seeds/position
FUZZ_SEEDS_uva = tests/fuzz/seeds/uva

# Clang would warn that it cannot vectorise sanitized loops.
fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link -Wno-pass-failed' \
		fuzz/table fuzz/position fuzz/uva

# With the fuzzer's counters, this one file takes longer to optimise than all the rest.
ifneq ($(findstring fuzzer,$(CFLAGS)),)
$(BUILD)/obj/query/search/scorer.o: EXTRA += -O0
endif

$(BUILD)/fuzzer-%: $(BUILD)/obj/tests/fuzz/%.o $(LIBRARY_OBJECTS) \
		$(call objects,tests/support/forge.c query/cli/stones/piles.c)
	$(LINK) -fsanitize=fuzzer $(LIBS)

fuzz/%: $(BUILD)/fuzzer-% FORCE
	@mkdir -p $(BUILD)/corpus/$*
	$< $(FUZZ) -verbosity=0 -print_final_stats=1 -malloc_limit_mb=64 -timeout=20 \
		-artifact_prefix=$(BUILD)/ $(BUILD)/corpus/$* $(FUZZ_SEEDS_$*)
