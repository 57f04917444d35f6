/* A whole number that may be unknown, with checked arithmetic. {0} is unknown, so a figure that
 * nobody set can never read as 0. An unknown operand, an overflow and a division by zero all give
 * an unknown result. */
#ifndef BASE_AMOUNT_H
#define BASE_AMOUNT_H

#include "base/str.h"

#include <stdbool.h>
#include <stdint.h>

/* Packed, since a ledger is mostly amounts, and nearly half of each would be padding. */
struct __attribute__((packed)) amount {
    int64_t value; /* 0 while unknown */
    bool known;
};

#define AMOUNT_UNKNOWN ((struct amount){0})

struct amount amount_of(int64_t value);
struct amount amount_parse(struct str text); /* as str_to_int */

struct amount amount_add(struct amount a, struct amount b);
struct amount amount_sub(struct amount a, struct amount b);
struct amount amount_mul(struct amount a, struct amount b);
struct amount amount_div(struct amount a, struct amount b); /* toward zero */
struct amount amount_min(struct amount a, struct amount b);
struct amount amount_max(struct amount a, struct amount b);

/* 100 * part / whole, truncated. */
struct amount amount_percent(struct amount part, struct amount whole);

struct amount amount_or(struct amount amount, struct amount if_unknown);

/* False unless both are known. */
bool amount_exceeds(struct amount a, struct amount b);

#endif
