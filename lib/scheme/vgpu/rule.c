#include "scheme/vgpu/rule.h"

#include "scheme/cards.h"
#include "scheme/rule_parts.h"
#include "text/timestamp.h"

#include <inttypes.h>

/* Both schedulers' default. */
#define LOCK_SECONDS 300

str_list vgpu_split(struct arena *arena, struct str text)
{
    str_list items = {0};
    for (struct str item; text.len && items.len < LEDGER_MAX_GPUS;) {
        str_cut(text, ',', &item, &text);
        if (str_trim(item).len)
            VEC_PUSH(arena, &items, str_trim(item));
    }
    return items;
}

static str_list read_list(struct arena *arena, const struct pod *pod, const char *key,
                          bool is_tidied)
{
    const struct str *text = pairs_find(pod->meta.annotations, str_from(key));
    if (!text)
        return (str_list){0};
    str_list items = is_tidied ? vgpu_split(arena, *text) : str_split(arena, *text, ',');
    items.len = MIN(items.len, LEDGER_MAX_GPUS);
    return items;
}

struct vgpu_selector vgpu_selector_of(struct arena *arena, const struct pod *pod,
                                      const char *use_key, const char *avoid_key, bool is_tidied)
{
    return (struct vgpu_selector){read_list(arena, pod, use_key, is_tidied),
                                  read_list(arena, pod, avoid_key, is_tidied)};
}

bool vgpu_takes_several(const struct vgpu_demand *demand)
{
    return demand->asks.len > 1 || (demand->asks.len && demand->asks.items[0].count > 1);
}

void vgpu_describe(struct demand *demand, const struct vgpu_demand *own, struct amount mib_per_unit)
{
    FOR_EACH (const struct vgpu_ask, ask, own->asks) {
        struct amount mib =
            ask->memory ? mib_of_units(amount_of(ask->memory), mib_per_unit) : AMOUNT_UNKNOWN;
        if ((ask->memory && !mib.known) || MAX(ask->count, ask->percentage) > LEDGER_MAX_AMOUNT) {
            demand->text = demand->brief = STR("");
            return;
        }
        describe_share(demand, (struct wanted_share){mib, ask->percentage, ask->cores, ask->count});
    }
}

/* In "0/3 nodes are available: 1 Insufficient cpu, 2 Insufficient nvidia.com/gpumem." */
static bool says_insufficient(struct str message, struct str resource)
{
    for (struct str before = {0}; message.len;) {
        struct str word = str_take_word(&message);
        while (word.len && ascii_is_one_of(word.ptr[word.len - 1], ",.;"))
            word.len--;
        if (str_is(before, "Insufficient") && str_equal(word, resource))
            return true;
        before = word;
    }
    return false;
}

void vgpu_heed_scheduler(struct demand *demand, const struct vgpu_resources *resources)
{
    struct arena *arena = demand->handle->arena;
    const struct condition *condition =
        condition_find(pod_progress(demand->pod)->conditions, "PodScheduled");
    if (!condition || !str_is(condition->status, "False") || demand->is_manifest ||
        !demand->handle->is_for_placement)
        return;
    const struct str names[] = {resources->count, resources->memory, resources->percentage,
                                resources->cores};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].len == 0 || !says_insufficient(condition->message, names[i]))
            continue;
        VEC_PUSH(arena, &demand->counted, names[i]);
        demand->likeness = str_format(arena, "%.*s %zu", STR_ARG(demand->likeness), i);
    }
}

struct str vgpu_wrong_unit(struct arena *arena, const struct pod *pod, const struct gpu_node *node,
                           const struct vgpu_resources *resources, struct amount mib_per_unit)
{
    struct str mistake = {0};
    FOR_EACH (const struct container, container, pod->containers) {
        struct vgpu_request request = vgpu_request_of(container, resources);
        if (request.percentage.value > VGPU_ALL)
            return str_format(arena, "gives %.*s as %" PRId64 ", where it counts percent of a GPU",
                              STR_ARG(resources->percentage), request.percentage.value);
        if (mib_per_unit.known && mistake.len == 0)
            mistake =
                unit_mistake(arena, node, resources->memory, request.memory, mib_per_unit.value);
    }
    return mistake;
}

struct draft vgpu_draft(struct arena *arena, const struct gpu_request *wanted,
                        const struct vgpu_resources *resources, struct amount mib_per_unit)
{
    if (wanted->mib.known && !mib_per_unit.known)
        return (struct draft){STR("the unit of its GPU memory is not known"), .is_unknown = true};
    struct draft draft = {0};
    draft_number(arena, &draft.limits, resources->count, wanted->gpus);
    if (wanted->mib.known)
        draft_memory(arena, &draft, resources->memory, wanted->mib.value, mib_per_unit.value);
    else if (resources->percentage.len)
        draft_number(arena, &draft.limits, resources->percentage, VGPU_ALL);
    if (wanted->cores.value)
        draft_number(arena, &draft.limits, resources->cores, wanted->cores.value);
    return draft;
}

static bool is_gone(const struct scheme_handle *handle, struct str key)
{
    return snapshot_list(handle->snapshot, POD_LIST).state == LIST_READ &&
           !map_get(&handle->snapshot->objects[KIND_POD], key);
}

struct node_lock vgpu_lock(const struct scheme_handle *handle, const struct gpu_node *node,
                           const char *const *keys)
{
    struct arena *arena = handle->arena;
    struct pair lock = node->node ? vgpu_annotation(&node->node->meta, keys) : (struct pair){0};
    if (lock.value.len == 0)
        return (struct node_lock){0};

    struct str time, owner, namespace, name;
    int64_t since;
    str_cut(lock.value, ',', &time, &owner);
    if (!timestamp_parse(time, &since))
        return (struct node_lock){
            .text =
                str_format(arena, "locked by %.*s, whose time is unreadable", STR_ARG(lock.key))};

    bool is_fresh = node->now - since <= LOCK_SECONDS;
    const char *start = timestamp_format(arena, since).ptr;
    if (!str_cut(owner, ',', &namespace, &name))
        return (struct node_lock){str_format(arena, "locked since %s", start), is_fresh};
    struct str key = pod_key(arena, namespace, name);
    return (struct node_lock){str_format(arena, "locked for %.*s since %s", STR_ARG(key), start),
                              is_fresh && !is_gone(handle, key)};
}
