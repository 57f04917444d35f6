#include "scheme/vgpu/account.h"

#include "codec/json.h"
#include "scheme/cards.h"
#include "scheme/notices.h"
#include "scheme/vgpu/allocation.h"
#include "scheme/vgpu/register.h"

#include <inttypes.h>

/* The work on one node. */
struct accounting {
    const struct scheme_handle *handle;
    const struct vgpu_settings *settings;
    struct gpu_node *node;
    struct vgpu_node *own;
    struct arena pod_scratch;
    int64_t next_index;
    bool has_unlisted_cards, has_placements;
};

static struct amount in_mib(const struct accounting *work, struct amount units)
{
    return work->node->tracked.memory ? mib_of_units(units, work->settings->mib_per_unit)
                                      : AMOUNT_UNKNOWN;
}

static struct amount in_percent(const struct vgpu_kind *kind, struct amount cores,
                                struct amount all_cores)
{
    if (kind->core_unit == VGPU_CORES_NATIVE)
        return amount_percent(cores, all_cores);
    return kind->core_unit == VGPU_CORES_PERCENT ? cores : AMOUNT_UNKNOWN;
}

static struct gpu *add_card(struct accounting *work, struct gpu gpu, struct vgpu_card card)
{
    struct vgpu_card *own = ARENA_NEW(work->handle->arena, struct vgpu_card);
    *own = card;
    work->has_placements |= card.uncut.placements.len > 0;
    own->position = work->node->gpus.len;
    gpu.own = own;
    gpu.uuid = str_copy(work->handle->arena, gpu.uuid);
    work->next_index = MAX(work->next_index, gpu.index + 1);
    return ledger_add_gpu(work->handle->scratch, work->node, gpu);
}

static struct vgpu_card *card_of(const struct gpu *gpu)
{
    return (struct vgpu_card *)gpu->own;
}

/* Pods are charged one after another. */
static struct mig_layout *cut_for(const struct accounting *work, const struct gpu *gpu,
                                  const struct pod *pod)
{
    struct vgpu_card *card = card_of(gpu);
    if (card->cuts.len == 0 || card->cuts.items[card->cuts.len - 1].pod != pod)
        VEC_PUSH(work->handle->arena, &card->cuts, (struct vgpu_cut){pod, card->uncut});
    return &card->cuts.items[card->cuts.len - 1].layout;
}

static void notice_unlisted(const struct accounting *work, const struct vgpu_kind *kind)
{
    struct ledger *ledger = work->handle->ledger;
    struct pair listing = vgpu_annotation(&work->node->node->meta, kind->register_keys);
    if (listing.value.len && kind->source != VGPU_UNLISTED)
        ledger_notice(ledger, NOTICE_UNREADABLE_ANNOTATION, work->node, NULL,
                      "its annotation %.*s is unreadable, so only cards that hold a pod are shown",
                      STR_ARG(listing.key));
    else if (kind->register_keys && !listing.value.len)
        ledger_notice(ledger, NOTICE_NO_CAPACITY, work->node, NULL,
                      "its device plugin has not written the annotation %s, so %s cannot use its "
                      "cards",
                      *kind->register_keys, work->node->scheme);
    else
        ledger_notice(ledger, NOTICE_UNKNOWN_LAYOUT, work->node, NULL,
                      "its cards are listed in no known form, so only those that hold a pod are "
                      "shown");
}

static bool has_indexes_for(const struct accounting *work, vgpu_record_list records)
{
    FOR_EACH (const struct vgpu_record, record, records)
        if (work->next_index + record->index >= LEDGER_MAX_GPUS)
            return false;
    return true;
}

static struct vgpu_card describe_card(const struct accounting *work, const struct vgpu_kind *kind,
                                      const struct vgpu_record *record)
{
    struct arena *arena = work->handle->arena;
    struct vgpu_card card = {
        .kind = kind,
        .type = str_copy(arena, record->type),
        .mode = str_copy(arena, record->mode),
        .numa = record->numa,
        .memory = record->memory,
        .cores = record->cores,
        .mib_per_unit = work->settings->mib_per_unit,
        .uncut.placements = mig_placements_read(arena, record->mig_profiles),
    };
    if (str_is(record->mode, "mig") && !record->mig_profiles)
        card.uncut.geometries = mig_geometries_for(work->settings->mig_models, record->type);
    return card;
}

