#include "scheme/vgpu/hami_kinds.h"

#include "scheme/notices.h"
#include "scheme/vgpu/allocation.h"
#include "scheme/vgpu/hami_names.h"
#include "scheme/vgpu/register.h"

/* Far more than any cluster has. Each is tried on every node and pod. */
#define MAX_WORDS 100

#define ALLOCATION_KEY "hami.io/*-devices-allocated"

/* Where memory is not shared, a register has a smaller figure for it. */
#define LEAST_REAL_MIB 256

/* All that the keys tell of a vendor that is in no table. */
static const struct vgpu_kind strangers = {
    .register_keys = PATTERNS(HAMI_REGISTERS),
    .allocation_keys = PATTERNS(ALLOCATION_KEY),
};

struct finder {
    const struct scheme_handle *handle;
    const struct vgpu_config *config;
    struct arena scratch;
    vgpu_kind_list kinds, families;
    bool is_in_sight; /* HAMi, anywhere in the cluster */
    size_t word_count;
};

/* What the pattern's '*' stands for, or nothing if the text does not match. */
static struct str word_in(struct str text, struct str pattern)
{
    struct str before, after;
    return str_cut(pattern, '*', &before, &after) && str_strip_prefix(&text, before) &&
                   str_strip_suffix(&text, after) && !str_has_any_of(text, "*")
               ? text
               : (struct str){0};
}

static struct str with_word(struct arena *arena, struct str pattern, struct str word)
{
    struct str before, after;
    return str_cut(pattern, '*', &before, &after)
               ? str_format(arena, "%.*s%.*s%.*s", STR_ARG(before), STR_ARG(word), STR_ARG(after))
               : pattern;
}

static const char *const *keys_with_word(struct arena *arena, const char *const *patterns,
                                         struct str word)
{
    const char *const *keys = NULL;
    for (; *patterns; patterns++)
        keys = patterns_add(arena, keys, PATTERNS(with_word(arena, str_from(*patterns), word).ptr));
    return keys;
}

static struct vgpu_kind *kind_with_key(const struct finder *finder, struct str key)
{
    FOR_EACH (struct vgpu_kind, kind, finder->kinds)
        if (str_matches_any(key, kind->register_keys) ||
            str_matches_any(key, kind->allocation_keys))
            return kind;
    return NULL;
}

static bool is_known_resource(const struct finder *finder, struct str name)
{
    FOR_EACH (const struct vgpu_kind, kind, finder->kinds)
        if (vgpu_resources_have(&kind->resources, name))
            return true;
    return false;
}

static bool may_learn_more(struct finder *finder)
{
    return ++finder->word_count <= MAX_WORDS;
}

/* NULL if the word has its kind already, or there is no room for more. */
static struct vgpu_kind *add_member(struct finder *finder, const struct vgpu_kind *family,
                                    struct str word)
{
    struct arena *arena = finder->handle->arena;
    if (word.len == 0 ||
        kind_with_key(finder, with_word(&finder->scratch, STR(ALLOCATION_KEY), word)) ||
        !may_learn_more(finder))
        return NULL;
    struct vgpu_kind *kind = VEC_PUSH(arena, &finder->kinds, *family);
    kind->register_keys = keys_with_word(arena, family->register_keys, word);
    kind->allocation_keys = keys_with_word(arena, family->allocation_keys, word);
    kind->resources.count = with_word(arena, family->resources.count, word);
    kind->resources.memory = with_word(arena, family->resources.memory, word);
    kind->resources.cores = with_word(arena, family->resources.cores, word);
    return kind;
}

static struct str setting(const struct doc *section, const char *key)
{
    return key ? doc_text_at(section, key) : (struct str){0};
}

/* Hygon's section is about its DCU or its HCU, whichever it names. */
static void configure(const struct finder *finder, struct vgpu_kind *kind,
                      const struct doc *section)
{
    struct vgpu_resources *names = &kind->resources;
    struct str count = setting(section, kind->config.count);
    if (count.len == 0 || (!str_equal(count, names->count) && is_known_resource(finder, count)))
        return;
    kind->is_configured = true;
    names->count = count;
    names->memory = str_or(setting(section, kind->config.memory), names->memory);
    names->cores = str_or(setting(section, kind->config.cores), names->cores);
    kind->mib_per_unit *= vgpu_config_number(section, "memoryFactor", 1);
}

