#include "scheme/vgpu/account.h"

#include "codec/json.h"
#include "scheme/cards.h"
#include "scheme/figures.h"
#include "scheme/notices.h"
#include "scheme/vgpu/allocation.h"
#include "scheme/vgpu/register.h"

/* The work on one node. */
struct desk {
    const struct scheme_handle *handle;
    const struct vgpu_terms *terms;
    struct gpu_node *node;
    struct arena node_scratch, pod_scratch;
    int64_t next_index;
    bool has_unlisted_cards;
};

static struct amount in_mib(const struct desk *desk, struct amount units)
{
    return desk->node->tracked.memory ? mib_of_units(units, desk->terms->mib_per_unit)
                                      : AMOUNT_UNKNOWN;
}

static struct amount in_percent(const struct vgpu_vendor *vendor, struct amount cores,
                                struct amount all_cores)
{
    if (vendor->core_unit == VGPU_CORES_NATIVE)
        return amount_percent(cores, all_cores);
    return vendor->core_unit == VGPU_CORES_PERCENT ? cores : AMOUNT_UNKNOWN;
}

static struct gpu *add_card(struct desk *desk, struct gpu gpu, struct vgpu_card card)
{
    struct vgpu_card *own = ARENA_NEW(desk->handle->arena, struct vgpu_card);
    *own = card;
    gpu.own = own;
    gpu.uuid = str_copy(desk->handle->arena, gpu.uuid);
    desk->next_index = MAX(desk->next_index, gpu.index + 1);
    return ledger_add_gpu(desk->handle->ledger, desk->node, gpu);
}

static struct vgpu_card *card_of(const struct gpu *gpu)
{
    return (struct vgpu_card *)gpu->own;
}

/* Pods are charged one after another. */
static struct mig_layout *cut_for(const struct desk *desk, const struct gpu *gpu,
                                  const struct pod *pod)
{
    struct vgpu_card *card = card_of(gpu);
    if (card->cuts.len == 0 || card->cuts.items[card->cuts.len - 1].pod != pod)
        VEC_PUSH(desk->handle->arena, &card->cuts, (struct vgpu_cut){pod, card->uncut});
    return &card->cuts.items[card->cuts.len - 1].layout;
}

static void notice_unlisted(const struct desk *desk, const struct vgpu_vendor *vendor)
{
    struct ledger *ledger = desk->handle->ledger;
    struct pair listing = vgpu_annotation(&desk->node->node->meta, vendor->register_keys);
    if (listing.value.len && vendor->source != VGPU_UNLISTED)
        ledger_notice(ledger, NOTICE_UNREADABLE_ANNOTATION, desk->node, NULL,
                      "its annotation %.*s is unreadable, so only cards that hold a pod are shown",
                      STR_ARG(listing.key));
    else
        ledger_notice(ledger, NOTICE_UNKNOWN_LAYOUT, desk->node, NULL,
                      "its cards are listed in no known form, so only those that hold a pod are "
                      "shown");
}

static bool has_indexes_for(const struct desk *desk, vgpu_record_list records)
{
    FOR_EACH (const struct vgpu_record, record, records)
        if (desk->next_index + record->index >= LEDGER_MAX_GPUS)
            return false;
    return true;
}

static struct vgpu_card describe_card(const struct desk *desk, const struct vgpu_vendor *vendor,
                                      const struct vgpu_record *record)
{
    struct arena *arena = desk->handle->arena;
    struct vgpu_card card = {
        .vendor = vendor,
        .type = str_copy(arena, record->type),
        .mode = str_copy(arena, record->mode),
        .numa = record->numa,
        .memory = record->memory,
        .cores = record->cores,
        .mib_per_unit = desk->terms->mib_per_unit,
        .uncut.placements = mig_placements_read(arena, record->mig_profiles),
    };
    if (str_is(record->mode, "mig") && !record->mig_profiles)
        card.uncut.geometries = mig_geometries_for(desk->terms->mig_models, record->type);
    return card;
}

