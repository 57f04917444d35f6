#include "scheme/vgpu/register.h"

#include "codec/json.h"

enum column {
    END,
    ID,
    SLOTS,
    MEMORY,
    CORES,
    TYPE,
    NUMA,
    HEALTH,
    INDEX,
    MODE,
    COLUMN_COUNT
};

/* Nothing but their number tells which fields a text record has. */
static const struct text_form {
    enum vgpu_source source;
    enum column fields[COLUMN_COUNT];
} text_forms[] = {
    {VGPU_HAMI_REGISTER, {ID, SLOTS, MEMORY, TYPE, HEALTH}},
    {VGPU_HAMI_REGISTER, {ID, SLOTS, MEMORY, CORES, TYPE, HEALTH}},
    {VGPU_HAMI_REGISTER, {ID, SLOTS, MEMORY, CORES, TYPE, NUMA, HEALTH}},
    {VGPU_HAMI_REGISTER, {ID, SLOTS, MEMORY, CORES, TYPE, NUMA, HEALTH, INDEX}},
    {VGPU_HAMI_REGISTER, {ID, SLOTS, MEMORY, CORES, TYPE, NUMA, HEALTH, INDEX, MODE}},
    {VGPU_VOLCANO_REGISTER, {ID, SLOTS, MEMORY, TYPE, HEALTH}},
    {VGPU_VOLCANO_REGISTER, {ID, SLOTS, MEMORY, TYPE, HEALTH, MODE}},
};

static const char *const hami_members[COLUMN_COUNT] = {
    [ID] = "id",         [SLOTS] = "count", [MEMORY] = "devmem",
    [CORES] = "devcore", [TYPE] = "type",   [HEALTH] = "health",
    [INDEX] = "index",   [MODE] = "mode",   [NUMA] = "numa",
};

static const char *const metax_members[COLUMN_COUNT] = {
    [ID] = "uuid",    [SLOTS] = "totalDevCount", [MEMORY] = "totalVRam",
    [TYPE] = "model", [CORES] = "totalCompute",  [HEALTH] = "healthy",
};

static enum health parse_health(struct str text)
{
    if (str_matches_any(text, GO_TRUE))
        return HEALTH_GOOD;
    if (str_matches_any(text, GO_FALSE))
        return HEALTH_BAD;
    return HEALTH_UNKNOWN;
}

static bool add_record(struct arena *arena, const struct str values[COLUMN_COUNT],
                       const struct doc *mig_profiles, vgpu_record_list *records)
{
    struct amount index = ledger_bounded(amount_parse(values[INDEX]));
    struct vgpu_record record = {
        .index = index.value,
        .id = values[ID],
        .type = values[TYPE],
        .slots = ledger_bounded(amount_parse(values[SLOTS])),
        .memory = ledger_bounded(amount_parse(values[MEMORY])),
        .cores = ledger_bounded(amount_parse(values[CORES])),
        .health = parse_health(values[HEALTH]),
        .numa = amount_parse(values[NUMA]).value,
        .mode = str_or(values[MODE], STR("hami-core")),
        .mig_profiles = mig_profiles,
    };
    VEC_PUSH(arena, records, record);
    return records->len <= LEDGER_MAX_GPUS && record.id.len && index.known && record.slots.known &&
           record.memory.known && record.cores.known && record.health != HEALTH_UNKNOWN;
}

static const enum column *find_text_form(enum vgpu_source source, size_t field_count)
{
    for (size_t i = 0; i < COUNT_OF(text_forms) && field_count < COLUMN_COUNT; i++) {
        const enum column *fields = text_forms[i].fields;
        if (text_forms[i].source == source && fields[field_count - 1] != END &&
            fields[field_count] == END)
            return fields;
    }
    return NULL;
}

