#include "scheme/vgpu_allocation.h"

#include "model/ledger.h"

typedef VEC(const struct container *) asker_list;

static bool take_number(struct str *fields, int64_t *out)
{
    struct str field;
    str_cut(*fields, ',', &field, fields);
    return str_to_int(field, out) && *out >= 0 && *out <= INT32_MAX;
}

static bool parse_segment(struct arena *arena, struct str text, vgpu_entry_list *entries)
{
    size_t segment = entries->len ? entries->items[entries->len - 1].segment + 1 : 0;
    while (text.len) {
        struct vgpu_entry entry = {.segment = segment};
        struct str piece, id, fields;
        str_cut(text, ':', &piece, &text);
        if (!str_cut(piece, ',', &id, &fields))
            continue;
        str_cut(fields, ',', NULL, &fields);
        if (!take_number(&fields, &entry.memory) || !take_number(&fields, &entry.cores) ||
            entries->len == LEDGER_MAX_GPUS)
            return false;
        str_cut(id, '[', &entry.card_id, &entry.mig_instance);
        str_strip_suffix(&entry.mig_instance, STR("]"));
        /* Up to v2.5, a container with no card got an entry with no id. */
        if (entry.card_id.len)
            VEC_PUSH(arena, entries, entry);
    }
    return true;
}

bool vgpu_allocation_parse(struct arena *arena, struct str text, vgpu_entry_list *entries)
{
    while (text.len) {
        struct str segment;
        str_cut(text, ';', &segment, &text);
        if (!parse_segment(arena, segment, entries))
            return false;
    }
    return true;
}

static void add_askers(struct arena *arena, asker_list *askers, container_list containers,
                       const struct vgpu_resources *resources)
{
    FOR_EACH (const struct container, container, containers)
        if (vgpu_request_of(container, resources).wants_card)
            VEC_PUSH(arena, askers, container);
}

/* Releases differ in which containers get an empty segment, and in whether init containers get any,
 * and a pod does not record its release. So only the order and the number of segments count. */
void vgpu_allocation_pair(struct arena *arena, vgpu_entry_list entries, const struct pod *pod,
                          const struct vgpu_resources *resources)
{
    asker_list askers = {0};
    add_askers(arena, &askers, pod->init_containers, resources);
    size_t init_count = askers.len;
    add_askers(arena, &askers, pod->containers, resources);

    size_t segments = entries.len ? entries.items[entries.len - 1].segment + 1 : 0;
    if (!askers.items || (segments != askers.len && segments != askers.len - init_count))
        return;
    FOR_EACH (struct vgpu_entry, entry, entries) {
        size_t asker = askers.len - segments + entry->segment;
        entry->container = askers.items[asker];
        entry->is_init = asker < init_count;
    }
}