static void list_cards(struct desk *desk, const struct vgpu_supply *supply)
{
    const struct vgpu_vendor *vendor = supply->vendor;
    struct gpu_node *node = desk->node;
    vgpu_record_list records = vgpu_register_read(&desk->node_scratch, vendor, node->node);
    if (records.len == 0 || !has_indexes_for(desk, records)) {
        desk->has_unlisted_cards = true;
        notice_unlisted(desk, vendor);
        return;
    }

    /* Each vendor counts from 0, so a second one's cards are numbered on from the first's. */
    int64_t first_index = desk->next_index;
    bool is_closed = !node->gpus_are_down && !vgpu_is_offered(node, supply);
    FOR_EACH (const struct vgpu_record, record, records) {
        struct gpu gpu = {
            .index = first_index + record->index,
            .uuid = record->id,
            .model = model_name(desk->handle->arena, record->type),
            .health = record->health,
            .is_cordoned = is_closed,
            .is_partitioned = str_is(record->mode, "mig"),
            .total = {in_mib(desk, record->memory),
                      in_percent(vendor, record->cores, record->cores), record->slots},
        };
        add_card(desk, gpu, describe_card(desk, vendor, record));
    }
}

static struct gpu *find_or_discover(struct desk *desk, struct str id)
{
    struct gpu *gpu = ledger_find_uuid(desk->node, id);
    if (gpu || !desk->has_unlisted_cards || desk->next_index == LEDGER_MAX_GPUS)
        return gpu;
    return add_card(desk, (struct gpu){.index = desk->next_index, .uuid = id},
                    (struct vgpu_card){0});
}

/* What an entry holds, in the ledger's units. An instance that it names is marked as taken on the
 * way. */
static struct measures take_entry(struct desk *desk, const struct vgpu_vendor *vendor,
                                  const struct pod *pod, const struct vgpu_entry *entry)
{
    const struct gpu *gpu = find_or_discover(desk, entry->card_id);
    const struct vgpu_card unknown = {0}, *card = gpu ? card_of(gpu) : &unknown;
    struct measures held = entry->held;
    held.mib = in_mib(desk, held.mib);
    held.cores = in_percent(vendor, held.cores, card->cores);
    struct amount instance_mib = AMOUNT_UNKNOWN;
    if (gpu && gpu->is_partitioned && (entry->mig_instance.len || card->uncut.placements.len == 0))
        instance_mib = mig_take_instance(cut_for(desk, gpu, pod), entry->mig_instance);
    if (entry->mig_instance.len && vendor->mig_entry_is_request)
        held.mib = instance_mib;
    return held;
}

static void charge_holdings(struct desk *desk, const struct pod *pod, vgpu_holding_list holdings)
{
    struct ledger *ledger = desk->handle->ledger;
    struct gpu_node *node = desk->node;
    struct str text = pairs_get(pod->meta.annotations, str_from(desk->terms->mig_placements_key));
    const struct doc *placements = text.len ? json_try_parse(&desk->pod_scratch, text) : NULL;

    FOR_EACH (const struct vgpu_holding, holding, holdings) {
        struct gpu *gpu = ledger_find_uuid(node, holding->card_id);
        struct share share = {.pod = pod, .containers = holding->containers, .held = holding->held};
        if (!gpu)
            ledger_notice(ledger, NOTICE_UNKNOWN_GPU, node, pod,
                          "it names the card %.*s, which the node lacks, and counts as unplaced",
                          STR_ARG(holding->card_id));
        else if (card_of(gpu)->uncut.placements.len)
            mig_take_placements(cut_for(desk, gpu, pod), placements, holding->card_id);
        if (node->tracked.memory && !share.held.mib.known)
            ledger_notice(ledger, NOTICE_UNKNOWN_LAYOUT, node, pod,
                          "the device config gives no usable size for its share of %.*s",
                          STR_ARG(holding->card_id));
        ledger_charge(ledger, node, gpu, share);
    }
}

