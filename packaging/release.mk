# The release packages. The Makefile includes this; docs/install.md describes it.
# The scripts take DOWNLOAD_URL, HOMEPAGE, MAINTAINER and SOURCE_DATE_EPOCH from the environment.

.PHONY: dist deb static-sources

ARCHES ?= amd64 arm64
NATIVE_ARCH = $(shell dpkg --print-architecture)
LIBRARY_CACHE ?= $(TOOLS)/static

# A release has folders and flags of its own, so that no object of a debug build gets into it.
RELEASE_CFLAGS ?= -O2 -D_FORTIFY_SOURCE=2 -fstack-protector-strong
RELEASE_LDFLAGS ?= -s -Wl,-z,relro,-z,now
STATIC := $(BUILD)/static
DIST := $(BUILD)/dist

# Builds in folder $(1), and leaves in $(1)/tree what `make install` gives. The packages are cut from that.
RELEASE_TREE = --no-print-directory BUILD=$(1) CFLAGS='$(RELEASE_CFLAGS)' LDFLAGS='$(RELEASE_LDFLAGS)' \
	DESTDIR=$(1)/tree prefix=/usr install

deb: | $(AFTER_SETUP) ## make the Debian package, in build/dist
	rm -rf $(BUILD)/release/tree
	$(MAKE) $(call RELEASE_TREE,$(BUILD)/release)
	packaging/make-deb $(BUILD)/release/tree $(DIST)

dist: $(ARCHES:%=archive-%) ## make the static archives in build/dist; with DOWNLOAD_URL, krew's and Homebrew's files
	packaging/make-index $(DIST) $(ARCHES)

archive-%: static-%
	packaging/make-archive $* $(STATIC)/$*/tree $(STATIC)/$*/sysroot $(DIST)

static-%: static-sources
	packaging/static/make-sysroot $* $(STATIC)/sources "$(LIBRARY_CACHE)" $(STATIC)/$*/sysroot
	rm -rf $(STATIC)/$*/tree
	$(MAKE) $(call RELEASE_TREE,$(STATIC)/$*) MUSL_SYSROOT=$(STATIC)/$*/sysroot LIBRARY_CHECK=

static-sources: | $(AFTER_SETUP)
	packaging/static/install-compilers $(ARCHES)
	mkdir -p $(STATIC)
	packaging/static/fetch-sources "$(LIBRARY_CACHE)" >$(STATIC)/sources

ifdef MUSL_SYSROOT
include packaging/static/program.mk
endif
