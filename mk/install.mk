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

SOURCE_TREE = Makefile CHANGELOG.md README.md SPEC.md .ci .clang-format .clang-tidy .gitattributes .gitignore \
	.shellcheckrc base docs format generator mk proof query tables tests

RELEASE = mtb-$(VERSION)

# A link gives the files their top folder.
dist:
	@mkdir -p $(BUILD)/dist && ln -sfn '$(CURDIR)' $(BUILD)/dist/$(RELEASE)
	tar -czf $(BUILD)/$(RELEASE).tar.gz --numeric-owner --exclude=node_modules -C $(BUILD)/dist \
		$(addprefix $(RELEASE)/,$(SOURCE_TREE))
	@rm $(BUILD)/dist/$(RELEASE) && rmdir $(BUILD)/dist
