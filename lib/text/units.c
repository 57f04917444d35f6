#include "text/units.h"

#include <inttypes.h>
#include <stdlib.h>

#define NAMES_SHOWN 3

const char *unit_name(enum memory_unit unit)
{
    return unit == UNIT_MIB ? "MiB" : "GiB";
}

struct str format_amount(struct arena *arena, struct amount amount)
{
    return amount.known ? str_format(arena, "%" PRId64, amount.value) : STR("-");
}

struct str format_thousandths(struct arena *arena, struct amount thousandths)
{
    int64_t whole = thousandths.value / 1000, rest = llabs(thousandths.value % 1000);
    if (rest == 0)
        return format_amount(arena, (struct amount){whole, thousandths.known});
    int decimals = 3;
    for (; rest % 10 == 0; rest /= 10)
        decimals--;
    return str_format(arena, "%s%lld.%0*" PRId64, thousandths.value < 0 ? "-" : "", llabs(whole),
                      decimals, rest);
}

struct str format_cards(struct arena *arena, struct amount thousandths)
{
    int64_t hundredths = thousandths.value / 10 + (thousandths.value % 10 >= 5);
    if (thousandths.value > 0)
        thousandths.value = MAX(hundredths, 1) * 10;
    return format_thousandths(arena, thousandths);
}

struct str format_hundredths(struct arena *arena, int64_t hundredths)
{
    return str_format(arena, "%" PRId64 ".%02" PRId64, hundredths / 100, hundredths % 100);
}

struct str format_gpus(struct arena *arena, struct amount thousandths)
{
    struct str count = format_cards(arena, thousandths);
    return str_format(arena, "%s GPU%s", count.ptr, str_is(count, "1") ? "" : "s");
}

struct str format_memory(struct arena *arena, struct amount mib, enum memory_unit unit)
{
    if (!mib.known || unit == UNIT_MIB)
        return format_amount(arena, mib);
    if (mib.value % MIB_PER_GIB == 0)
        return format_amount(arena, amount_of(mib.value / MIB_PER_GIB));

    int64_t whole = llabs(mib.value / MIB_PER_GIB);
    int64_t tenths = llabs(mib.value % MIB_PER_GIB) * 10 / MIB_PER_GIB;
    return str_format(arena, "%s%" PRId64 ".%" PRId64, mib.value < 0 ? "-" : "", whole,
                      whole || tenths ? tenths : 1);
}

struct str format_size(struct arena *arena, struct amount mib)
{
    if (!mib.known)
        return STR("an unknown amount");
    enum memory_unit unit = mib.value % MIB_PER_GIB ? UNIT_MIB : UNIT_GIB;
    return str_format(arena, "%s %s", format_memory(arena, mib, unit).ptr, unit_name(unit));
}

struct str format_short_size(struct arena *arena, int64_t mib)
{
    return mib % MIB_PER_GIB ? str_format(arena, "%" PRId64 "Mi", mib)
                             : str_format(arena, "%" PRId64 "Gi", mib / MIB_PER_GIB);
}

struct str format_duration(struct arena *arena, int64_t seconds)
{
    if (seconds % 3600 == 0)
        return str_format(arena, "%" PRId64 " h", seconds / 3600);
    if (seconds % 60 == 0)
        return str_format(arena, "%" PRId64 " min", seconds / 60);
    return str_format(arena, "%" PRId64 " s", seconds);
}

struct str format_age(struct arena *arena, int64_t seconds)
{
    static const struct {
        int64_t seconds;
        char letter;
    } units[] = {{INT64_C(365) * 86400, 'y'}, {86400, 'd'}, {3600, 'h'}, {60, 'm'}};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (seconds >= 2 * units[i].seconds)
            return str_format(arena, "%" PRId64 "%c", seconds / units[i].seconds, units[i].letter);
    return str_format(arena, "%" PRId64 "s", seconds);
}

struct str format_count(struct arena *arena, size_t count, const char *noun)
{
    return str_format(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

struct str format_indices(struct arena *arena, index_list indices)
{
    str_list texts = {0};
    FOR_EACH (const int64_t, index, indices)
        str_list_add(arena, &texts, "%" PRId64, *index);
    return str_join(arena, texts, ",");
}

struct str format_some(struct arena *arena, str_list names)
{
    if (names.len <= NAMES_SHOWN + 1)
        return str_join(arena, names, ", ");
    struct str first = str_join(arena, (str_list){names.items, NAMES_SHOWN}, ", ");
    return str_format(arena, "%s and %zu more", first.ptr, names.len - NAMES_SHOWN);
}