/* Unknown with MIG, whose slots come and go with its instances. */
static struct amount count_slots(vgpu_record_list records)
{
    struct amount slots = amount_of(0);
    FOR_EACH (const struct vgpu_record, record, records)
        slots = amount_add(slots, str_is(record->mode, "mig") ? AMOUNT_UNKNOWN : record->slots);
    return slots;
}

/* The kubelet hears the plugin that registered last. Unless it shows that, a difference may last
 * only until the next update, and is left to `check`. Other vendors' plugins may offer more than
 * they list. */
static void compare_counts(struct accounting *work, const struct vgpu_plugin *plugin,
                           vgpu_record_list records)
{
    struct gpu_node *node = work->node;
    struct str resource = plugin->resources.count;
    struct amount offered = resource_amount(node->node->capacity, resource);
    struct amount slots = count_slots(records);
    bool is_short = amount_exceeds(slots, offered);
    if (!plugin->kind->register_keys || !node_offers(node, resource) ||
        !(is_short || (plugin->kind->is_nvidia && amount_exceeds(offered, slots))))
        return;
    if (is_short && work->own->kinds.len == 1)
        work->own->most_slots = offered;

    struct str counts = str_format(
        work->handle->arena, "it offers %" PRId64 " of %.*s, and %s has registered %s on %s",
        offered.value, STR_ARG(resource), node->scheme,
        format_count(work->handle->scratch, (size_t)slots.value, "slot").ptr,
        format_count(work->handle->scratch, records.len, "GPU").ptr);
    if (offered.value == (int64_t)records.len)
        ledger_notice(work->handle->ledger, NOTICE_COUNT_MISMATCH, node, NULL,
                      "%s, so the vendor's own device plugin seems to serve the node", counts.ptr);
    else
        node->miscount = counts;
}

static void list_cards(struct accounting *work, const struct vgpu_plugin *plugin)
{
    const struct vgpu_kind *kind = plugin->kind;
    struct gpu_node *node = work->node;
    vgpu_record_list records = vgpu_register_read(work->handle->scratch, kind, node->node);
    if (records.len == 0 || !has_indexes_for(work, records)) {
        work->has_unlisted_cards = true;
        notice_unlisted(work, kind);
        return;
    }

    compare_counts(work, plugin, records);

    /* Each vendor counts from 0, so a second one's cards are numbered on from the first's. */
    int64_t first_index = work->next_index;
    bool is_closed = !node->gpus_are_down && !vgpu_is_offered(node, plugin);
    FOR_EACH (const struct vgpu_record, record, records) {
        struct gpu gpu = {
            .index = first_index + record->index,
            .uuid = record->id,
            .model = model_name(work->handle->arena, record->type),
            .health = record->health,
            .is_cordoned = is_closed,
            .is_partitioned = str_is(record->mode, "mig"),
            .total = {in_mib(work, record->memory), in_percent(kind, record->cores, record->cores),
                      record->slots},
        };
        add_card(work, gpu, describe_card(work, kind, record));
    }
}

static struct gpu *find_or_discover(struct accounting *work, struct str id)
{
    struct gpu *gpu = ledger_find_uuid(work->node, id);
    if (gpu || !work->has_unlisted_cards || work->next_index == LEDGER_MAX_GPUS)
        return gpu;
    return add_card(work, (struct gpu){.index = work->next_index, .uuid = id},
                    (struct vgpu_card){0});
}

/* What an entry holds, in the ledger's units. An instance that it names is marked as taken on the
 * way. */