/* From v2.9, Ascend's list is one level down. */
static void add_configured_members(struct finder *finder, const struct vgpu_kind *family)
{
    const struct doc *section = doc_get(finder->config->root, family->config.section);
    DOC_FOR_EACH (chip, doc_type(section) == DOC_ARRAY ? section : doc_get(section, "configs")) {
        struct vgpu_kind *kind = add_member(finder, family, setting(chip, "commonWord"));
        if (!kind)
            continue;
        kind->needs_register = true;
        configure(finder, kind, chip);
    }
}

static void read_table(struct finder *finder)
{
    const struct vgpu_config *config = finder->config;
    FOR_EACH (const struct vendor, vendor, finder->handle->vendors->rows)
        FOR_EACH (const struct vgpu_kind, kind, vendor->hami_kinds)
            VEC_PUSH(finder->handle->arena, kind->words ? &finder->families : &finder->kinds,
                     *kind);
    FOR_EACH (struct vgpu_kind, kind, finder->kinds) {
        if (kind->is_nvidia) {
            kind->resources = config->resources;
            kind->is_configured = config->nvidia;
        } else if (kind->config.section) {
            configure(finder, kind, doc_get(config->root, kind->config.section));
        }
    }
    FOR_EACH (const struct vgpu_kind, family, finder->families)
        add_configured_members(finder, family);
}

/* The count comes last, since Ascend's other names match its pattern too. */
static struct str word_of_resource(const struct vgpu_kind *family, struct str name)
{
    const struct vgpu_resources *patterns = &family->resources;
    struct str word =
        str_or(word_in(name, patterns->memory),
               str_or(word_in(name, patterns->cores), word_in(name, patterns->count)));
    return str_matches(word, family->words) ? word : (struct str){0};
}

static void learn_from_resources(struct finder *finder, pair_list resources)
{
    FOR_EACH (const struct pair, resource, resources) {
        FOR_EACH (const struct vgpu_kind, family, finder->families) {
            struct str word = word_of_resource(family, resource->key);
            if (word.len && !is_known_resource(finder, resource->key))
                add_member(finder, family, word);
        }
    }
}

/* A family that takes any word is told only by its resources. */
static const struct vgpu_kind *family_of(const struct finder *finder, struct str word)
{
    FOR_EACH (const struct vgpu_kind, family, finder->families)
        if (!str_is(str_from(family->words), "*") && str_matches(word, family->words))
            return family;
    return &strangers;
}

static void measure_stranger(struct arena *scratch, struct vgpu_kind *kind, const struct node *node)
{
    vgpu_record_list records = vgpu_register_read(scratch, kind, node);
    if (records.len == 0)
        return;
    kind->lacks_memory = records.items->memory.value < LEAST_REAL_MIB;
    if (records.items->cores.value == 100 && !kind->lacks_memory)
        kind->core_unit = VGPU_CORES_PERCENT;
}

static void learn_from_register(struct finder *finder, const struct node *node, struct str key,
                                struct str word)
{
    if (!kind_with_key(finder, key))
        learn_from_resources(finder, node->capacity);
    struct vgpu_kind *kind = kind_with_key(finder, key);
    if (!kind) {
        const struct vgpu_kind *family = family_of(finder, word);
        kind = add_member(finder, family, word);
        if (kind && family == &strangers)
            measure_stranger(&finder->scratch, kind, node);
    }
    if (kind)
        kind->needs_register = true;
    finder->is_in_sight = true;
}

static void learn_from_node(struct finder *finder, const struct node *node)
{
    FOR_EACH (const struct pair, annotation, node->meta.annotations) {
        for (const char *const *pattern = strangers.register_keys; *pattern; pattern++) {
            struct str word = word_in(annotation->key, str_from(*pattern));
            if (word.len && annotation->value.len)
                learn_from_register(finder, node, annotation->key, word);
        }
    }
    if (marks_node(&(struct marks){.resources = finder->handle->needs->node.resources}, node))
        learn_from_resources(finder, node->capacity);
}

/* The first allocation of the pod that is of no known kind. */
static const struct pair *stray_allocation(const struct finder *finder, const struct pod *pod)
{
    FOR_EACH (const struct pair, annotation, pod->meta.annotations)
        if (str_matches(annotation->key, ALLOCATION_KEY) && vgpu_has_entries(annotation->value) &&
            !kind_with_key(finder, annotation->key))
            return annotation;
    return NULL;
}

