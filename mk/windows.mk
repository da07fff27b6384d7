# mtb.exe, built on Debian with MinGW, and a zip of it that runs where it is unpacked.

.PHONY: windows test-windows

MINGW ?= x86_64-w64-mingw32
WINDOWS = $(BUILD)/windows
WINDOWS_ZIP = $(WINDOWS)/mtb-$(VERSION)-windows.zip
WINDOWS_FLAGS = BUILD=$(WINDOWS) EXE=.exe CC=$(MINGW)-gcc AR=$(MINGW)-ar CFLAGS=-O2 THREADS= \
	PKG_CONFIG=: CPPFLAGS='$(FOREIGN_INCLUDES)' LDFLAGS='-static -s' BINDIR=/ TABLESDIR=/tables \
	LDLIBS='$(WINDOWS)/manifest.o $(WINDOWS)/zstd.o'

windows: $(WINDOWS_ZIP)
	@ls $<

$(WINDOWS)/zstd.o: $(FOREIGN)/ready
	@mkdir -p $(@D)
	$(call say,CC,$@) $(MINGW)-gcc -O2 -r -nostdlib $(call zstd_sources,common decompress) -o $@

$(WINDOWS)/manifest.o: base/os/program/windows.manifest
	@mkdir -p $(@D)
	$(call say,RES,$@) echo '1 24 "$<"' | $(MINGW)-windres -O coff -o $@

$(WINDOWS_ZIP): $(WINDOWS)/zstd.o $(WINDOWS)/manifest.o $(TWO_FILES)/mtb.c FORCE
	$(Q)$(MAKE) --no-print-directory $(WINDOWS_FLAGS) $(WINDOWS)/mtb.exe
	$(Q)rm -rf $@ $(WINDOWS)/tables && cp -R tables $(TWO_FILES)/mtb.[ch] $(WINDOWS)
	$(Q){ echo 'mtb.exe holds copies of zstd and xxHash.' && echo && cat $(FOREIGN)/zstd/LICENSE && echo && \
		sed '/\*\//q' $(FOREIGN)/xxhash.h; } >$(WINDOWS)/licenses.txt
	$(call say,ZIP,$@) cd $(WINDOWS) && zip -qrX $(@F) mtb.exe tables mtb.c mtb.h licenses.txt

$(TESTS)/logs/windows/wine.bats: $(WINDOWS_ZIP) $(BUILD)/mtb
test-windows: $(TESTS)/logs/windows/wine.bats
	@sh mk/tally.sh sum $@ $^
