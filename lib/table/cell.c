#include "table/cell.h"

#include "account/portion.h"
#include "table/load.h"

struct cell cell_text(struct str text, enum style style)
{
    return (struct cell){.text = text, .style = style};
}

struct cell cell_amount(struct amount value)
{
    return (struct cell){.value = value};
}

struct cell cell_gpus(struct amount portion)
{
    return cell_amount(portion_thousandths(portion));
}

struct cell cell_sum(struct sum portions)
{
    struct cell cell = cell_gpus(sum_amount(portions));
    cell.is_lower_bound = portions.has_gaps;
    return cell;
}

struct cell cell_age(int64_t now, int64_t created_at)
{
    struct amount age = amount_sub(amount_of(now), amount_of(created_at));
    return cell_amount(created_at ? amount_max(age, amount_of(0)) : AMOUNT_UNKNOWN);
}

struct cell cell_load(struct amount allocated, struct amount total)
{
    enum style style = load_style(allocated, total);
    return (struct cell){
        .value = allocated,
        .total = total,
        .style = style == STYLE_GOOD ? STYLE_PLAIN : style,
    };
}

struct cell cell_free(struct amount mib)
{
    return (struct cell){
        .value = mib,
        .style = mib.value < 0 ? STYLE_BAD
                 : mib.value   ? STYLE_PLAIN
                               : STYLE_CAUTION,
    };
}

struct cell cell_faults(struct amount count)
{
    return (struct cell){.value = count, .style = count.value ? STYLE_BAD : STYLE_PLAIN};
}

struct cell cell_if_open(const struct gpu_node *node, const struct gpu *gpu, struct cell cell)
{
    bool is_closed =
        node_style(node) != STYLE_PLAIN || (gpu && (gpu->health == HEALTH_BAD || gpu->is_cordoned));
    cell.is_withheld = is_closed && amount_or(cell.whole_cards, cell.value).value > 0;
    cell.style = cell.is_withheld ? STYLE_FAINT : cell.style;
    return cell;
}

bool cell_is_known(enum cell_kind kind, const struct cell *cell)
{
    return kind == CELL_TEXT ? cell->text.len > 0 : cell->value.known || cell->whole_cards.known;
}