/* The two keys of a kind need not have one word, but its pods name the cards of its register. */
static struct vgpu_kind *kind_that_lists(struct finder *finder, const struct pod *pod,
                                         struct str allocation)
{
    const struct node *node = snapshot_node(finder->handle->snapshot, pod->node_name);
    vgpu_entry_list entries = {0};
    if (!node || !vgpu_allocation_parse(&finder->scratch, allocation, &entries) || !entries.len)
        return NULL;
    FOR_EACH (struct vgpu_kind, kind, finder->kinds) {
        vgpu_record_list records = vgpu_register_read(&finder->scratch, kind, node);
        FOR_EACH (const struct vgpu_record, record, records)
            if (str_equal(record->id, entries.items->card_id) &&
                !vgpu_annotation(&pod->meta, kind->allocation_keys).value.len)
                return kind;
    }
    return NULL;
}

static void learn_from_pod(struct finder *finder, const struct pod *pod)
{
    FOR_EACH_CONTAINER (container, pod)
        learn_from_resources(finder, container->limits);
    const struct pair *stray = stray_allocation(finder, pod);
    struct str word = stray ? word_in(stray->key, STR(ALLOCATION_KEY)) : (struct str){0};
    if (word.len == 0)
        return;
    struct arena *arena = finder->handle->arena;
    struct vgpu_kind *kind = kind_that_lists(finder, pod, stray->value);
    if (!kind)
        add_member(finder, family_of(finder, word), word);
    else if (may_learn_more(finder))
        kind->allocation_keys = patterns_add(
            arena, kind->allocation_keys, keys_with_word(arena, strangers.allocation_keys, word));
}

/* Without HAMi, a vendor's own plugin serves some of the same names. */
static pod_list telling_pods(struct finder *finder)
{
    pod_list pods = {0};
    MAP_FOR_EACH (const struct pod, pod, &finder->handle->snapshot->objects[KIND_POD]) {
        bool waits_for_hami =
            pod->node_name.len == 0 && (finder->is_in_sight || hami_schedules(pod));
        if (waits_for_hami || (!pod->is_non_gpu && stray_allocation(finder, pod)))
            VEC_PUSH(finder->handle->arena, &pods, pod);
    }
    pods_sort(pods);
    return pods;
}

vgpu_kind_list hami_kinds_find(const struct scheme_handle *handle, const struct vgpu_config *config)
{
    struct finder finder = {handle, config, .is_in_sight = config->map};
    read_table(&finder);

    object_list nodes = snapshot_sorted(handle->arena, handle->snapshot, KIND_NODE);
    for (size_t i = 0; i < nodes.len; i++) {
        learn_from_node(&finder, (const struct node *)nodes.items[i]);
        arena_reset(&finder.scratch);
    }
    pod_list pods = telling_pods(&finder);
    for (size_t i = 0; i < pods.len && finder.word_count <= MAX_WORDS; i++) {
        learn_from_pod(&finder, pods.items[i]);
        arena_reset(&finder.scratch);
    }
    if (finder.word_count > MAX_WORDS)
        notice_cluster(handle, NOTICE_UNREADABLE_OBJECT,
                       "HAMi has over %d kinds of card here, and the rest are left out", MAX_WORDS);

    FOR_EACH (struct vgpu_kind, kind, finder.kinds)
        if (kind->needs_register && !kind->is_configured)
            hami_names_infer(handle, nodes, kind);
    arena_free(&finder.scratch);
    return finder.kinds;
}

static bool names_a_family(const struct vendors *vendors, struct str resource)
{
    FOR_EACH (const struct vendor, vendor, vendors->rows)
        FOR_EACH (const struct vgpu_kind, kind, vendor->hami_kinds)
            if (kind->words && word_of_resource(kind, resource).len)
                return true;
    return false;
}

static bool may_teach_names(const struct vendors *vendors, vgpu_kind_list kinds,
                            const struct container *container)
{
    FOR_EACH (const struct pair, limit, container->limits)
        if (names_a_family(vendors, limit->key))
            return true;
    FOR_EACH (const struct vgpu_kind, kind, kinds)
        if (kind->needs_register && !kind->is_configured &&
            vgpu_names(container, kind->resources.count))
            return true;
    return false;
}

bool hami_kinds_depend_on(const struct scheme_handle *handle, vgpu_kind_list kinds,
                          const struct pod *pod)
{
    const struct vgpu_kind *nvidia = handle->vendors->rows.items->hami_kinds.items;
    FOR_EACH (const struct pair, annotation, pod->meta.annotations)
        if (str_matches(annotation->key, ALLOCATION_KEY) &&
            !str_matches_any(annotation->key, nvidia->allocation_keys))
            return true;
    FOR_EACH_CONTAINER (container, pod)
        if (may_teach_names(handle->vendors, kinds, container))
            return true;
    return false;
}
