# Tests, benchmarks and checks of the source. The Makefile includes this.

.PHONY: programs sanitized-programs check sanitize coverage strict lint format bench

export PATH := $(abspath $(TOOLS))/bin:$(PATH)

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
UNIT_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/unit/support*.c))
TEST_PROGRAMS := $(UNIT_TESTS)

$(UNIT_TESTS): %: %.o $(UNIT_SUPPORT) $(ARCHIVE)
	$(LINK) $(shell $(PKG_CONFIG) --libs cmocka)

$(BUILD)/tests/unit/test_short_strings: $(BUILD)/packaging/static/short_strings.o

include $(wildcard tests/*/*.mk)

programs: $(BINARY) $(TEST_PROGRAMS)

# With SANITIZE=1 the tests run under the sanitizers, and only some on the plain build as well.
check: programs $(if $(SANITIZE),sanitized-programs) ## run the tests; T=PATTERN picks test files by their path
	tests/tools/run-tests $(if $(SANITIZE),--sanitized $(BUILD)/sanitize) $(BUILD) '$(T)' '$(EXCEPT)'

# These build from a clone with flags of their own, so a variant would only repeat them.
VARIANT_CHECK := check EXCEPT=^tests/package/

# gcc's "undefined" leaves the cast check out.
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
# As a shared library beside ASan's, gcc's UBSan ignores the log_path that run-tests gives it.
# Without PIE, each of the thousands of runs starts a quarter sooner.
SANITIZER_LDFLAGS = $(if $(findstring clang,$(shell $(CC) --version)),,-static-libasan -static-libubsan -no-pie)
SANITIZED = --no-print-directory BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g1' VARIANT_FLAGS='$(SANITIZERS)' \
	LDFLAGS='$(SANITIZER_LDFLAGS)'

sanitized-programs:
	$(MAKE) $(SANITIZED) programs

sanitize: ## run the tests under ASan and UBSan
	$(MAKE) $(SANITIZED) $(VARIANT_CHECK)

coverage: ## run the tests, and list the lines of lib/ that none reaches
	find $(BUILD)/coverage -name '*.gcda' -delete 2>/dev/null || true
	$(MAKE) --no-print-directory BUILD=$(BUILD)/coverage CC=gcc CFLAGS='-O0 -g' \
	  VARIANT_FLAGS=--coverage $(VARIANT_CHECK)
	gcovr --filter lib/ --fail-under-line 90 $(BUILD)/coverage

strict: strict-gcc strict-clang ## build with warnings as errors, on gcc and clang

# gcc finds more to warn of when it optimises, and clang does not.
strict-clang: STRICT_FLAGS := -O0

strict-%:
	$(MAKE) --no-print-directory BUILD=$(BUILD)/$@ CC=$* VARIANT_FLAGS='-Werror -g0 $(STRICT_FLAGS)' programs

bench: $(BINARY) ## time it on large clusters; PEER=BINARY adds another, ONLY=NAME,... picks scenarios
	$(if $(findstring static,$(or $(ONLY),static)),$(MAKE) --no-print-directory static-$(NATIVE_ARCH) ARCHES=$(NATIVE_ARCH))
	tests/bench/bench.py $(BINARY) --static $(STATIC)/$(NATIVE_ARCH)/$(PROGRAM) \
	  --clusters $(or $(CLUSTERS),$(BUILD)/bench) \
	  $(if $(PEER),--peer $(PEER)) $(if $(EARLIER),--earlier $(EARLIER)) $(if $(ONLY),--only $(ONLY))

C_FILES := $(wildcard lib/*/*.[ch] lib/*/*/*.[ch] cmd/*.[ch] tests/*/*.[ch] packaging/*.c packaging/*/*.[ch])
SCRIPTS = $(shell grep -rlsE '^\#!.*$(1)' .ci completions packaging tests --exclude-dir=__pycache__)

format: ## format the C source
	clang-format -i $(C_FILES)

lint: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES))) ## run every linter
	clang-format --dry-run -Werror $(C_FILES)
	shellcheck $(sort $(call SCRIPTS,(bash|bats|/sh)) $(wildcard tests/*/*.bash completions/*.bash packaging/*.bash packaging/*/*.bash))
	flake8 $(sort $(call SCRIPTS,python) $(wildcard tests/*/*.py tests/*/*/*.py))
	mandoc -T lint -W warning $(wildcard man/*.1) </dev/null
	actionlint $(wildcard .github/workflows/*.yaml)
	tests/tools/check-includes

# The analyzer's steps for each function. Its default, 225000, takes five times as long.
ANALYZER_NODES ?= 40000

# The object stands in for the headers that the file includes.
$(BUILD)/tidy/%.ok: %.c $(BUILD)/%.o .clang-tidy
	mkdir -p $(@D)
	clang-tidy --quiet $< -- $(SOURCE_FLAGS) -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES) \
	  >$@.log 2>&1 || { cat $@.log; false; }
	mv $@.log $@

.SECONDARY:
