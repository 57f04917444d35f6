#include "scheme/vgpu/allocation.h"

#include "model/ledger.h"

typedef VEC(const struct container *) container_pointers;

bool vgpu_has_entries(struct str text)
{
    return str_has_any_of(text, ",");
}

static bool take_number(struct str *fields, struct amount *number)
{
    struct str field;
    str_cut(*fields, ',', &field, fields);
    *number = amount_parse(field);
    return number->known && number->value >= 0 && number->value <= INT32_MAX;
}

static size_t count_segments(vgpu_entry_list entries)
{
    return entries.len ? entries.items[entries.len - 1].segment + 1 : 0;
}

static bool parse_segment(struct arena *arena, struct str text, size_t position,
                          vgpu_entry_list *entries)
{
    size_t segment = count_segments(*entries);
    while (text.len) {
        struct vgpu_entry entry = {
            .held.slots = amount_of(1), .segment = segment, .position = position};
        struct str piece, id, fields;
        str_cut(text, ':', &piece, &text);
        if (!str_cut(piece, ',', &id, &fields))
            continue;
        str_cut(fields, ',', NULL, &fields);
        if (!take_number(&fields, &entry.held.mib) || !take_number(&fields, &entry.held.cores) ||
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
    for (size_t position = 0; text.len; position++) {
        struct str segment;
        str_cut(text, ';', &segment, &text);
        if (!parse_segment(arena, segment, position, entries))
            return false;
    }
    return true;
}

static void add_requesters(struct arena *arena, container_pointers *requesters,
                           container_list containers, const struct vgpu_resources *resources)
{
    FOR_EACH (const struct container, container, containers)
        if (vgpu_request_of(container, resources).wants_card)
            VEC_PUSH(arena, requesters, container);
}

static bool has_initialised(const struct pod *pod)
{
    FOR_EACH (const struct container_status, status, pod->init_statuses)
        if (!status->has_terminated || status->exit_code != 0)
            return false;
    return pod->init_statuses.len;
}

/* Releases differ in which containers get an empty segment, and in whether init containers get any,
 * and a pod does not record its release. So only the order and the number of segments count. */
void vgpu_allocation_attribute(struct arena *arena, vgpu_entry_list *entries, const struct pod *pod,
                               const struct vgpu_resources *resources, bool sums_init_containers)
{
    container_pointers requesters = {0};
    add_requesters(arena, &requesters, pod->init_containers, resources);
    size_t init_count = requesters.len;
    add_requesters(arena, &requesters, pod->containers, resources);

    size_t segments = count_segments(*entries);
    if (!requesters.items ||
        (segments != requesters.len && segments != requesters.len - init_count))
        return;
    FOR_EACH (struct vgpu_entry, entry, *entries) {
        size_t requester = requesters.len - segments + entry->segment;
        entry->container = requesters.items[requester];
        entry->is_transient = requester < init_count && !sums_init_containers;
    }
    if (has_initialised(pod))
        VEC_KEEP(struct vgpu_entry, entry, entries, !entry->is_transient);
}

static struct vgpu_holding *holding_of(struct arena *arena, vgpu_holding_list *holdings,
                                       struct str card_id)
{
    FOR_EACH (struct vgpu_holding, holding, *holdings)
        if (str_equal(holding->card_id, card_id))
            return holding;
    return VEC_PUSH(arena, holdings, (struct vgpu_holding){card_id, .held = measures_none()});
}

vgpu_holding_list vgpu_allocation_holdings(struct arena *arena, vgpu_entry_list entries)
{
    vgpu_holding_list holdings = {0};
    FOR_EACH (const struct vgpu_entry, entry, entries) {
        struct vgpu_holding *holding = holding_of(arena, &holdings, entry->card_id);
        if (!entry->is_transient)
            holding->held = measures_add(holding->held, entry->held);
        if (entry->container)
            VEC_PUSH(arena, &holding->containers, entry->container->name);
    }
    FOR_EACH (const struct vgpu_entry, entry, entries) {
        if (!entry->is_transient)
            continue;
        struct vgpu_holding *holding = holding_of(arena, &holdings, entry->card_id);
        holding->held = measures_combine(holding->held, entry->held, amount_max);
    }
    return holdings;
}

vgpu_holding_list vgpu_allocation_booked(struct arena *arena, vgpu_entry_list entries,
                                         const struct pod *pod, bool frees_init)
{
    vgpu_entry_list booked = {0};
    FOR_EACH (const struct vgpu_entry, entry, entries) {
        bool is_transient = frees_init && entry->position < pod->init_containers.len;
        if (!is_transient || !has_initialised(pod))
            VEC_PUSH(arena, &booked, *entry)->is_transient = is_transient;
    }
    return vgpu_allocation_holdings(arena, booked);
}
