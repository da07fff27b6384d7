# Tests. docs/contributing.md says what each target covers.

.PHONY: check test test-unit test-cli test-install test-ship test-sanitize test-threads test-slow test-mpi

# Tests use every core, unless the command line gives its own -j. So do the goals that go with
# them, but any other goal, such as clean, has to finish before the next begins.
TEST_GOALS = $(filter check test test-%,$(MAKECMDGOALS))
OTHER_GOALS = $(filter-out $(TEST_GOALS) all deps deps-%,$(MAKECMDGOALS))
ifneq ($(and $(filter 0,$(MAKELEVEL)),$(TEST_GOALS),$(if $(OTHER_GOALS),,alone)),)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN) --no-print-directory
endif

CHECK_OBJECTS = $(call objects,$(wildcard tests/unit/*.c) tests/support/brute.c tests/support/forge.c)
$(CHECK_OBJECTS): EXTRA += $(shell $(PKG_CONFIG) --cflags check)

# The suites run on the two files, with their private names open and their assertions on.
CHECK_LIBRARY = $(BUILD)/obj/mtb-open.o
$(BUILD)/obj/mtb-open.o: EXTRA += -DMTB_PRIVATE=
$(BUILD)/obj/mtb-open.o $(CHECK_OBJECTS): EXTRA += -DMTB_ASSERTIONS
$(TESTS)/check: $(CHECK_OBJECTS) $(KERNEL_OBJECTS) $(call objects,generator/forward/bounds.c) $(CHECK_LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -pthread $(LIBS) $(shell $(PKG_CONFIG) --libs check)

# Copies of the programs in which a chosen call fails.
FAULTS = $(call objects,tests/support/faults.c)
WRAPPED = malloc calloc realloc aligned_alloc ZSTD_createCCtx ZSTD_createDCtx mmap64 pread64 pwritev64 \
	fsync aio_return64 rename close madvise clock_gettime
WRAP = $(foreach name,$(WRAPPED),-Wl,--wrap=$(name))

$(BUILD)/faulty-mtb: $(CLI_OBJECTS) $(CHECK_LIBRARY) $(FAULTS)
	$(LINK) $(WRAP) -pthread $(LIBS)

$(BUILD)/faulty-mtb-gen: $(GENERATOR_OBJECTS) $(call objects,generator/parallel/solo.c) $(FAULTS)
	$(LINK) $(WRAP) $(GENERATOR_LIBS)

$(BUILD)/faulty-mtb-gen-mpi: $(GENERATOR_OBJECTS) $(call objects,generator/parallel/mpi.c) $(FAULTS)
	$(call say,LINK,$@) $(MPICC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(WRAP) $(GENERATOR_LIBS)

# Another build of the tests may be given these, which saves making them again.
TEST_TABLES = $(TESTS)/tables
$(TESTS)/tables: $(BUILD)/mtb-gen
	$(call say,GEN,$@) rm -rf $@ $@.new
	$(Q)for board in 1x4 1x8 2x2 2x3 3x2 2x4 2x5 5x2 3x3; do \
		$< matrix $$board -o $@.new --quiet || exit; done
	$(Q)for board in 2x6 6x2; do $< matrix $$board -o $@.new --max-ply 7 --quiet || exit; done
	$(Q)$< stones -o $@.new --piles 65536 --quiet
	$(Q)mv $@.new $@

# ---- Each Check suite and each Bats file is a target, which writes a log for mk/tally.sh ----

LOGS = $(TESTS)/logs
logs_of = $(patsubst tests/%,$(LOGS)/%,$(wildcard tests/$(1)))
UNIT_LOGS = $(filter-out %/main.c,$(call logs_of,unit/*.c))
CLI_LOGS = $(call logs_of,cli/*.bats)
INSTALL_LOGS = $(call logs_of,install/*.bats)

# Tests run side by side, so OpenMP's idle threads must not spin.
LOGGED = @mkdir -p $(@D) && OMP_WAIT_POLICY=passive MTB_BUILD='$(abspath $(BUILD))' sh mk/tally.sh run $@

$(LOGS)/unit/%.c: $(TESTS)/check $(TEST_TABLES) FORCE
	$(LOGGED) env MTB_TEST_TABLES=$(TEST_TABLES) CK_RUN_CASE=$* CK_VERBOSITY=silent \
		CK_TAP_LOG_FILE_NAME=- $<

$(LOGS)/%.bats: FORCE
	$(LOGGED) sh mk/bats.sh tests/$*.bats

$(CLI_LOGS): $(addprefix $(BUILD)/,mtb mtb-gen faulty-mtb faulty-mtb-gen checker)
$(INSTALL_LOGS) $(call logs_of,ship/*.bats): all
$(call logs_of,mpi/*.bats): $(addprefix $(BUILD)/,mtb mtb-gen mtb-gen-mpi faulty-mtb-gen-mpi)
$(call logs_of,slow/*.bats): all $(TESTS)/check

check: test
test: $(CLI_LOGS) $(UNIT_LOGS) $(INSTALL_LOGS)
test-unit: $(UNIT_LOGS)
test-cli: $(CLI_LOGS)
test-install: $(INSTALL_LOGS)
test-ship: $(call logs_of,ship/*.bats)
test-mpi: $(call logs_of,mpi/*.bats)
test-slow: $(call logs_of,slow/*.bats)

test test-unit test-cli test-install test-ship test-mpi test-slow:
	@sh mk/tally.sh sum $@ $^

# ---- The same tests, built in other ways ----

# A finding is written to a file, since a test may look only at what a program prints. GCC warns that
# it cannot unroll sanitized loops, so warnings are no errors here.
SANITIZE = -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -DMTB_ASSERTIONS
FINDINGS = $(abspath $(BUILD))/sanitize/findings
test-sanitize: $(TEST_TABLES)
	@rm -rf $(FINDINGS) && mkdir -p $(FINDINGS) && ln -sfn $(CURDIR)/tables $(BUILD)/sanitize/tables
	ASAN_OPTIONS=exitcode=99:log_path=$(FINDINGS)/asan UBSAN_OPTIONS=exitcode=99 MTB_SANITIZED=1 MTB_LIGHT_TESTS=1 \
		$(MAKE) BUILD=$(BUILD)/sanitize/build CFLAGS='$(SANITIZE)' WERROR= TEST_TABLES=$< \
		CHECK_LIBRARY='$$(LIBRARY_OBJECTS)' MTB_LIBRARY='$$(LIBRARY_OBJECTS)' test-cli test-unit; \
		code=$$?; ! grep -r '' $(FINDINGS) && exit $$code

# The library alone: ThreadSanitizer cannot see how libgomp synchronises. It also needs the address
# space laid out as it expects, hence setarch. The generator's kernels are only linked, so the plain ones do.
test-threads: $(TEST_TABLES)
	$(MAKE) BUILD=$(BUILD)/threads CFLAGS='-O1 -g1 -fsanitize=thread' KERNEL_OBJECTS='$(KERNEL_OBJECTS)' \
		$(BUILD)/threads/tests/check
	CK_RUN_CASE=threads setarch -R $(BUILD)/threads/tests/check
	CK_RUN_CASE=verify MTB_LIGHT_TESTS=1 MTB_TEST_TABLES=$< setarch -R $(BUILD)/threads/tests/check