static struct measures take_entry(struct accounting *work, const struct vgpu_kind *kind,
                                  const struct pod *pod, const struct vgpu_entry *entry)
{
    const struct gpu *gpu = find_or_discover(work, entry->card_id);
    const struct vgpu_card unknown = {0}, *card = gpu ? card_of(gpu) : &unknown;
    struct measures held = entry->held;
    held.mib = in_mib(work, held.mib);
    held.cores = in_percent(kind, held.cores, card->cores);
    struct amount instance_mib = AMOUNT_UNKNOWN;
    if (gpu && gpu->is_partitioned && (entry->mig_instance.len || card->uncut.placements.len == 0))
        instance_mib = mig_take_instance(cut_for(work, gpu, pod), entry->mig_instance);
    if (entry->mig_instance.len && kind->mig_entry_is_request)
        held.mib = instance_mib;
    return held;
}

/* An instance stays taken after its init container has ended. */
static void take_placements(struct accounting *work, const struct pod *pod, vgpu_entry_list entries)
{
    struct str text =
        pairs_get(pod->meta.annotations, str_from(work->settings->mig_placements_key));
    const struct doc *placements = text.len ? json_try_parse(&work->pod_scratch, text) : NULL;
    FOR_EACH (const struct vgpu_entry, entry, entries) {
        const struct gpu *gpu = ledger_find_uuid(work->node, entry->card_id);
        if (gpu && card_of(gpu)->uncut.placements.len)
            mig_take_placements(cut_for(work, gpu, pod), placements, entry->card_id);
    }
}

static struct measures held_of(vgpu_holding_list holdings, struct str card_id)
{
    FOR_EACH (const struct vgpu_holding, holding, holdings)
        if (str_equal(holding->card_id, card_id))
            return holding->held;
    return measures_none();
}

static void add_corrections(struct accounting *work, const struct pod *pod, vgpu_holding_list held,
                            vgpu_holding_list booked, bool frees_init)
{
    FOR_EACH (const struct gpu, gpu, work->node->gpus) {
        struct measures more =
            measures_combine(held_of(booked, gpu->uuid), held_of(held, gpu->uuid), amount_sub);
        if (more.mib.value || more.cores.value || more.slots.value)
            VEC_PUSH(work->handle->arena, &card_of(gpu)->corrections,
                     (struct vgpu_correction){pod, frees_init, more});
    }
}

static void charge_holdings(struct accounting *work, const struct pod *pod,
                            vgpu_holding_list holdings)
{
    struct ledger *ledger = work->handle->ledger;
    struct gpu_node *node = work->node;
    FOR_EACH (const struct vgpu_holding, holding, holdings) {
        struct gpu *gpu = ledger_find_uuid(node, holding->card_id);
        struct share share = {.pod = pod, .containers = holding->containers, .held = holding->held};
        if (!gpu)
            ledger_notice(ledger, NOTICE_UNKNOWN_GPU, node, pod,
                          "it names the card %.*s, which the node lacks, and counts as unplaced",
                          STR_ARG(holding->card_id));
        if (node->tracked.memory && !share.held.mib.known)
            ledger_notice(ledger, NOTICE_UNKNOWN_LAYOUT, node, pod,
                          "the device config gives no usable size for its share of %.*s",
                          STR_ARG(holding->card_id));
        ledger_charge(work->handle->scratch, node, gpu, share);
    }
}

static void charge_unknown(const struct accounting *work, const struct pod *pod)
{
    ledger_charge(work->handle->scratch, work->node, NULL, (struct share){.pod = pod});
}

/* False if the pod has been given none of this plugin's cards. */
static bool charge_allocation(struct accounting *work, const struct vgpu_plugin *plugin,
                              const struct pod *pod)
{
    struct pair allocation = vgpu_annotation(&pod->meta, plugin->kind->allocation_keys);
    vgpu_entry_list entries = {0};
    if (!vgpu_allocation_parse(&work->pod_scratch, allocation.value, &entries)) {
        ledger_notice(work->handle->ledger, NOTICE_UNREADABLE_ANNOTATION, work->node, pod,
                      "its annotation %.*s is unreadable, so what it holds is unknown",
                      STR_ARG(allocation.key));
        charge_unknown(work, pod);
        return true;
    }
    if (entries.len == 0)
        return false;
    if (work->has_placements)
        take_placements(work, pod, entries);

    vgpu_holding_list booked[2] = {0};
    bool corrects = pod->init_containers.len;
    for (size_t frees_init = 0; corrects && frees_init < COUNT_OF(booked); frees_init++)
        booked[frees_init] = vgpu_allocation_booked(&work->pod_scratch, entries, pod, frees_init);

    vgpu_allocation_attribute(&work->pod_scratch, &entries, pod, &plugin->resources,
                              work->settings->sums_init_containers);
    FOR_EACH (struct vgpu_entry, entry, entries)
        entry->held = take_entry(work, plugin->kind, pod, entry);
    vgpu_holding_list holdings = vgpu_allocation_holdings(&work->pod_scratch, entries);
    charge_holdings(work, pod, holdings);
    for (size_t frees_init = 0; corrects && frees_init < COUNT_OF(booked); frees_init++)
        add_corrections(work, pod, holdings, booked[frees_init], frees_init);
    return true;
}

