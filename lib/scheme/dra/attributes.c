#include "scheme/dra/attributes.h"

#include "cel/quantity.h"
#include "cel/semver.h"
#include "codec/json_write.h"
#include "scheme/dra/api.h"

#include <string.h>

static const struct cel_value unreadable = {
    CEL_UNKNOWN, .text = STR_INIT("an attribute or a capacity cannot be read")};

/* A domain that the device lacks reads as an empty map. */
static const struct cel_map no_names = {0}, hidden_names = {.is_partial = true};
static const struct cel_value empty_domain = {CEL_MAP, .map = &no_names},
                              hidden_domain = {CEL_MAP, .map = &hidden_names};

struct str dra_intern(struct dra_attribute_reader *reader, struct str text)
{
    struct str *copy = map_get(&reader->texts, text);
    if (!copy) {
        copy = ARENA_NEW(&reader->scratch, struct str);
        *copy = str_copy(reader->arena, text);
        map_put(&reader->texts, *copy, copy);
    }
    return *copy;
}

void dra_attribute_reader_free(struct dra_attribute_reader *reader)
{
    map_free(&reader->texts);
    map_free(&reader->by_capacity);
    arena_free(&reader->scratch);
}

/* The name without its domain. */
static struct str split_name(struct str qualified, struct str driver, struct str *domain)
{
    struct str name;
    if (str_cut(qualified, '/', domain, &name))
        return name;
    *domain = driver;
    return qualified;
}

typedef struct cel_value value_reader(struct dra_attribute_reader *reader, const struct doc *doc);

static struct cel_value read_attribute(struct dra_attribute_reader *reader, const struct doc *doc)
{
    const struct doc *value;
    if ((value = doc_get(doc, "string")))
        return cel_string(dra_intern(reader, doc_text(value)));
    if ((value = doc_get(doc, "version")))
        return cel_semver(dra_intern(reader, doc_text(value)));
    if ((value = doc_get(doc, "bool")))
        return cel_bool(doc_is_true(value));
    struct amount integer = doc_int(doc_get(doc, "int"));
    return integer.known ? cel_int(integer.value) : unreadable;
}

static struct cel_value read_capacity(struct dra_attribute_reader *reader, const struct doc *doc)
{
    (void)reader;
    return cel_quantity(doc_text_at(doc, "value"));
}

static struct cel_map *keep_map(struct arena *arena, const struct cel_entry *entries, size_t count,
                                bool is_partial)
{
    struct cel_map *map = ARENA_NEW(arena, struct cel_map);
    map->entries.items =
        memcpy(arena_array(arena, count, sizeof *entries), entries, count * sizeof *entries);
    map->entries.len = count;
    map->is_partial = is_partial;
    return map;
}

static const struct cel_map *read_domains(struct dra_attribute_reader *reader,
                                          const struct doc *members, struct str driver,
                                          value_reader *read, bool is_partial)
{
    struct cel_entry domains[DRA_MAX_ENTRIES], names[DRA_MAX_ENTRIES];
    struct cel_map seen = {.entries.items = domains};
    size_t member_count = 0;
    DOC_FOR_EACH (member, members)
        member_count++;
    if (member_count > DRA_MAX_ENTRIES) {
        members = NULL;
        is_partial = true;
    }

    DOC_FOR_EACH (first, members) {
        struct str domain, other;
        split_name(first->key, driver, &domain);
        if (cel_map_find(&seen, domain))
            continue;
        size_t count = 0;
        for (const struct doc *member = first; member; member = member->next) {
            struct str name = split_name(member->key, driver, &other);
            if (!str_equal(other, domain))
                continue;
            struct cel_value value = read(reader, member);
            names[count++] = (struct cel_entry){dra_intern(reader, name),
                                                cel_is_failure(value) ? unreadable : value};
        }
        domains[seen.entries.len++] = (struct cel_entry){
            dra_intern(reader, domain), cel_map(keep_map(reader->arena, names, count, is_partial))};
    }
    struct cel_map *map = keep_map(reader->arena, domains, seen.entries.len, is_partial);
    map->fallback = is_partial ? &hidden_domain : &empty_domain;
    return map;
}

static void read_capacities(struct dra_attribute_reader *reader, const struct doc *capacity,
                            struct dra_device *device)
{
    struct buf json = {0};
    if (capacity)
        json_write(&json, capacity, JSON_ONE_LINE);
    struct str key = buf_finish(&json, &reader->scratch);
    const struct dra_device *twin = map_get(&reader->by_capacity, key);
    if (twin) {
        device->capacity = twin->capacity;
        device->capacity_keys = twin->capacity_keys;
        return;
    }
    device->capacity = read_domains(reader, capacity, device->driver, read_capacity, false);
    DOC_FOR_EACH (member, capacity)
        VEC_PUSH(reader->arena, &device->capacity_keys, dra_intern(reader, member->key));
    map_put(&reader->by_capacity, key, device);
}

void dra_attributes_read(struct dra_attribute_reader *reader, const struct doc *fields,
                         struct str driver, struct dra_device *device)
{
    device->driver = dra_intern(reader, driver);
    device->attributes = read_domains(reader, doc_get(fields, "attributes"), driver, read_attribute,
                                      reader->is_abridged);
    read_capacities(reader, doc_get(fields, "capacity"), device);
}

static const struct cel_value *find(const struct cel_map *domains, struct str driver,
                                    struct str qualified)
{
    struct str domain, name = split_name(qualified, driver, &domain);
    const struct cel_value *names = cel_map_find(domains, domain);
    const struct cel_value *value = names ? cel_map_find(names->map, name) : NULL;
    return !value && domains->is_partial ? &unreadable : value;
}

const struct cel_value *dra_attribute(const struct dra_device *device, struct str name)
{
    return find(device->attributes, device->driver, name);
}

const struct cel_value *dra_capacity(const struct dra_device *device, struct str key)
{
    return str_list_has(device->capacity_keys, key) ? find(device->capacity, device->driver, key)
                                                    : NULL;
}

bool dra_attributes_equal(const struct cel_value *a, const struct cel_value *b)
{
    if (a->type != b->type)
        return false;
    if (a->type == CEL_BOOL)
        return a->boolean == b->boolean;
    return a->type == CEL_INT ? a->integer == b->integer : str_equal(a->text, b->text);
}
