#include "scheme/dra/pool.h"

#include "model/decode_doc.h"
#include "model/needs.h"
#include "scheme/dra/api.h"
#include "scheme/dra/attributes.h"

struct counter_set {
    size_t size;
    const struct dra_budget *memory;
};

/* A device, with what tells its card. */
struct entry {
    struct dra_device *device;
    struct str model;
    struct str card_uuid, bus_address, set_name;
    const struct counter_set *set;
};

struct reader {
    struct arena *arena, scratch;
    struct dra_pool *pool;
    struct str driver;
    struct map sets, counters, cards;
    struct dra_attribute_reader attributes;
    VEC(struct entry) entries;
};

static struct str scoped(struct reader *reader, struct str scope, struct str name)
{
    return str_join(&reader->scratch, (str_list){(struct str[]){scope, name}, 2}, "/");
}

static void add_budget(const struct reader *reader, struct dra_budget *budget)
{
    budget->position = reader->pool->budgets.len;
    VEC_PUSH(reader->arena, &reader->pool->budgets, budget);
}

/* One that no slice has defined is of unknown size. */
static struct dra_budget *counter_of(struct reader *reader, struct str set_name, struct str name)
{
    struct str key = scoped(reader, set_name, name);
    struct dra_budget *counter = map_get(&reader->counters, key);
    if (!counter) {
        counter = ARENA_NEW(reader->arena, struct dra_budget);
        counter->used = amount_of(0);
        add_budget(reader, counter);
        map_put(&reader->counters, key, counter);
    }
    return counter;
}

static void read_counter_set(struct reader *reader, const struct doc *doc)
{
    struct str name = doc_text_at(doc, "name");
    struct counter_set *set = ARENA_NEW(&reader->scratch, struct counter_set);
    map_put(&reader->sets, name, set);
    DOC_FOR_EACH (member, doc_get(doc, "counters")) {
        struct dra_budget *counter = counter_of(reader, name, member->key);
        counter->total = dra_quantity(doc_get(member, "value"));
        set->size++;
        if (str_is(member->key, DRA_MEMORY))
            set->memory = counter;
    }
}

static void read_taints(struct arena *arena, const struct doc *taints, struct dra_device *device)
{
    struct taint taint;
    DOC_FOR_EACH (doc, taints)
        if (device->taints.len < DRA_MAX_ENTRIES && dra_taint_read(arena, doc, &taint))
            VEC_PUSH(arena, &device->taints, taint);
}

/* The first of the names that the device has as a string. */
static struct str attribute(const struct dra_device *device, const char *const *names)
{
    for (; *names; names++) {
        const struct cel_value *value = dra_attribute(device, str_from(*names));
        if (value && value->type == CEL_STRING && value->text.len)
            return value->text;
    }
    return (struct str){0};
}

static const struct dra_policy *read_policy(struct arena *arena, const struct doc *doc)
{
    struct dra_policy *policy = ARENA_NEW(arena, struct dra_policy);
    *policy = (struct dra_policy){
        .preset = dra_quantity(doc_get(doc, "default")),
        .min = dra_quantity(doc_get(doc, "validRange.min")),
        .max = dra_quantity(doc_get(doc, "validRange.max")),
        .step = dra_quantity(doc_get(doc, "validRange.step")),
    };
    DOC_FOR_EACH (value, doc_get(doc, "validValues"))
        VEC_PUSH(arena, &policy->values, dra_quantity(value));
    return policy;
}

static void read_capacities(struct reader *reader, const struct doc *capacities,
                            struct dra_device *device)
{
    const struct doc *memory = dra_member(capacities, reader->driver, STR(DRA_MEMORY));
    device->bytes = device->stated_bytes = dra_quantity(doc_get(memory, "value"));
    if (!device->is_shareable)
        return;
    DOC_FOR_EACH (member, capacities) {
        if (device->capacities.len == DRA_MAX_ENTRIES)
            break;
        struct dra_budget capacity = {
            .name = dra_intern(&reader->attributes, dra_plain_name(member->key, reader->driver)),
            .total = dra_quantity(doc_get(member, "value")),
            .used = amount_of(0),
            .policy = read_policy(reader->arena, doc_get(member, "requestPolicy")),
        };
        VEC_PUSH(reader->arena, &device->capacities, capacity);
    }
    FOR_EACH (struct dra_budget, capacity, device->capacities)
        add_budget(reader, capacity);
}

static void find_flaw(const struct reader *reader, const char *what, struct str name)
{
    struct dra_pool *pool = reader->pool;
    if (pool->flaw.len == 0)
        pool->flaw = str_format(reader->arena, "the DRA pool %.*s/%.*s is invalid: it %s %.*s",
                                STR_ARG(pool->driver), STR_ARG(pool->name), what, STR_ARG(name));
}