static bool parse_text(struct arena *arena, enum vgpu_source source, struct str text,
                       vgpu_record_list *records)
{
    while (text.len) {
        struct str record;
        str_cut(text, ':', &record, &text);
        if (!str_has_any_of(record, ","))
            continue;
        str_list pieces = str_split(arena, record, ',');
        const enum column *fields = find_text_form(source, pieces.len);
        if (!fields)
            return false;
        struct str values[COLUMN_COUNT] = {[CORES] = STR("100"), [INDEX] = STR("0")};
        for (size_t i = 0; i < pieces.len; i++)
            values[fields[i]] = pieces.items[i];
        if (!add_record(arena, values, NULL, records))
            return false;
    }
    return true;
}

static bool parse_json(struct arena *arena, const char *const members[COLUMN_COUNT],
                       struct str text, vgpu_record_list *records)
{
    DOC_FOR_EACH (card, json_try_parse(arena, text)) {
        /* Go leaves zero values out, so a card with no "health" is unhealthy. */
        struct str values[COLUMN_COUNT] = {
            [SLOTS] = STR("0"), [MEMORY] = STR("0"),     [CORES] = STR("0"),
            [INDEX] = STR("0"), [HEALTH] = STR("false"),
        };
        for (size_t field = 0; field < COLUMN_COUNT; field++) {
            const struct doc *member = doc_member(card, str_from(members[field]));
            if (members[field] && member)
                values[field] = doc_text(member);
        }
        if (!add_record(arena, values, doc_get(card, "migProfiles"), records))
            return false;
    }
    return true;
}

/* Where the form has no index, all are 0, and the position has to serve. */
static bool tell_apart(vgpu_record_list records)
{
    bool has_repeated_index = false;
    for (size_t i = 0; i < records.len; i++) {
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (str_equal(records.items[i].id, records.items[earlier].id))
                return false;
            has_repeated_index |= records.items[i].index == records.items[earlier].index;
        }
    }
    for (size_t i = 0; i < records.len && has_repeated_index; i++)
        records.items[i].index = (int64_t)i;
    return true;
}

static vgpu_record_list read_annotation(struct arena *arena, const struct vgpu_kind *kind,
                                        const struct node *node)
{
    struct str text = str_trim(vgpu_annotation(&node->meta, kind->register_keys).value);
    const char *const *members = kind->source == VGPU_METAX_REGISTER ? metax_members : hami_members;
    vgpu_record_list records = {0};
    bool is_readable = str_starts_with(text, STR("["))
                           ? parse_json(arena, members, text, &records)
                           : parse_text(arena, kind->source, text, &records);
    return is_readable && tell_apart(records) ? records : (vgpu_record_list){0};
}

static struct amount if_set(int64_t value)
{
    return value ? amount_of(value) : AMOUNT_UNKNOWN;
}

static vgpu_record_list read_capacity(struct arena *arena, const struct vgpu_kind *kind,
                                      const struct node *node)
{
    const struct vgpu_capacity_rule *rule = &kind->capacity;
    struct amount count =
        amount_div(resource_amount(node->capacity, vgpu_offering_resource(kind, &kind->resources)),
                   amount_of(MAX(rule->cores_per_card, 1)));
    struct amount mib = amount_mul(resource_amount(node->capacity, kind->resources.memory),
                                   amount_of(kind->mib_per_unit));
    vgpu_record_list records = {0};
    for (int64_t i = 0; i < count.value && count.value <= LEDGER_MAX_GPUS; i++) {
        struct vgpu_record record = {
            .index = i,
            .id = str_format(arena, "%.*s-%s-%d", STR_ARG(node->meta.name), rule->id_word, (int)i),
            .slots = if_set(rule->slots),
            .memory = ledger_bounded(amount_div(if_set(mib.value), count)),
            .cores = if_set(rule->cores_per_card),
        };
        VEC_PUSH(arena, &records, record);
    }
    return records;
}

vgpu_record_list vgpu_register_read(struct arena *arena, const struct vgpu_kind *kind,
                                    const struct node *node)
{
    if (kind->source == VGPU_UNLISTED)
        return (vgpu_record_list){0};
    return kind->source == VGPU_CAPACITY ? read_capacity(arena, kind, node)
                                         : read_annotation(arena, kind, node);
}
