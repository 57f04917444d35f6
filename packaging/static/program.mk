# What differs in the make of one static program, which is built against $(MUSL_SYSROOT).

override CC := $(MUSL_SYSROOT)/bin/cc
override AR := $(MUSL_SYSROOT)/bin/ar

# Inlining across files makes up for glibc's vectorised string functions.
override VARIANT_FLAGS := -flto=auto

# Under LTO, nothing asks for malloc until the linker has passed mimalloc. Hence the -u.
PACKAGE_CFLAGS :=
PACKAGE_LIBS := -Wl,--gc-sections,--wrap=memcpy,--wrap=memmove,--wrap=memset,--wrap=memcmp,--wrap=memchr \
	-u mi_malloc -lmimalloc -lcurl -lssl -lcrypto -lcjson -lyaml -lncursesw -lz

# Unoptimised, these would call themselves. musl calls them before a stack can be protected.
SHORT_STRINGS := $(BUILD)/packaging/static/short_strings.o
$(SHORT_STRINGS): override VARIANT_FLAGS := -O2 -fno-lto -fno-stack-protector
$(BINARY): $(SHORT_STRINGS)

$(OBJECTS) $(SHORT_STRINGS): $(MUSL_SYSROOT)/keys packaging/static/program.mk
