# Installing, and the source archive.

.PHONY: install uninstall dist

SHIPPED = $(patsubst tables/%,%,$(wildcard tables/*.mtb tables/*/*.mtb))
from_prefix = $(patsubst $(PREFIX)/%,$${prefix}/%,$(1))

# $(call put,MODE,FOLDER,FILES), with only the options that both GNU's and BSD's install have. A
# /NAME right after the call renames one file. `install -d` would change an existing folder's mode.
put = (umask 022 && mkdir -p '$(DESTDIR)$(2)') && install -m $(1) $(3) '$(DESTDIR)$(2)'

install: all
	$(call put,755,$(BINDIR),$(BUILD)/mtb $(BUILD)/mtb-gen $(wildcard $(BUILD)/mtb-gen-mpi))
	$(call put,644,$(INCLUDEDIR),$(TWO_FILES)/mtb.h)
	$(call put,644,$(LIBDIR),$(BUILD)/libmtb.a $(BUILD)/$(SONAME))
	ln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/$(SHARED)'
	$(call put,644,$(MANDIR)/man1,docs/man/mtb.1 docs/man/mtb-gen.1)
	$(call put,644,$(COMPLETIONDIR),query/cli/completion.bash)/mtb
	ln -sf mtb '$(DESTDIR)$(COMPLETIONDIR)/mtb-gen'
	@$(foreach folder,$(sort $(dir $(SHIPPED))),$(call put,644,$(TABLESDIR)/$(folder),tables/$(folder)*.mtb) &&) :
	printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(call from_prefix,$(LIBDIR))' \
		'includedir=$(call from_prefix,$(INCLUDEDIR))' 'tablesdir=$(call from_prefix,$(TABLESDIR))' \
		'' 'Name: mtb' \
		'Description: Perfect play in the matrix game and the stone game' 'Version: $(VERSION)' \
		'Cflags: -I$${includedir}' 'Libs: -L$${libdir} -lmtb' 'Libs.private: -pthread $(strip $(LIBS))' \
		>$(BUILD)/mtb.pc.new
	$(call put,644,$(LIBDIR)/pkgconfig,$(BUILD)/mtb.pc.new)/mtb.pc
	@rm $(BUILD)/mtb.pc.new

# $(call remove,FOLDER,NAMES)
remove = rm -f $(foreach name,$(2),'$(DESTDIR)$(1)/$(name)')

# Tables that the user added beside the shipped ones stay.
uninstall:
	$(call remove,$(BINDIR),mtb mtb-gen mtb-gen-mpi)
	$(call remove,$(INCLUDEDIR),mtb.h)
	$(call remove,$(LIBDIR),libmtb.a $(SHARED) $(SONAME) pkgconfig/mtb.pc)
	$(call remove,$(MANDIR)/man1,mtb.1 mtb-gen.1)
	$(call remove,$(COMPLETIONDIR),mtb mtb-gen)
	@$(call remove,$(TABLESDIR),$(SHIPPED))
	[ ! -d '$(DESTDIR)$(DATADIR)/mtb' ] || find '$(DESTDIR)$(DATADIR)/mtb' -type d -empty -delete

RELEASE = mtb-$(VERSION)

# Of the last commit, so that one commit gives one archive, whatever else lies in the checkout.
dist:
	@[ -e .git ] || { echo 'make dist packs a commit, so it needs a git checkout.' >&2; exit 1; }
	@git diff --quiet HEAD || echo 'The archive leaves out the changes that are not committed.' >&2
	@mkdir -p $(BUILD)
	git -c tar.umask=022 archive --prefix=$(RELEASE)/ -o $(abspath $(BUILD))/$(RELEASE).tar.gz HEAD
