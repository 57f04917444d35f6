#include "scheme/dra/spec.h"

#include "scheme/dra/api.h"

/* The API server's ceilings. */
#define MAX_REQUESTS 32
#define MAX_ALTERNATIVES 8
#define MAX_CONSTRAINTS 32

struct scoped_constraint {
    const struct dra_constraint *constraint;
    const struct doc *requests; /* none: all */
};

struct reader {
    struct arena *arena;
    struct dra_classes *classes;
    struct dra_spec *spec;
    VEC(struct scoped_constraint) constraints;
};

static void read_constraint(struct reader *reader, const struct doc *doc)
{
    struct str distinct = doc_text_at(doc, "distinctAttribute");
    struct dra_constraint *constraint = ARENA_NEW(reader->arena, struct dra_constraint);
    *constraint = (struct dra_constraint){str_or(distinct, doc_text_at(doc, "matchAttribute")),
                                          .is_distinct = distinct.len};
    if (constraint->attribute.len == 0 || reader->constraints.len == MAX_CONSTRAINTS)
        reader->spec->is_unclear = true;
    else
        VEC_PUSH(reader->arena, &reader->constraints,
                 (struct scoped_constraint){constraint, doc_get(doc, "requests")});
}

/* A constraint names a request, or one of its alternatives as "request/alternative". */
static bool covers(const struct doc *names, struct str request, struct str alternative)
{
    DOC_FOR_EACH (name, names) {
        struct str main, part;
        bool has_part = str_cut(doc_text(name), '/', &main, &part);
        if (str_equal(main, request) && (!has_part || str_equal(part, alternative)))
            return true;
    }
    return !doc_first(names);
}

static struct toleration read_toleration(const struct doc *doc)
{
    return (struct toleration){doc_text_at(doc, "key"), doc_text_at(doc, "operator"),
                               doc_text_at(doc, "value"), doc_text_at(doc, "effect")};
}

static int64_t read_count(struct dra_spec *spec, const struct doc *doc)
{
    struct str mode = doc_text_at(doc, "allocationMode");
    if (str_is(mode, "All"))
        return 0;
    spec->is_unclear |= mode.len && !str_is(mode, "ExactCount");
    return doc_get(doc, "count") ? MAX(saturated(doc_int(doc_get(doc, "count"))), 1) : 1;
}

static struct dra_option read_option(const struct reader *reader, const struct doc *doc,
                                     struct str request)
{
    struct arena *arena = reader->arena;
    struct dra_spec *spec = reader->spec;
    struct str class_name = doc_text_at(doc, "deviceClassName");
    struct dra_option option = {
        .class = dra_find_class(reader->classes, class_name),
        .selectors = dra_selectors_read(arena, doc_get(doc, "selectors")),
        .count = read_count(spec, doc),
        .is_admin = doc_is_true(doc_get(doc, "adminAccess")),
    };
    bool takes_any = option.class && option.class->selectors.len + option.selectors.len == 0;
    spec->is_for_gpus |= takes_any || dra_is_gpu_class(reader->classes, class_name) ||
                         dra_selects_gpus(arena, reader->classes, doc_get(doc, "selectors"));
    spec->is_unclear |= !option.class && class_name.len == 0;
    if (!option.class)
        spec->missing_class = str_or(spec->missing_class, class_name);

    DOC_FOR_EACH (member, doc_get(doc, "capacity.requests"))
        if (option.capacities.len < DRA_MAX_ENTRIES)
            VEC_PUSH(arena, &option.capacities,
                     (struct dra_wanted){member->key, dra_quantity(member)});
    DOC_FOR_EACH (item, doc_get(doc, "tolerations"))
        if (option.tolerations.len < DRA_MAX_ENTRIES)
            VEC_PUSH(arena, &option.tolerations, read_toleration(item));
    FOR_EACH (const struct scoped_constraint, scoped, reader->constraints)
        if (covers(scoped->requests, request, doc_text_at(doc, "name")))
            VEC_PUSH(arena, &option.constraints, scoped->constraint);
    bool is_plain = option.class && option.count && !option.selectors.len && !option.capacities.len;
    option.survey = is_plain ? option.class->survey : reader->classes->survey_count++;
    return option;
}

/* v1beta1 has the fields of "exactly" in the request itself. */
static dra_option_list read_request(const struct reader *reader, const struct doc *doc)
{
    dra_option_list options = {0};
    struct str name = doc_text_at(doc, "name");
    DOC_FOR_EACH (alternative, doc_get(doc, "firstAvailable")) {
        if (options.len < MAX_ALTERNATIVES)
            VEC_PUSH(reader->arena, &options, read_option(reader, alternative, name));
        else
            reader->spec->is_unclear = true;
    }
    const struct doc *exactly = doc_get(doc, "exactly");
    if (options.len == 0)
        VEC_PUSH(reader->arena, &options, read_option(reader, exactly ? exactly : doc, name));
    return options;
}

struct dra_spec *dra_spec_read(struct arena *arena, struct dra_classes *classes,
                               const struct doc *devices)
{
    struct reader reader = {arena, classes, .spec = ARENA_NEW(arena, struct dra_spec)};
    devices = devices ? doc_copy(arena, devices) : NULL;
    DOC_FOR_EACH (constraint, doc_get(devices, "constraints"))
        read_constraint(&reader, constraint);
    DOC_FOR_EACH (request, doc_get(devices, "requests")) {
        if (reader.spec->requests.len < MAX_REQUESTS)
            VEC_PUSH(arena, &reader.spec->requests, read_request(&reader, request));
        else
            reader.spec->is_unclear = true;
    }
    return reader.spec;
}
