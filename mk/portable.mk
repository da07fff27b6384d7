# The library on other systems, as far as one Debian machine can show.

.PHONY: test-portable test-aarch64 test-musl test-gcc-11 test-macos
test-portable: test-aarch64 test-musl test-gcc-11 test-macos

# The oldest GCC that is supported, which is Ubuntu 22.04's.
test-gcc-11: $(TESTS)/tables
	MTB_LIGHT_TESTS=1 $(MAKE) BUILD=$(BUILD)/gcc-11 CC=gcc-11 CFLAGS='-O2 -DMTB_ASSERTIONS' TEST_TABLES=$< \
		CHECK_LIBRARY='$$(LIBRARY_OBJECTS)' all test-unit
	$(BUILD)/gcc-11/mtb-gen matrix 2x5 -o $(BUILD)/gcc-11/tables --force --quiet
	diff -r $(BUILD)/gcc-11/tables/2x5 $</2x5

# Nothing here can run the result, so it is not optimised. Like Apple's Clang, zig has no OpenMP.
MACOS = $(BUILD)/macos
ZIG ?= $(BUILD)/zig/bin/zig
ZIG_CC = $(ZIG) cc -target aarch64-macos

$(BUILD)/zig/bin/zig:
	micromamba create -qy -p $(abspath $(BUILD))/zig --override-channels -c conda-forge zig=0.15

$(MACOS)/libzstd.dylib: $(FOREIGN)/ready $(ZIG)
	@mkdir -p $(@D)
	$(ZIG_CC) -O0 -fno-sanitize=all -dynamiclib $(call zstd_sources,common compress decompress) -o $@

test-macos: $(MACOS)/libzstd.dylib
	$(MAKE) BUILD=$(MACOS) CC='$(ZIG_CC)' AR='$(ZIG) ar' CFLAGS='-O0 -fno-sanitize=all' PKG_CONFIG=: \
		CPPFLAGS='$(FOREIGN_INCLUDES)' LDLIBS=$< all

# Debian's zstd and Check for aarch64, unpacked here so that the system's packages stay as they are.
ARM = $(abspath $(BUILD))/aarch64
ARM_LIBRARIES = $(ARM)/debian/usr/lib/aarch64-linux-gnu
ARM_APT = apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
	-o APT::Sandbox::User=root -o Dir::State::Lists=$(ARM)/debian/lists -o Dir::Cache=$(ARM)/debian

$(ARM_LIBRARIES)/libzstd.a:
	mkdir -p $(ARM)/debian/lists/partial
	$(ARM_APT) update
	cd $(ARM)/debian && $(ARM_APT) download check libsubunit-dev libzstd-dev && \
		for package in *.deb; do dpkg-deb -x $$package . || exit; done

test-aarch64: $(ARM_LIBRARIES)/libzstd.a $(TESTS)/tables
	$(MAKE) BUILD=$(ARM) CC=aarch64-linux-gnu-gcc CFLAGS='-O2 -Werror' \
		LDFLAGS='-static -L$(ARM_LIBRARIES)' $(ARM)/tests/check
	MTB_LIGHT_TESTS=1 MTB_TEST_TABLES=$(TESTS)/tables qemu-aarch64 $(ARM)/tests/check

# musl-gcc sees none of the system's headers, so the two that mtb.c needs come after musl's own.
MUSL_CC = musl-gcc -O2 -std=c11 -Wall -Werror -I$(TWO_FILES) -idirafter /usr/include
$(BUILD)/mtb-musl.o: $(TWO_FILES)/mtb.c
	$(MUSL_CC) -c $< -o $@

$(BUILD)/%-musl: docs/examples/%.c $(BUILD)/mtb-musl.o
	$(MUSL_CC) -static $^ $(shell $(CC) -print-file-name=libzstd.a) -o $@

# The second example has threads, whose stacks are small under musl.
test-musl: $(BUILD)/best-musl $(BUILD)/label-musl
	[ "$$($(BUILD)/best-musl tables 4x4)" = 'r1c1=8 ends 18344 to 19378' ]
	[ "$$($(BUILD)/label-musl tables)" = '807 of 1000' ]
