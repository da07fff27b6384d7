# mtb. `make` builds the programs and the library into build/; docs/building.md lists every target.

all:
.DELETE_ON_ERROR:
.SECONDARY:

CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
MPICC ?= mpicc
BUILD ?= build

# sh and zsh pass PREFIX=~/.local on with its ~, which would install into a folder of that name.
# So at_home replaces a leading ~/ with $HOME, and refuses ~name, which make cannot look up.
starts_with = $(filter $(1),$(firstword $(2)))
no_tilde = $(if $(call starts_with,~%,$(1)),$(error write $(1) in full: only ~/ is expanded),$(1))
at_home = $(if $(call starts_with,~ ~/%,$(1)),$(HOME)$(patsubst ~%,%,$(1)),$(call no_tilde,$(1)))

# GNU's lower-case names, such as prefix, work too.
override BUILD := $(call at_home,$(BUILD))
override DESTDIR := $(call at_home,$(DESTDIR))
override PREFIX := $(call at_home,$(if $(filter undefined,$(origin PREFIX)),$(or $(prefix),/usr/local),$(PREFIX)))
override BINDIR := $(call at_home,$(or $(BINDIR),$(bindir),$(PREFIX)/bin))
override LIBDIR := $(call at_home,$(or $(LIBDIR),$(libdir),$(PREFIX)/lib))
override INCLUDEDIR := $(call at_home,$(or $(INCLUDEDIR),$(includedir),$(PREFIX)/include))
override DATADIR := $(call at_home,$(or $(DATADIR),$(datadir),$(PREFIX)/share))
override MANDIR := $(call at_home,$(or $(MANDIR),$(mandir),$(DATADIR)/man))
override COMPLETIONDIR := $(call at_home,$(or $(COMPLETIONDIR),$(DATADIR)/bash-completion/completions))
TABLESDIR = $(DATADIR)/mtb/tables
TESTS = $(BUILD)/tests

VERSION := $(shell sed -n 's/^.define MTB_VERSION "\(.*\)"/\1/p' query/mtb.h)
TARGET := $(shell $(CC) -dumpmachine)

# What differs between Linux and macOS. Windows has mk/windows.mk.
ifeq ($(findstring darwin,$(TARGET))$(findstring macos,$(TARGET)),)
SHARED = libmtb.so
SONAME = libmtb.so.2
SHARED_FLAGS = -shared -Wl,-soname,$(SONAME)
# Before 2.34, glibc keeps POSIX aio in librt.
AIO_LIBS = -lrt
else
SHARED = libmtb.dylib
SONAME = libmtb.2.dylib
SHARED_FLAGS = -dynamiclib -install_name '$(LIBDIR)/$(SONAME)'
$(BUILD)/$(SONAME): $(BUILD)/installed.h
endif

# Empty for a compiler without OpenMP, such as Apple's. It is tried once, when it is first needed.
OPENMP = $(eval OPENMP := $(shell echo 'int main(void) { return omp_in_parallel(); }' | \
	$(CC) -fopenmp -include omp.h -x c - -o /dev/null 2>/dev/null && echo -fopenmp))$(OPENMP)
THREADS = -pthread

# A row of a table leaves out the fields that are zero.
WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wno-missing-field-initializers -Wformat=2 -Wundef -Wvla \
	$(if $(WERROR),-Werror)
# pkg-config is asked only when something compiles, so `make deps all` can install it first.
PROJECT_FLAGS = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. -fopenmp-simd $(THREADS) \
	$(shell $(PKG_CONFIG) --cflags libzstd libxxhash)
LIBS = $(shell $(PKG_CONFIG) --libs libzstd) $(LDLIBS)
GENERATOR_LIBS = $(OPENMP) $(THREADS) $(LIBS) $(AIO_LIBS)
# A short line for each file, or under V=1 the whole command.
SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
Q = $(if $(filter 1,$(V)),,@)
say = $(if $(Q),@$(if $(SILENT),,printf '  %-4s %s\n' $(1) '$(2)' &&))
COMPILE = $(call say,CC,$(@:$(BUILD)/obj/%=%)) $(CC) $(PROJECT_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(EXTRA) -MMD -MP -c $< -o $@
LINK = $(call say,LINK,$@) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a,$^)

