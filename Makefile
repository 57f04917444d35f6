# `make help` lists the targets. CC, CFLAGS, CPPFLAGS and LDFLAGS are yours to set.

PROGRAM := kubectl-inspect-gpushare
BUILD ?= build
TOOLS := .tools
BINARY := $(BUILD)/$(PROGRAM)

CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PACKAGES := libcurl libcjson yaml-0.1 ncursesw zlib
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wformat=2 -Wvla -Wstrict-prototypes \
	-Wmissing-prototypes

# pkg-config is asked on first use, and once: `make setup demo` has yet to install it at this point.
ASK_CFLAGS = $(patsubst -I%,-isystem %,\
	$(filter-out -D_XOPEN_SOURCE%,$(shell $(PKG_CONFIG) --cflags $(PACKAGES))))
PACKAGE_CFLAGS = $(or $(KNOWN_CFLAGS),$(eval KNOWN_CFLAGS := $$(ASK_CFLAGS))$(KNOWN_CFLAGS))
PACKAGE_LIBS = $(shell $(PKG_CONFIG) --libs $(PACKAGES))
# Only macOS keeps iconv apart from the C library.
SYSTEM_LIBS = -pthread $(shell $(CC) -dumpmachine | grep -qE 'darwin|macos' && echo -liconv)

# -iquote, because a folder of ours is called sys. VARIANT_FLAGS serves sanitize, strict and so on.
SOURCE_FLAGS = -std=c11 -D_XOPEN_SOURCE=700 -D_GNU_SOURCE -D_DARWIN_C_SOURCE -iquote lib \
	-iquote . -pthread $(PACKAGE_CFLAGS) $(WARNINGS)
COMPILE = $(CC) $(SOURCE_FLAGS) $(CPPFLAGS) $(CFLAGS) $(VARIANT_FLAGS) -MMD -MP -c -o $@ $<
LINK = $(CC) $(CFLAGS) $(VARIANT_FLAGS) $(LDFLAGS) -o $@ $^ $(PACKAGE_LIBS) $(SYSTEM_LIBS)

# Sorted, because not every make does it, and the order shows in the binary.
SOURCES := $(sort $(wildcard lib/*/*.c lib/*/*/*.c cmd/*.c))
EMBEDDED := $(patsubst lib/source/%.yaml,$(BUILD)/%_yaml.c,$(sort $(wildcard lib/source/*.yaml)))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(EMBEDDED:.c=.o)

# All but main, for the tests to link with too.
ARCHIVE := $(BUILD)/libgpushare.a

.PHONY: all demo setup clean help
.DELETE_ON_ERROR:

all: $(BINARY) ## build build/kubectl-inspect-gpushare

$(BINARY): $(BUILD)/cmd/main.o $(ARCHIVE)
	$(LINK)

$(ARCHIVE): $(filter-out %/main.o,$(OBJECTS))
	@rm -f $@
	@$(AR) qcs $@ $^

# With `setup` among the goals, nothing is compiled before it is done, even under -j.
AFTER_SETUP := $(filter setup,$(MAKECMDGOALS))

# A build that brings its own libraries sets this empty.
LIBRARY_CHECK := $(BUILD)/libcurl-probe

$(BUILD)/libcurl-probe: packaging/libcurl_probe.c lib/sys/http_library.c lib/base/err.c | $(AFTER_SETUP)
	mkdir -p $(@D)
	$(PKG_CONFIG) --exists --print-errors $(PACKAGES) || { echo "hint: 'make setup' installs the libraries on" \
	  "Debian. docs/install.md names them for other systems" >&2; false; }
	$(CC) $(SOURCE_FLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(PACKAGE_LIBS)
	$@ || test $$? != 78 # only the probe's own verdict counts, as a cross build cannot run it

$(BUILD)/%.o: %.c | $(LIBRARY_CHECK)
	@mkdir -p $(@D)
	$(COMPILE)

$(EMBEDDED:.c=.o): %.o: %.c | $(LIBRARY_CHECK)
	$(COMPILE)

$(EMBEDDED): $(BUILD)/%_yaml.c: lib/source/%.yaml
	@mkdir -p $(@D)
	{ echo '#include "source/demo_data.h"'; echo 'const unsigned char $*_yaml[] = {'; \
	  od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; \
	  echo '}; const size_t $*_yaml_len = sizeof $*_yaml;'; } >$@

ifndef V
.SILENT:
endif

demo: $(BINARY) ## print the overview of the built-in sample cluster
	$(BINARY) --demo -o overview

setup: ## install what is missing: Debian packages, and a control plane into .tools
	tests/tools/setup $(TOOLS)

clean: ## remove all that was built
	rm -rf $(BUILD)

help: ## list these targets; V=1 shows the commands
	sed -n 's/^\([a-z0-9-]*\):.*## /\1|/p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
	  awk -F'|' '{printf "  %-13s %s\n", $$1, $$2}'

include packaging/install.mk
include packaging/release.mk
include tests/tests.mk

-include $(wildcard $(BUILD)/*.d $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
