#include "table/getters.h"

#include "account/access.h"
#include "account/portion.h"
#include "judge/judgement.h"
#include "table/load.h"
#include "usage/join.h"

struct cell get_node_name(const struct row *row)
{
    return cell_text(row->node ? row->node->name : STR(""), STYLE_PLAIN);
}

struct cell get_scheme(const struct row *row)
{
    return cell_text(str_from(row->node ? row->node->scheme : NULL), STYLE_PLAIN);
}

struct cell get_model(const struct row *row)
{
    if (!row->node)
        return (struct cell){0};
    return cell_text(row->gpu || row->pod ? holding_model(row->node, row->gpu, row->pod)
                                          : gpu_node_model(row->node),
                     STYLE_PLAIN);
}

static bool has_withdrawn_slots(const struct gpu_node *node)
{
    FOR_EACH (const struct slot_pool, pool, node->pools)
        if (amount_exceeds(pool->total, pool->offered))
            return true;
    return false;
}

struct cell get_node_status(const struct row *row)
{
    static const char *const names[] = {
        [ACCESS_OPEN] = "Ready",         [ACCESS_TAINTED] = "Tainted",
        [ACCESS_FAILING] = "Failing",    [ACCESS_LEAVING] = "Leaving",
        [ACCESS_CORDONED] = "Cordoned",  [ACCESS_GPUS_DOWN] = "GPUsDown",
        [ACCESS_NOT_READY] = "NotReady", [ACCESS_UNKNOWN] = NULL,
    };
    const struct gpu_node *node = row->node;
    if (!node)
        return (struct cell){0};
    enum access access = gpu_node_access(node);
    if (access <= ACCESS_TAINTED && (node->unhealthy_count.value || has_withdrawn_slots(node)))
        return cell_text(STR("Degraded"), STYLE_BAD);
    return cell_text(str_from(names[access]), node_style(node));
}

struct cell get_gpu_index(const struct row *row)
{
    bool is_known = row->gpu && gpu_node_has_indices(row->node);
    return cell_amount(is_known ? amount_of(row->gpu->index) : AMOUNT_UNKNOWN);
}

struct cell get_uuid(const struct row *row)
{
    return cell_text(row->gpu ? row->gpu->uuid : STR(""), STYLE_PLAIN);
}

struct cell get_pod_namespace(const struct row *row)
{
    return cell_text(row->pod->meta.namespace, STYLE_PLAIN);
}

struct cell get_pod_name(const struct row *row)
{
    return cell_text(row->pod->meta.name, STYLE_PLAIN);
}

static struct use use_in(const struct row *row)
{
    if (row->pod)
        return row->share ? usage_of_share(row->share) : (struct use){0};
    return row->gpu ? *gpu_use(row->gpu) : row->node->used;
}

struct cell get_used(const struct row *row)
{
    bool is_overused =
        row->share ? share_is_overused(row->share) : row->gpu && gpu_is_overused(row->gpu);
    return (struct cell){.value = use_in(row).mib, .style = is_overused ? STYLE_BAD : STYLE_PLAIN};
}

struct cell get_utilisation(const struct row *row)
{
    return cell_amount(use_in(row).busy_percent);
}

static struct cell get_label(const struct row *row)
{
    struct str key = str_from(row->column->help);
    if (row->judgement)
        return cell_text(job_marking(row->judgement->job, key.ptr), STYLE_PLAIN);
    const struct meta *object = row->pod ? &row->pod->meta : (const struct meta *)row->node->node;
    return cell_text(object ? pairs_get(object->labels, key) : STR(""), STYLE_PLAIN);
}

static bool is_in_keys(char c)
{
    return ascii_is_alphanumeric(c) || ascii_is_one_of(c, "-_./");
}

/* As in kubectl: the key without its prefix, in capitals. */
static const char *header_of(struct arena *arena, struct str key)
{
    struct str name;
    if (!str_cut_last(key, '/', NULL, &name))
        name = key;
    char *header = arena_alloc(arena, name.len + 1);
    for (size_t i = 0; i < name.len; i++)
        header[i] = ascii_upper(name.ptr[i]);
    return header;
}

bool label_columns_parse(struct arena *arena, str_list texts, column_list *columns, struct err *err)
{
    VEC(struct column) parsed = {0};
    str_list keys = str_split_each(arena, texts, ',');
    FOR_EACH (const struct str, typed, keys) {
        struct str rest = str_trim(*typed), key = str_take_while(&rest, is_in_keys);
        if (rest.len || !key.len || !ascii_is_alphanumeric(key.ptr[key.len - 1])) {
            err_record(err, ERR_USAGE, "-L takes the key of a label, not \"%.*s\"",
                       STR_ARG(*typed));
            return str_has_any_of(rest, "=") && err_hint(err, "-l selects by a label's value");
        }
        VEC_PUSH(arena, &parsed,
                 (struct column){header_of(arena, key), CELL_TEXT, IN_ALL, get_label,
                                 str_copy(arena, key).ptr});
    }
    *columns = (column_list){parsed.items, parsed.len};
    return true;
}
