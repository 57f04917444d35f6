#include "text/timestamp.h"

#define MINUTE INT64_C(60)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)
#define LAST_YEAR 9999
#define LONGEST_DURATION_MS (366.0 * DAY * 1000)

/* Takes a number of exactly that many digits, and then one of the separators unless it is "". */
static bool take_part(struct str *text, size_t digits, int64_t most, const char *separators,
                      int64_t *out)
{
    struct str part = str_take_while(text, ascii_is_digit);
    if (part.len != digits || !str_to_int(part, out) || *out > most)
        return false;
    if (!separators[0])
        return true;
    bool is_separated = text->len && ascii_is_one_of(text->ptr[0], separators);
    *text = str_after(*text, 1);
    return is_separated;
}

static int64_t days_since_epoch(int64_t year, int64_t month, int64_t day)
{
    /* Years are counted from March, which puts the leap day last. */
    int64_t years = year + 400 - (month <= 2);
    int64_t months = (month + 9) % 12;
    int64_t days = years * 365 + years / 4 - years / 100 + years / 400;
    return days + (153 * months + 2) / 5 + day - 865566;
}

static bool is_date(int64_t year, int64_t month, int64_t day)
{
    return month > 0 && day > 0 &&
           days_since_epoch(year, month, day) <
               days_since_epoch(year + month / 12, month % 12 + 1, 1);
}

static bool parse_offset(struct str text, int64_t *offset)
{
    *offset = 0;
    if (str_equal_ignoring_case(text, STR("Z")))
        return true;
    int64_t hours, minutes;
    bool is_west = str_strip_prefix(&text, STR("-"));
    if ((!is_west && !str_strip_prefix(&text, STR("+"))) || !take_part(&text, 2, 23, ":", &hours) ||
        !take_part(&text, 2, 59, "", &minutes))
        return false;
    *offset = (hours * HOUR + minutes * MINUTE) * (is_west ? -1 : 1);
    return text.len == 0;
}

bool timestamp_parse(struct str text, int64_t *seconds)
{
    int64_t year, month, day, hour, minute, second, offset;
    if (!take_part(&text, 4, LAST_YEAR, "-", &year) || !take_part(&text, 2, 12, "-", &month) ||
        !take_part(&text, 2, 31, "Tt ", &day) || !take_part(&text, 2, 23, ":", &hour) ||
        !take_part(&text, 2, 59, ":", &minute) || !take_part(&text, 2, 60, "", &second))
        return false;
    if (str_strip_prefix(&text, STR(".")) && str_take_while(&text, ascii_is_digit).len == 0)
        return false;
    if (!is_date(year, month, day) || !parse_offset(text, &offset))
        return false;
    *seconds =
        days_since_epoch(year, month, day) * DAY + hour * HOUR + minute * MINUTE + second - offset;
    return true;
}

/* Not by gmtime, whose range depends on the system. */
struct str timestamp_format(struct arena *arena, int64_t seconds)
{
    int64_t first_day = days_since_epoch(0, 1, 1),
            end = days_since_epoch(LAST_YEAR + 1, 1, 1) * DAY;
    int64_t elapsed = MAX(MIN(seconds, end - 1), first_day * DAY) - first_day * DAY;
    int64_t days = first_day + elapsed / DAY, time = elapsed % DAY;

    int64_t year = elapsed / (366 * DAY), month = 1;
    while (days_since_epoch(year + 1, 1, 1) <= days)
        year++;
    while (month < 12 && days_since_epoch(year, month + 1, 1) <= days)
        month++;
    return str_format(arena, "%04d-%02d-%02dT%02d:%02d:%02dZ", (int)year, (int)month,
                      (int)(days - days_since_epoch(year, month, 0)), (int)(time / HOUR),
                      (int)(time % HOUR / MINUTE), (int)(time % MINUTE));
}

static bool take_decimal(struct str *text, double *out)
{
    struct str whole = str_take_while(text, ascii_is_digit), fraction = {0};
    if (str_strip_prefix(text, STR(".")))
        fraction = str_take_while(text, ascii_is_digit);
    *out = 0;
    for (size_t i = fraction.len; i-- > 0;)
        *out = (*out + (fraction.ptr[i] - '0')) / 10;
    int64_t units = 0;
    if (whole.len ? !str_to_int(whole, &units) : fraction.len == 0)
        return false;
    *out += (double)units;
    return true;
}

static bool take_unit(struct str *text, double *milliseconds)
{
    static const struct {
        struct str name;
        double milliseconds;
    } units[] = {
        {STR_INIT("ns"), 1e-6},  {STR_INIT("us"), 1e-3},   {STR_INIT("\u00b5s"), 1e-3},
        {STR_INIT("ms"), 1},     {STR_INIT("s"), 1e3},     {STR_INIT("m"), 60e3},
        {STR_INIT("h"), 3600e3}, {STR_INIT("d"), 86400e3},
    };
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        *milliseconds = units[i].milliseconds;
        if (str_strip_prefix(text, units[i].name))
            return true;
    }
    return false;
}

bool duration_parse(struct str text, int64_t *milliseconds)
{
    int64_t seconds;
    double total = 0;
    if (str_to_int(text, &seconds)) {
        total = (double)seconds * 1000;
    } else {
        do {
            double count, unit;
            if (!take_decimal(&text, &count) || !take_unit(&text, &unit))
                return false;
            total += count * unit;
        } while (text.len);
    }
    if (total < 0 || total > LONGEST_DURATION_MS)
        return false;
    /* The margin keeps a rounding error, as in 1.1 * 1000, from counting as one more. */
    int64_t whole = (int64_t)total;
    *milliseconds = whole + (total - (double)whole > 1e-6 / 2);
    return true;
}
