#include "scheme/figures.h"

#include "model/ledger.h"

struct amount only_positive(struct amount amount)
{
    return amount.value > 0 ? amount : AMOUNT_UNKNOWN;
}

struct amount parse_positive(struct str text)
{
    return ledger_bounded(only_positive(amount_parse(text)));
}

struct amount divide_evenly(struct amount whole, struct amount parts)
{
    struct amount each = amount_div(whole, parts);
    return amount_mul(each, parts).value == whole.value ? each : AMOUNT_UNKNOWN;
}

struct amount mib_of_bytes(struct amount bytes)
{
    return ledger_bounded(amount_div(bytes, amount_of(MIB)));
}

struct amount mib_of_units(struct amount units, struct amount mib_per_unit)
{
    return ledger_bounded(amount_mul(units, mib_per_unit));
}