/* A device that takes less than all of its counter set is a piece. */
static void read_draws(struct reader *reader, const struct doc *consumptions, struct entry *entry)
{
    struct dra_device *device = entry->device;
    size_t drained = 0, memories = 0;
    DOC_FOR_EACH (consumption, consumptions) {
        struct str set_name = doc_text_at(consumption, "counterSet");
        DOC_FOR_EACH (member, doc_get(consumption, "counters")) {
            struct dra_draw draw = {counter_of(reader, set_name, member->key),
                                    .amount = dra_quantity(doc_get(member, "value"))};
            VEC_PUSH(reader->arena, &device->draws, draw);
            if (!draw.counter->total.known && reader->pool->gap.len == 0)
                find_flaw(reader, "defines no counter", scoped(reader, set_name, member->key));
            drained += draw.counter->total.known && draw.amount.value >= draw.counter->total.value;
            if (str_is(member->key, DRA_MEMORY) && memories++ == 0) {
                device->bytes = amount_or(device->bytes, draw.amount);
                entry->set_name = set_name;
            }
        }
        entry->set_name = str_or(entry->set_name, set_name);
    }
    entry->set = map_get(&reader->sets, entry->set_name);
    if (device->draws.len && (!entry->set || drained < entry->set->size || memories > 1))
        device->form = DRA_PIECE;
    /* It spans several cards, so its memory is not that of the one that it is listed under. */
    if (memories > 1)
        device->bytes = AMOUNT_UNKNOWN;
}

static void read_identity(struct entry *entry)
{
    struct dra_device *device = entry->device;
    struct str type = attribute(device, PATTERNS("type"));
    entry->card_uuid = attribute(device, PATTERNS("parentUUID"));
    entry->model = attribute(device, PATTERNS("productName", "model"));
    entry->bus_address =
        attribute(device, PATTERNS("parentPciAddr", "resource.kubernetes.io/pciBusID", "pciBusID",
                                   "pcieBusID", "pciAddr"));

    if (str_is(type, "vfio"))
        device->form = DRA_PASSTHROUGH;
    else if (entry->card_uuid.len || str_matches_any(type, PATTERNS("mig", "*partition")))
        device->form = DRA_PIECE;
    else if (str_is(type, "gpu"))
        device->form = DRA_WHOLE;
    if (device->form == DRA_WHOLE)
        entry->card_uuid = attribute(device, PATTERNS("uuid"));
}

/* Of a slice or a device. NULL if it says nothing of nodes. */
static const struct dra_reach *read_reach(struct reader *reader, const struct doc *fields)
{
    struct dra_pool *pool = reader->pool;
    struct dra_reach reach = {.node = str_copy(reader->arena, doc_text_at(fields, "nodeName"))};
    const struct doc *terms = doc_get(fields, "nodeSelector");
    if (terms && !decode_part(reader->arena, &node_selector_schema, doc_copy(reader->arena, terms),
                              &reach.selector))
        find_flaw(reader, "has a malformed", STR("nodeSelector"));
    if (reach.node.len == 0 && !terms && !doc_is_true(doc_get(fields, "allNodes")))
        return NULL;

    if (reach.node.len == 0)
        pool->is_roaming = true;
    else if (pool->nodes.len == 0 || !str_equal(pool->nodes.items[pool->nodes.len - 1], reach.node))
        VEC_PUSH(reader->arena, &pool->nodes, reach.node);
    struct dra_reach *kept = ARENA_NEW(reader->arena, struct dra_reach);
    *kept = reach;
    return kept;
}

static void read_device(struct reader *reader, const struct doc *doc, const struct dra_reach *reach,
                        struct map *devices_by_id)
{
    struct dra_pool *pool = reader->pool;
    /* v1beta1 has all but the name one level down. */
    const struct doc *fields = doc_get(doc, "basic") ? doc_get(doc, "basic") : doc;
    struct str name = doc_text_at(doc, "name");
    struct str id = dra_device_id(reader->arena, pool->driver, pool->name, name);
    reach = reach ? reach : read_reach(reader, fields);
    if (!reach || name.len == 0)
        return;
    if (map_get(devices_by_id, id)) {
        find_flaw(reader, "has two devices called", name);
        return;
    }

    struct entry entry = {.device = ARENA_NEW(reader->arena, struct dra_device)};
    *entry.device =
        (struct dra_device){str_after(id, id.len - name.len), pool, pool->devices.len, reach,
                            .binds_to_node = doc_is_true(doc_get(fields, "bindsToNode"))};
    VEC_PUSH(reader->arena, &pool->devices, entry.device);
    read_taints(reader->arena, doc_get(fields, "taints"), entry.device);
    dra_attributes_read(&reader->attributes, fields, reader->driver, entry.device);
    entry.device->is_shareable = doc_is_true(doc_get(fields, "allowMultipleAllocations"));
    read_capacities(reader, doc_get(fields, "capacity"), entry.device);
    read_draws(reader, doc_get(fields, "consumesCounters"), &entry);
    read_identity(&entry);
    map_put(devices_by_id, id, entry.device);
    if (pool->is_for_gpus && reach->node.len)
        VEC_PUSH(&reader->scratch, &reader->entries, entry);
}