static void charge_pod(struct accounting *work, const struct pod *pod)
{
    bool is_charged = false;
    FOR_EACH (const struct vgpu_plugin, plugin, work->settings->plugins)
        is_charged |= charge_allocation(work, plugin, pod);
    arena_reset(&work->pod_scratch);
    if (is_charged || !work->handle->scheme->is_requested_by(work->handle, pod))
        return;
    ledger_notice(work->handle->ledger, NOTICE_SUSPICIOUS_REQUEST, work->node, pod,
                  "it asks for a card, and %s allocated it none here, so what it holds is unknown",
                  work->node->scheme);
    charge_unknown(work, pod);
}

static void begin_node(const struct accounting *work)
{
    struct gpu_node *node = work->node;
    node->tracked = (struct tracking){.memory = work->settings->mib_per_unit.known,
                                      .cores = true,
                                      .slots = true,
                                      .per_card = true};
    node->own = work->own;
    node->gpus_are_down = true;
    bool is_listed = false;
    FOR_EACH (const struct vgpu_plugin, plugin, work->settings->plugins) {
        VEC_PUSH(work->handle->arena, &work->own->kinds, plugin->kind);
        node->tracked.memory &= !plugin->kind->lacks_memory;
        node->tracked.cores &= plugin->kind->core_unit != VGPU_CORES_UNKNOWN;
        node->gpus_are_down &= !vgpu_is_offered(node, plugin);
        is_listed |= !plugin->kind->register_keys || vgpu_is_registered(node, plugin->kind);
    }
    if (node->gpus_are_down && is_listed)
        notice_no_offer(work->handle, node);
}

static struct amount largest_instance_mib(const struct vgpu_card *card)
{
    struct mig_layout layout = card->uncut;
    FOR_EACH (const struct vgpu_cut, cut, card->cuts)
        mig_merge(&layout, &cut->layout);
    return mig_largest_free_mib(&layout);
}

static void finish_node(const struct accounting *work)
{
    struct gpu_node *node = work->node;
    node->numbers_cards_itself = work->has_unlisted_cards;
    if (!work->has_unlisted_cards)
        ledger_sum_gpus(node);
    FOR_EACH (struct gpu, gpu, node->gpus) {
        if (gpu->is_partitioned)
            gpu->largest_piece_mib = largest_instance_mib(card_of(gpu));
        if (gpu->health == HEALTH_UNKNOWN)
            node->unhealthy_count = AMOUNT_UNKNOWN;
        FOR_EACH (const struct share, share, gpu->shares)
            node->tracked.cores &= share->held.cores.known;
    }
}

void vgpu_account(const struct scheme_handle *handle, struct gpu_node *node,
                  const struct vgpu_settings *settings)
{
    struct accounting work = {handle, settings, node, ARENA_NEW(handle->arena, struct vgpu_node),
                              .has_unlisted_cards = !node->node};
    begin_node(&work);
    FOR_EACH (const struct vgpu_plugin, plugin, settings->plugins)
        if (node->node)
            list_cards(&work, plugin);
    for (size_t i = 0; i < node->pods.len; i++)
        charge_pod(&work, node->pods.items[i]);
    finish_node(&work);
    arena_free(&work.pod_scratch);
}
