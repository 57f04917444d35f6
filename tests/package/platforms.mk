# Checks of the builds for other platforms than this one: the static programs, and macOS.

.PHONY: check-static check-arm64 check-macos

# The test files that run the program, and so can run a static one.
check-static: | $(AFTER_SETUP) ## run the tests on the static program of the archive; T=PATTERN picks files
	$(MAKE) --no-print-directory static-$(NATIVE_ARCH) ARCHES=$(NATIVE_ARCH)
	tests/tools/run-tests $(STATIC)/$(NATIVE_ARCH) '$(T)' '^tests/(unit|fuzz|package)/'

EMULATED := $(STATIC)/arm64/emulated

check-arm64: static-arm64 ## run tests/cases on the static arm64 program, under qemu-user
	packaging/install-packages qemu-user
	mkdir -p $(EMULATED)
	printf '#!/bin/sh\nexec qemu-aarch64 "$${0%%/*}/../$(PROGRAM)" "$$@"\n' >$(EMULATED)/$(PROGRAM)
	chmod +x $(EMULATED)/$(PROGRAM)
	tests/tools/run-tests $(EMULATED) '$(or $(T),^tests/cases/)'

check-macos: macos-x86_64 macos-aarch64 ## compile and link for both kinds of Mac with zig, with warnings as errors

MACOS := $(BUILD)/macos

$(MACOS)/libraries: tests/package/mock-homebrew | $(AFTER_SETUP)
	tests/package/mock-homebrew $@

macos-%: $(MACOS)/libraries
	PKG_CONFIG_LIBDIR=$< ZIG_GLOBAL_CACHE_DIR=$(MACOS)/cache ZIG_LOCAL_CACHE_DIR=$(MACOS)/cache \
	  $(MAKE) --no-print-directory BUILD=$(MACOS)/$* CC='zig cc -target $*-macos' AR='zig ar' LIBRARY_CHECK= \
	  CFLAGS='-O0 -g0 -fno-sanitize=undefined -Werror' all
