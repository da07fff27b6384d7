# What a build for another system needs: Debian has zstd for neither MinGW nor macOS, so this fetches
# the upstream source from the release's source package. xxHash is only a header.

FOREIGN = $(BUILD)/foreign
FOREIGN_INCLUDES = -isystem $(FOREIGN) -isystem $(FOREIGN)/zstd/lib
FOREIGN_APT = apt-get -qq -o APT::Sandbox::User=root -o Dir::Etc::SourceParts=/dev/null \
	$(addsuffix =$(abspath $(FOREIGN))/apt,-oDir::Cache -oDir::State::Lists) \
	-o Dir::Etc::SourceList=$(abspath $(FOREIGN))/apt.list
zstd_sources = -DZSTD_DISABLE_ASM -DZSTD_NO_TRACE $(foreach part,$(1),$(FOREIGN)/zstd/lib/$(part)/*.c)

$(FOREIGN)/ready: | $(AFTER_DEPS)
	$(call say,GET,zstd) rm -rf $(@D) && mkdir -p $(@D)/apt/partial $(@D)/zstd
	$(Q)apt-get indextargets --format 'deb-src $$(REPO_URI) $$(RELEASE) main' 'Component: main' | sort -u >$(@D)/apt.list
	$(Q)$(FOREIGN_APT) update && cd $(@D) && . /etc/os-release && \
		$(FOREIGN_APT) source --download-only libzstd/$$VERSION_CODENAME >/dev/null
	$(Q)tar -xf $(@D)/libzstd_*.orig.tar.?z -C $(@D)/zstd --strip-components=1
	$(Q)cp "$$($(PKG_CONFIG) --variable=includedir libxxhash)/xxhash.h" $(@D) && touch $@
