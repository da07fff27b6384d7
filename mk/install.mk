# Installing, and the source archive.

.PHONY: install uninstall dist

SHIPPED = $(patsubst tables/%,%,$(wildcard tables/*.mtb tables/*/*.mtb))
from_prefix = $(patsubst $(PREFIX)/%,$${prefix}/%,$(1))

install: all
	install -D -t '$(DESTDIR)$(BINDIR)' $(BUILD)/mtb $(BUILD)/mtb-gen $(wildcard $(BUILD)/mtb-gen-mpi)
	install -D -m 644 -t '$(DESTDIR)$(INCLUDEDIR)' query/mtb.h format/mtb_types.h
	install -D -m 644 -t '$(DESTDIR)$(LIBDIR)' $(BUILD)/libmtb.a $(BUILD)/$(SONAME)
	ln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/libmtb.so'
	install -D -m 644 -t '$(DESTDIR)$(MANDIR)/man1' docs/man/mtb.1 docs/man/mtb-gen.1
	install -D -m 644 query/cli/completion.bash '$(DESTDIR)$(COMPLETIONDIR)/mtb'
	ln -sf mtb '$(DESTDIR)$(COMPLETIONDIR)/mtb-gen'
	@for table in $(SHIPPED); do \
		install -D -m 644 tables/$$table '$(DESTDIR)$(TABLESDIR)'/$$table || exit; done
	printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(call from_prefix,$(LIBDIR))' \
		'includedir=$(call from_prefix,$(INCLUDEDIR))' 'tablesdir=$(call from_prefix,$(TABLESDIR))' \
		'' 'Name: mtb' \
		'Description: Perfect play in the matrix game and the stone game' 'Version: $(VERSION)' \
		'Cflags: -I$${includedir}' 'Libs: -L$${libdir} -lmtb' 'Libs.private: -pthread $(strip $(LIBS))' | \
		install -D -m 644 /dev/stdin '$(DESTDIR)$(LIBDIR)/pkgconfig/mtb.pc'

# $(call remove,FOLDER,NAMES)
remove = rm -f $(foreach name,$(2),'$(DESTDIR)$(1)/$(name)')

# Tables that the user added beside the shipped ones stay.
uninstall:
	$(call remove,$(BINDIR),mtb mtb-gen mtb-gen-mpi)
	$(call remove,$(INCLUDEDIR),mtb.h mtb_types.h)
	$(call remove,$(LIBDIR),libmtb.a libmtb.so $(SONAME) pkgconfig/mtb.pc)
	$(call remove,$(MANDIR)/man1,mtb.1 mtb-gen.1)
	$(call remove,$(COMPLETIONDIR),mtb mtb-gen)
	@$(call remove,$(TABLESDIR),$(SHIPPED))
	[ ! -d '$(DESTDIR)$(DATADIR)/mtb' ] || find '$(DESTDIR)$(DATADIR)/mtb' -type d -empty -delete

SOURCE_TREE = Makefile README.md SPEC.md .ci .clang-format .clang-tidy .gitattributes .gitignore \
	.shellcheckrc docs format generator mk proof query tables tests

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/mtb-$(VERSION).tar.gz --sort=name --owner=0 --group=0 --exclude=node_modules \
		--transform='s,^,mtb-$(VERSION)/,S' $(SOURCE_TREE)