/* From "gpu-3", "hami-gpu-3", and "gpu-3-" followed by anything. */
static struct amount index_in_name(struct str name)
{
    str_strip_prefix(&name, STR("hami-"));
    if (!str_strip_prefix(&name, STR("gpu-")))
        return AMOUNT_UNKNOWN;
    str_cut(name, '-', &name, NULL);
    return amount_parse(name);
}

static str_list card_keys(struct reader *reader, const struct entry *entry)
{
    const struct pair clues[] = {
        {STR("uuid"), entry->card_uuid},
        {STR("bus"), entry->bus_address},
        {STR("set"), entry->set_name},
    };
    str_list keys = {0};
    for (size_t i = 0; i < COUNT_OF(clues); i++)
        if (clues[i].value.len)
            VEC_PUSH(&reader->scratch, &keys,
                     scoped(reader, entry->device->reach->node,
                            scoped(reader, clues[i].key, clues[i].value)));
    return keys;
}

/* Two UUIDs are two cards, whatever else they have in common. */
static struct dra_card *find_card(const struct reader *reader, str_list keys, struct str uuid)
{
    FOR_EACH (const struct str, key, keys) {
        struct dra_card *card = map_get(&reader->cards, *key);
        if (card && (uuid.len == 0 || card->uuid.len == 0 || str_equal(card->uuid, uuid)))
            return card;
    }
    return NULL;
}

/* Pieces that draw on counters overlap, and only those that do not may be added up. */
static void measure_card(struct dra_card *card, const struct entry *entry)
{
    struct dra_device *device = entry->device;
    const struct dra_device *first = card->devices.items[0];
    struct amount counted =
        entry->set && entry->set->memory ? entry->set->memory->total : AMOUNT_UNKNOWN;

    if (device->form == DRA_PASSTHROUGH)
        device->bytes = card->bytes;
    else if (device->form == DRA_WHOLE)
        card->bytes = amount_or(card->bytes, device->bytes);
    else if (device->draws.len)
        card->bytes = amount_or(card->bytes, counted);
    else if (first->form == DRA_PIECE && first->draws.len == 0)
        card->bytes = device == first ? device->bytes : amount_add(card->bytes, device->bytes);
}

static void place(struct reader *reader, const struct entry *entry)
{
    struct arena *arena = reader->arena;
    str_list keys = card_keys(reader, entry);
    struct dra_card *card = find_card(reader, keys, entry->card_uuid);
    if (!card) {
        card = *VEC_PUSH(arena, &reader->pool->cards, ARENA_NEW(arena, struct dra_card));
        card->node = entry->device->reach->node;
        card->uuid = entry->card_uuid;
        card->model = entry->model;
        card->index = index_in_name(entry->device->name);
    }
    FOR_EACH (const struct str, key, keys)
        map_put(&reader->cards, *key, card);
    entry->device->card = card;
    VEC_PUSH(arena, &card->devices, entry->device);
    measure_card(card, entry);
}

void dra_pool_read(struct arena *arena, struct dra_pool *pool, struct map *devices_by_id)
{
    struct reader reader = {.arena = arena,
                            .pool = pool,
                            .driver = pool->driver,
                            .attributes = {arena, .is_abridged = pool->is_abridged}};
    object_list slices = pool->slices;
    struct doc *specs = doc_new(&reader.scratch, DOC_ARRAY);
    for (size_t i = 0; i < slices.len; i++) {
        const struct doc *spec =
            doc_get(unstructured_body(&reader.scratch, slices.items[i]), "spec");
        if (spec)
            doc_append(specs, doc_new_alias(&reader.scratch, spec));
    }

    /* A device's counters may be defined in a later slice. */
    DOC_FOR_EACH (spec, specs)
        DOC_FOR_EACH (set, doc_get(spec, "sharedCounters"))
            read_counter_set(&reader, set);
    DOC_FOR_EACH (spec, specs) {
        const struct dra_reach *reach = read_reach(&reader, spec);
        DOC_FOR_EACH (device, doc_get(spec, "devices"))
            read_device(&reader, device, reach, devices_by_id);
    }
    for (enum dra_form form = 0; form < DRA_FORM_COUNT; form++)
        FOR_EACH (const struct entry, entry, reader.entries)
            if (entry->device->form == form)
                place(&reader, entry);

    map_free(&reader.sets);
    map_free(&reader.counters);
    map_free(&reader.cards);
    dra_attribute_reader_free(&reader.attributes);
    arena_free(&reader.scratch);
}

bool dra_pool_is_shared(const struct dra_pool *pool)
{
    return pool->is_roaming || pool->nodes.len > 1;
}
