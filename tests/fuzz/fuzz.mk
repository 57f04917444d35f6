# Fuzzing. Each folder of tests/fuzz/seeds names a target. To keep a finding, copy it there under a
# name that tells what it shows: `make check` replays them all, with any compiler.

.PHONY: fuzz

FUZZ_SECONDS ?= 120
FUZZ_TARGETS ?= $(notdir $(wildcard tests/fuzz/seeds/*))

FUZZ_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,\
	tests/fuzz/fuzz.c $(wildcard tests/fuzz/targets_*.c) tests/unit/support_properties.c)
TEST_PROGRAMS += $(BUILD)/tests/fuzz/replay

$(BUILD)/tests/fuzz/replay: %: %.o $(FUZZ_OBJECTS) $(ARCHIVE)
	$(LINK)

$(BUILD)/tests/fuzz/libfuzzer: %: %.o $(FUZZ_OBJECTS) $(ARCHIVE)
	$(LINK) -fsanitize=fuzzer

fuzz: ## fuzz each parser for FUZZ_SECONDS; FUZZ_TARGETS='json yaml' picks some
	$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang CFLAGS='-O1 -g' \
	  VARIANT_FLAGS='$(SANITIZERS) -fsanitize=fuzzer-no-link' $(BUILD)/fuzz/tests/fuzz/libfuzzer
	tests/fuzz/run $(BUILD)/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)
