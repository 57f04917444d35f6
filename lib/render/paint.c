#include "render/paint.h"

#include "table/load.h"
#include "text/terminal.h"

#include <inttypes.h>

#define METER_CELLS 10
#define SLOT_METER_CELLS 8
#define LEVELS 8

struct glyphs {
    const char *idle, *levels[LEVELS];      /* of one card, in one cell */
    const char *filled, *unused, *unfilled; /* of a bar */
};

static const struct glyphs *glyphs(void)
{
    static const struct glyphs utf8 = {
        "·", {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"}, "■", "□", "·"};
    static const struct glyphs ascii = {
        ".", {"1", "2", "3", "4", "5", "6", "7", "#"}, "#", "=", "."};
    return term_is_utf8() ? &utf8 : &ascii;
}

static const struct span overfull = {STR_INIT("!"), STYLE_BAD};
static const struct span unhealthy = {STR_INIT("x"), STYLE_BAD};
static const struct span unknown_card = {STR_INIT("?"), STYLE_FAINT};
static const struct span unknown = {STR_INIT("-"), STYLE_FAINT};

struct painter {
    struct arena *arena;
    span_list spans;
};

static void add(struct painter *painter, struct span span)
{
    VEC_PUSH(painter->arena, &painter->spans, span);
}

static void add_text(struct painter *painter, const char *text, enum style style)
{
    add(painter, (struct span){str_from(text), style});
}

/* Where use is known, the solid part is what is used, and the hollow part is only allocated. */
static void add_bar(struct painter *painter, const struct cell *bar, size_t cells)
{
    struct amount value = bar->value, total = bar->total;
    if (!value.known || !total.known) {
        add(painter, unknown);
        return;
    }
    size_t filled = load_cells(value.value, total.value, cells);
    size_t used = load_cells(amount_or(bar->used, value).value, total.value, cells);
    for (size_t i = 0; i < cells; i++) {
        if (i == cells - 1 && amount_exceeds(value, total))
            add(painter, overfull);
        else if (i < filled)
            add_text(painter, i < used ? glyphs()->filled : glyphs()->unused, bar->style);
        else if (i < used)
            add_text(painter, "+", STYLE_CAUTION);
        else
            add_text(painter, glyphs()->unfilled, STYLE_FAINT);
    }
}

static struct span card_mark(const struct gpu_node *node, const struct gpu *gpu)
{
    struct load load = gpu_load(gpu);
    struct amount allocated = load_if_sure(node, load.allocated), total = load.total;
    if (gpu->health == HEALTH_BAD)
        return unhealthy;
    if (!allocated.known || !total.known)
        return unknown_card;
    if (amount_exceeds(allocated, total))
        return overfull;
    size_t level = load_cells(allocated.value, total.value, LEVELS);
    return level ? (struct span){str_from(glyphs()->levels[level - 1]), gpu_style(gpu)}
                 : (struct span){str_from(glyphs()->idle), STYLE_FAINT};
}

static struct str count_ratio(struct arena *arena, struct amount value, struct amount total)
{
    return str_format(arena, "%s/%s", format_amount(arena, value).ptr,
                      format_amount(arena, total).ptr);
}

static void add_cards(struct painter *painter, const struct gpu_node *node)
{
    const struct slot_pool *measure = gpu_node_fullest_measure(node);
    struct amount taken = load_if_sure(node, measure ? measure->allocated : node->allocated.slots);
    struct amount total = measure ? measure->total : node->total.slots;
    if (node->tracked.per_card) {
        FOR_EACH (const struct gpu, gpu, node->gpus)
            add(painter, card_mark(node, gpu));
    } else if (taken.known) {
        struct cell bar = cell_load(taken, total);
        add_bar(painter, &bar, SLOT_METER_CELLS);
        add_text(painter, " ", STYLE_PLAIN);
        add(painter, (struct span){count_ratio(painter->arena, taken, total), STYLE_PLAIN});
    }
}

static const char *memory(struct arena *arena, struct amount mib, enum memory_unit unit)
{
    const char *suffix = !mib.known ? "" : unit == UNIT_MIB ? "Mi" : "Gi";
    return str_format(arena, "%s%s", format_memory(arena, mib, unit).ptr, suffix).ptr;
}

static struct str share_text(struct arena *arena, struct measures held, enum memory_unit unit)
{
    if (!held.mib.known && held.cores.value)
        return str_format(arena, "%" PRId64 "%%", held.cores.value);
    if (!held.mib.known)
        return held.slots.known ? format_count(arena, (size_t)held.slots.value, "slot") : STR("");
    if (held.cores.value == 0)
        return str_from(memory(arena, held.mib, unit));
    return str_format(arena, "%s %" PRId64 "%%", memory(arena, held.mib, unit), held.cores.value);
}

/* Empty if the cell has nothing to say. */
static struct str text_of(struct arena *arena, enum cell_kind kind, const struct cell *cell,
                          enum memory_unit unit)
{
    if (cell->whole_cards.known && unit == UNIT_AUTOMATIC)
        return format_count(arena, (size_t)cell->whole_cards.value, "GPU");
    if (kind == CELL_SHARE)
        return cell->share ? share_text(arena, cell->share->held, unit) : cell->text;
    if (!cell->value.known && !(kind == CELL_MEMORY_RATIO && cell->total.known))
        return cell->text;

    switch (kind) {
    case CELL_THOUSANDTHS:
        return format_thousandths(arena, cell->value);
    case CELL_GPUS:
        return format_cards(arena, cell->value);
    case CELL_DECIMAL:
        return format_hundredths(arena, cell->value.value);
    case CELL_PERCENT:
        return str_format(arena, "%" PRId64 "%%", cell->value.value);
    case CELL_MEMORY:
        return str_from(memory(arena, cell->value, unit));
    case CELL_AGE:
        return format_age(arena, cell->value.value);
    case CELL_COUNT_RATIO:
        return count_ratio(arena, cell->value, cell->total);
    case CELL_MEMORY_RATIO:
        return str_format(arena, "%s/%s",
                          cell->total.known ? format_memory(arena, cell->value, unit).ptr
                                            : memory(arena, cell->value, unit),
                          memory(arena, cell->total, unit));
    default:
        return format_amount(arena, cell->value);
    }
}

span_list paint_cell(struct arena *arena, enum cell_kind kind, const struct cell *cell,
                     enum memory_unit unit)
{
    struct painter painter = {.arena = arena};
    if (kind == CELL_METER) {
        add_bar(&painter, cell, METER_CELLS);
    } else if (kind == CELL_CARDS) {
        add_cards(&painter, cell->node);
    } else {
        struct str text = text_of(arena, kind, cell, unit);
        if (cell->is_lower_bound && cell->value.known)
            text = str_format(arena, "%.*s+", STR_ARG(text));
        if (cell->is_withheld && unit == UNIT_AUTOMATIC)
            text = str_format(arena, "(%.*s)", STR_ARG(text));
        if (text.len)
            add(&painter, (struct span){text, cell->style});
    }
    if (painter.spans.len == 0)
        add(&painter, unknown);
    return painter.spans;
}

span_list paint_legend(struct arena *arena)
{
    struct painter painter = {.arena = arena};
    add_text(&painter, "Cards: ", STYLE_FAINT);
    add_text(&painter, glyphs()->idle, STYLE_FAINT);
    add_text(&painter, " idle  ", STYLE_FAINT);
    for (size_t level = 1; level < LEVELS - 1; level += 2)
        add_text(&painter, glyphs()->levels[level], STYLE_GOOD);
    add_text(&painter, " in part  ", STYLE_FAINT);
    add_text(&painter, glyphs()->levels[LEVELS - 1], STYLE_CAUTION);
    add_text(&painter, " full  ", STYLE_FAINT);
    add(&painter, overfull);
    add_text(&painter, " overfull  ", STYLE_FAINT);
    add(&painter, unhealthy);
    add_text(&painter, " unhealthy  ", STYLE_FAINT);
    add_text(&painter, glyphs()->filled, STYLE_GOOD);
    add_text(&painter, " taken", STYLE_FAINT);
    return painter.spans;
}

bool paint_aligns_right(enum cell_kind kind)
{
    return kind != CELL_TEXT && kind != CELL_SHARE && kind != CELL_METER && kind != CELL_CARDS;
}
