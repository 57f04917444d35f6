#include "scheme/cards.h"

#include "base/buf.h"
#include "model/quantity.h"

#include <inttypes.h>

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

static bool strip_word(struct str *text, struct str word)
{
    if (text->len <= word.len || !str_equal_ignoring_case(str_slice(*text, 0, word.len), word))
        return false;
    *text = str_after(*text, word.len);
    return true;
}

/* Labels cannot hold blanks, so dashes stand for them, and providers write theirs in lower case. */
static struct str respell(struct arena *arena, struct str text)
{
    bool is_lower_case = !str_has_any_of(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    struct buf out = {0};
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == ' ' || c == '_')
            c = '-';
        else if (is_lower_case)
            c = ascii_upper(c);
        buf_add_char(&out, c);
    }
    return buf_finish(&out, arena);
}

struct str model_name(struct arena *arena, struct str reported)
{
    struct str name = respell(arena, str_trim(reported));
    while (strip_word(&name, STR("NVIDIA-")) || strip_word(&name, STR("AMD-")))
        continue;
    return strip_word(&name, STR("Tesla-")) ? str_format(arena, "Tesla-%.*s", STR_ARG(name)) : name;
}

struct gpu *card_of_index(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct pod *pod, int64_t index)
{
    struct gpu *gpu = ledger_find_gpu(node, index);
    if (!gpu)
        ledger_notice(handle->ledger, NOTICE_UNKNOWN_GPU, node, pod,
                      "it names GPU %" PRId64 ", which the node lacks, and counts as unplaced",
                      index);
    return gpu;
}

struct gpu *card_named_by(const struct scheme_handle *handle, struct gpu_node *node,
                          const struct pod *pod, struct gpu named)
{
    if (!node->gpu_count.known && named.index >= 0 && named.index < LEDGER_MAX_GPUS &&
        !ledger_find_gpu(node, named.index))
        return ledger_add_gpu(handle->scratch, node, named);
    return card_of_index(handle, node, pod, named.index);
}

struct amount plausible_card_count(const struct scheme_handle *handle, const struct gpu_node *node,
                                   const char *resource, struct amount count)
{
    if (count.value > 0 && count.value <= LEDGER_MAX_GPUS)
        return count;
    ledger_notice(handle->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                  "%s is missing, or not from 1 to %d, so only cards that hold a pod are shown",
                  resource, LEDGER_MAX_GPUS);
    return AMOUNT_UNKNOWN;
}

static bool asks_for_any(pair_list resources, const char *const *patterns)
{
    FOR_EACH (const struct pair, resource, resources)
        if (str_matches_any(resource->key, patterns) && quantity_parse(resource->value).value > 0)
            return true;
    return false;
}

void add_containers_asking(struct arena *arena, str_list *names, container_list containers,
                           const char *const *patterns)
{
    FOR_EACH (const struct container, container, containers)
        if (asks_for_any(container->limits, patterns) ||
            asks_for_any(container->requests, patterns))
            VEC_PUSH(arena, names, container->name);
}

str_list containers_asking(struct arena *arena, const struct pod *pod, const char *const *patterns)
{
    str_list names = {0};
    add_containers_asking(arena, &names, pod->init_containers, patterns);
    add_containers_asking(arena, &names, pod->containers, patterns);
    return names;
}
