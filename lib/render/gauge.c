#include "render/gauge.h"

#include "base/utf8.h"

#include <inttypes.h>

#define PREFIX "gpushare_"

void gauge_heading(struct buf *out, const char *name, const char *help)
{
    buf_format(out, "# HELP " PREFIX "%s %s\n# TYPE " PREFIX "%s gauge\n", name, help, name);
}

void gauge_label(struct buf *labels, const char *name, struct str value)
{
    if (value.len == 0)
        return;
    struct buf safe = {0};
    utf8_add_printable(&safe, value);
    buf_format(labels, "%s%s=\"", labels->len ? "," : "", name);
    for (size_t i = 0; i < safe.len; i++) {
        buf_add_repeated(labels, '\\', safe.bytes[i] == '\\' || safe.bytes[i] == '"');
        buf_add_char(labels, safe.bytes[i]);
    }
    buf_add_char(labels, '"');
    buf_free(&safe);
}

void gauge_sample(struct buf *out, const char *name, struct str labels, struct amount value,
                  enum scale scale)
{
    if (scale == MIB_TO_BYTES)
        value = amount_mul(value, amount_of((int64_t)MIB));
    if (!value.known)
        return;
    buf_format(out, PREFIX "%s%s%.*s%s ", name, labels.len ? "{" : "", STR_ARG(labels),
               labels.len ? "}" : "");
    if (scale == PERCENT_TO_RATIO || scale == THOUSANDTHS_TO_UNITS)
        buf_format(out, "%.15g\n", (double)value.value / (scale == PERCENT_TO_RATIO ? 100 : 1000));
    else
        buf_format(out, "%" PRId64 "\n", value.value);
}

void gauge_count(struct buf *out, const char *name, const char *const *label_names,
                 const struct str *label_values, size_t count)
{
    struct buf labels = {0};
    for (size_t i = 0; label_names && label_names[i]; i++)
        gauge_label(&labels, label_names[i], label_values[i]);
    gauge_sample(out, name, buf_view(&labels), amount_of((int64_t)count), AS_IS);
    buf_free(&labels);
}

void gauge_single(struct buf *out, const char *name, const char *help, size_t value)
{
    gauge_heading(out, name, help);
    gauge_count(out, name, NULL, NULL, value);
}