sources = $(wildcard $(addsuffix /*.c,$(1)))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
X86 := $(filter x86_64-%,$(TARGET))
KERNELS = portable $(if $(X86),avx2)

LIBRARY_FOLDERS = base base/os format $(addprefix query/,rules notation store search probe verify)
LIBRARY_OBJECTS = $(call objects,$(call sources,$(LIBRARY_FOLDERS)))
CLI_OBJECTS = $(call objects,$(call sources,query/cli query/cli/* base/cli base/os/program))
lanes = $(foreach kernel,$(1),$(foreach bits,16 32,$(BUILD)/obj/generator/retrograde/lanes-$(kernel)-$(bits).o))
KERNEL_OBJECTS = $(call objects,generator/retrograde/kernel.c) $(call lanes,$(KERNELS))
GENERATOR_OBJECTS = $(KERNEL_OBJECTS) $(LIBRARY_OBJECTS) \
	$(call objects,$(filter-out %/kernel.c %/lanes.c %/solo.c %/mpi.c,$(call sources,generator generator/* base/cli base/os/program)))

.PHONY: all amalgamation mpi run tables clean FORCE
all: $(BUILD)/mtb $(BUILD)/mtb-gen $(BUILD)/libmtb.a $(BUILD)/$(SHARED)
mpi: $(BUILD)/mtb-gen-mpi

# ---- Objects ----

# With `make -j deps all`, nothing compiles until the packages are in.
AFTER_DEPS = $(filter deps deps-%,$(MAKECMDGOALS))

$(BUILD)/obj/%.o: %.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(COMPILE)

$(BUILD)/obj/generator/%.o: EXTRA += $(or $(OPENMP),-Wno-unknown-pragmas)
$(BUILD)/obj/generator/parallel/mpi.o: override CC = $(MPICC)

LANES_portable = -DVECTOR_BYTES=16
LANES_avx2 = -DVECTOR_BYTES=32 -mavx2
lanes_flags = $(LANES_$(word 1,$(1))) -DLANE_BITS=$(word 2,$(1)) \
	-DKERNEL_NAME=kernel_$(word 1,$(1))_$(word 2,$(1))
$(call lanes,$(KERNELS)): \
		$(BUILD)/obj/generator/retrograde/lanes-%.o: generator/retrograde/lanes.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(COMPILE) $(call lanes_flags,$(subst -, ,$*))

# mtb finds installed tables by their path from its own folder, so an installation can be moved.
# The header is touched only when the paths change.
$(BUILD)/obj/query/cli/folders.o: $(BUILD)/installed.h
$(BUILD)/obj/query/cli/folders.o: EXTRA += -I$(BUILD)
$(BUILD)/installed.h: FORCE
	@mkdir -p $(@D)
	@awk -f mk/installed.awk '$(CURDIR)' '$(BINDIR)' '$(TABLESDIR)' '$(LIBDIR)' >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

# ---- The library and the programs ----

TWO_FILES = $(BUILD)/amalgamation
amalgamation: $(TWO_FILES)/mtb.c

$(TWO_FILES)/mtb.c: $(wildcard $(addsuffix /*.[ch],$(LIBRARY_FOLDERS) query) mk/amalgamate.*)
	$(call say,JOIN,$@) sh mk/amalgamate.sh $(@D)

# Both libraries are made from the two files, in which every name but the public ones is static.
$(BUILD)/obj/mtb.o: EXTRA += -fPIC
$(BUILD)/obj/mtb.o $(BUILD)/obj/mtb-open.o: $(TWO_FILES)/mtb.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(COMPILE)

$(BUILD)/libmtb.a: $(BUILD)/obj/mtb.o
	$(call say,AR,$@) $(AR) rcs $@ $<

$(BUILD)/$(SONAME): $(BUILD)/obj/mtb.o
	$(LINK) $(SHARED_FLAGS) $(THREADS) $(LIBS)

$(BUILD)/$(SHARED): $(BUILD)/$(SONAME)
	$(Q)ln -sf $(SONAME) $@

MTB_LIBRARY = $(call objects,base/error.c $(call sources,base/os)) $(BUILD)/libmtb.a
$(BUILD)/mtb$(EXE): $(CLI_OBJECTS) $(MTB_LIBRARY)
	$(LINK) $(THREADS) $(LIBS)

$(BUILD)/mtb-gen: $(GENERATOR_OBJECTS) $(call objects,generator/parallel/solo.c)
	$(LINK) $(GENERATOR_LIBS)

$(BUILD)/mtb-gen-mpi: $(GENERATOR_OBJECTS) $(call objects,generator/parallel/mpi.c)
	$(call say,LINK,$@) $(MPICC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(GENERATOR_LIBS)

# ---- Tables ----

run: all
	$(BUILD)/mtb-gen matrix 3x3 -o $(BUILD)/tables
	$(BUILD)/mtb-gen stones -o $(BUILD)/tables
	$(BUILD)/mtb best --tables $(BUILD)/tables 000/000/000
	$(BUILD)/mtb stones --tables $(BUILD)/tables 1 0 1 100

# The boards that were searched are their own record: tables/README.md has their commands.
tables: $(BUILD)/mtb-gen
	$< matrix 3x3 -o tables --force --level 19
	for board in 3x4 4x3; do $< matrix $$board -o tables --force --level 19 --max-ply 5 || exit; done
	for board in 2x6 6x2; do $< matrix $$board -o tables --force --level 19 --max-ply 4 || exit; done
	$< stones -o tables --force --level 19

clean:
	rm -rf $(BUILD)

include $(wildcard mk/*.mk)