static void charge_unknown(const struct desk *desk, const struct pod *pod)
{
    ledger_charge(desk->handle->ledger, desk->node, NULL, (struct share){.pod = pod});
}

/* False if the pod has been given nothing of this supply. */
static bool charge_allocation(struct desk *desk, const struct vgpu_supply *supply,
                              const struct pod *pod)
{
    struct pair allocation = vgpu_annotation(&pod->meta, supply->vendor->allocation_keys);
    vgpu_entry_list entries = {0};
    if (!vgpu_allocation_parse(&desk->pod_scratch, allocation.value, &entries)) {
        ledger_notice(desk->handle->ledger, NOTICE_UNREADABLE_ANNOTATION, desk->node, pod,
                      "its annotation %.*s is unreadable, so what it holds is unknown",
                      STR_ARG(allocation.key));
        charge_unknown(desk, pod);
        return true;
    }
    if (entries.len == 0)
        return false;
    vgpu_allocation_attribute(&desk->pod_scratch, &entries, pod, &supply->resources,
                              desk->terms->sums_init_containers);
    FOR_EACH (struct vgpu_entry, entry, entries)
        entry->held = take_entry(desk, supply->vendor, pod, entry);
    charge_holdings(desk, pod, vgpu_allocation_holdings(&desk->pod_scratch, entries));
    return true;
}

static void charge_pod(struct desk *desk, const struct pod *pod)
{
    bool is_charged = false;
    FOR_EACH (const struct vgpu_supply, supply, desk->terms->supplies)
        is_charged |= charge_allocation(desk, supply, pod);
    arena_reset(&desk->pod_scratch);
    if (is_charged || !desk->terms->scheme->is_requested_by(desk->handle, pod))
        return;
    ledger_notice(desk->handle->ledger, NOTICE_SUSPICIOUS_REQUEST, desk->node, pod,
                  "it asks for a card, and %s allocated it none here, so what it holds is unknown",
                  desk->node->scheme);
    charge_unknown(desk, pod);
}

static void open_books(const struct desk *desk)
{
    struct gpu_node *node = desk->node;
    node->tracked = (struct tracking){
        .memory = desk->terms->mib_per_unit.known, .cores = true, .slots = true, .per_card = true};
    node->gpus_are_down = true;
    FOR_EACH (const struct vgpu_supply, supply, desk->terms->supplies) {
        node->tracked.memory &= supply->vendor->has_memory;
        node->tracked.cores &= supply->vendor->core_unit != VGPU_CORES_UNKNOWN;
        node->gpus_are_down &= !vgpu_is_offered(node, supply);
    }
    if (node->gpus_are_down)
        notice_no_offer(desk->handle, node);
}

static struct amount largest_instance_mib(const struct vgpu_card *card)
{
    struct mig_layout layout = card->uncut;
    FOR_EACH (const struct vgpu_cut, cut, card->cuts)
        mig_merge(&layout, &cut->layout);
    return mig_largest_free_mib(&layout);
}

static void close_books(const struct desk *desk)
{
    struct gpu_node *node = desk->node;
    node->numbers_cards_itself = desk->has_unlisted_cards;
    if (!desk->has_unlisted_cards)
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
                  const struct vgpu_terms *terms)
{
    struct desk desk = {handle, terms, node, .has_unlisted_cards = !node->node};
    open_books(&desk);
    FOR_EACH (const struct vgpu_supply, supply, terms->supplies)
        if (node->node)
            list_cards(&desk, supply);
    for (size_t i = 0; i < node->pods.len; i++)
        charge_pod(&desk, node->pods.items[i]);
    close_books(&desk);
    arena_free(&desk.node_scratch);
    arena_free(&desk.pod_scratch);
}
