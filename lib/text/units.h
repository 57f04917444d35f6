/* Numbers and lists in words. Results live in the arena; an unknown amount is "-". */
#ifndef TEXT_UNITS_H
#define TEXT_UNITS_H

#include "base/amount.h"
#include "base/str.h"

enum memory_unit {
    UNIT_AUTOMATIC,
    UNIT_GIB,
    UNIT_MIB,
};

#define MIB_PER_GIB INT64_C(1024)

const char *unit_name(enum memory_unit unit);

struct str format_amount(struct arena *arena, struct amount amount);

/* With the decimals that it takes: "4" or "0.25". */
struct str format_thousandths(struct arena *arena, struct amount thousandths);

/* The same with two decimals at most; what is not nothing shows as at least 0.01. */
struct str format_cards(struct arena *arena, struct amount thousandths);

/* With both decimals, as on a bill: "4.50". It must not be negative. */
struct str format_hundredths(struct arena *arena, int64_t hundredths);

/* "1 GPU", "0.25 GPUs". */
struct str format_gpus(struct arena *arena, struct amount thousandths);

/* A bare number. GiB have one decimal where they are not whole, cut toward zero so that free
 * memory is never overstated; what is not nothing shows as at least 0.1. */
struct str format_memory(struct arena *arena, struct amount mib, enum memory_unit unit);

/* Exact, for a sentence: "15 GiB" or "11178 MiB". */
struct str format_size(struct arena *arena, struct amount mib);

/* Exact, for a table: "15Gi" or "11178Mi". */
struct str format_short_size(struct arena *arena, int64_t mib);

/* Exact, for a sentence: "24 h", "90 min" or "45 s". */
struct str format_duration(struct arena *arena, int64_t seconds);

/* Rough, in one unit: "90s", "5m" or "3d". */
struct str format_age(struct arena *arena, int64_t seconds);

/* "1 pod", "2 pods". */
struct str format_count(struct arena *arena, size_t count, const char *noun);

typedef VEC(int64_t) index_list;

/* Of cards: "0,1". */
struct str format_indices(struct arena *arena, index_list indices);

/* "a, b, c and 4 more". */
struct str format_some(struct arena *arena, str_list names);

#endif
