#include "tui/meter.h"

struct meter meter_of_gpu(const struct gpu_node *node, const struct gpu *gpu)
{
    struct load load = gpu_load(gpu);
    return (struct meter){
        .shares = gpu->shares,
        .measure = load.measure,
        .is_unhealthy = gpu->health == HEALTH_BAD,
        .may_hold_more = node->may_hold_more,
        .allocated = load.allocated,
        .total = load.total,
        .used = gpu_used_load(gpu),
    };
}

struct meter meter_of_node(struct arena *arena, const struct gpu_node *node)
{
    return meter_of_gpu(node, &(struct gpu){.shares = node_holders(arena, node),
                                            .total = node->total,
                                            .allocated = node->allocated});
}

/* The colour follows the name, so that it stays as other pods come and go, unless it would be that
 * of the share before. */
static enum ink ink_after(enum ink previous, const struct share *share)
{
    struct str name = share->pod->meta.name;
    unsigned sum = 0;
    for (size_t i = 0; i < name.len; i++)
        sum += (unsigned char)name.ptr[i];
    enum ink ink = INK_SHARE + sum % SHARE_INKS;
    return ink == previous ? INK_SHARE + (sum + 1) % SHARE_INKS : ink;
}

static struct str solid(void)
{
    return glyph_or("▆", "#");
}

static struct str hollow(void)
{
    return glyph_or("▒", "-");
}

static struct str texture(const struct strip *strip, size_t position)
{
    return strip->canvas->has_color || position % 2 == 0 ? solid() : glyph_or("▃", "=");
}

void meter_put_swatch(struct strip *strip, share_list shares, const struct share *share)
{
    size_t position = (size_t)(share - shares.items);
    enum ink ink = INK_PLAIN;
    for (size_t i = 0; i <= position; i++)
        ink = ink_after(ink, &shares.items[i]);
    strip_repeat(strip, texture(strip, position), 1, ink);
}

static int64_t size_of(const struct meter *meter, const struct share *share)
{
    return measured(share->counted, meter->measure).value;
}

static bool shows_use_of(const struct meter *meter, const struct share *share)
{
    return meter->measure == MEASURE_MEMORY && share_use(share)->unused_mib.known;
}

/* The card's own figure cannot be drawn over the shares: it would blame the last of them. */
static bool shows_use_as_whole(const struct meter *meter)
{
    FOR_EACH (const struct share, share, meter->shares)
        if (!shows_use_of(meter, share))
            return meter->used.known;
    return false;
}

/* Each share gets a cell while the filled part has one to spare. */
static void draw_shares(struct strip *filled, const struct meter *meter, size_t cells)
{
    size_t start = filled->x, to_come = 0;
    FOR_EACH (const struct share, share, meter->shares)
        to_come += size_of(meter, share) > 0;

    int64_t sum = 0, scale = MAX(meter->total.value, meter->allocated.value);
    enum ink ink = INK_PLAIN;
    for (size_t i = 0; i < meter->shares.len; i++) {
        const struct share *share = &meter->shares.items[i];
        ink = ink_after(ink, share);
        if (size_of(meter, share) <= 0)
            continue;
        sum += size_of(meter, share);
        to_come--;
        size_t end = MIN(start + load_cells(sum, scale, cells) + to_come, filled->end);
        size_t count = end > filled->x + to_come ? end - filled->x - to_come : 1;
        size_t used = shows_use_of(meter, share)
                          ? load_cells(share_use(share)->mib.value, size_of(meter, share), count)
                          : count;
        strip_repeat(filled, texture(filled, i), used, ink);
        strip_repeat(filled, hollow(), count - used, ink);
    }
}

static void draw_bar(struct strip strip, const struct meter *meter, struct str rest, enum ink ink)
{
    size_t cells = strip_room(&strip);
    if (!meter->allocated.known || !meter->total.known) {
        strip_repeat(&strip, meter->is_unhealthy ? STR("x") : STR("?"), cells,
                     meter->is_unhealthy ? INK_BAD : INK_FAINT);
        return;
    }
    if (amount_exceeds(meter->allocated, meter->total) || meter->is_unhealthy) {
        struct strip last = strip_take_last(&strip, 1);
        strip_put(&last, meter->is_unhealthy ? STR("x") : STR("!"), INK_BAD);
    }
    size_t allocated = load_cells(meter->allocated.value, meter->total.value, cells);
    size_t used = load_cells(meter->used.value, meter->total.value, cells);
    struct strip filled = strip_take(&strip, allocated);
    if (shows_use_as_whole(meter)) {
        strip_repeat(&filled, solid(), used, INK_PLAIN);
        strip_repeat(&filled, hollow(), cells, INK_PLAIN);
    } else {
        draw_shares(&filled, meter, cells);
        strip_repeat(&filled, rest, cells, ink);
    }
    strip_repeat(&strip, STR("+"), used - MIN(used, allocated), INK_BAD);
    if (meter->is_unhealthy)
        strip_repeat(&strip, STR("x"), cells, INK_BAD);
    else
        strip_repeat(&strip, meter->may_hold_more ? STR("?") : glyph_or("▁", "."), cells,
                     INK_FAINT);
}

void meter_draw(struct strip strip, const struct meter *meter)
{
    bool can_be_grey = strip.canvas->has_color;
    draw_bar(strip, meter, glyph_or(can_be_grey ? "▆" : "░", ":"), INK_FAINT);
}

void meter_draw_plain(struct strip strip, const struct meter *meter, enum ink ink)
{
    draw_bar(strip, meter, solid(), ink);
}
