#include "model/schema.h"

#include <string.h>

/* Every VEC has this layout. It is moved with memcpy, which aliasing rules allow. */
struct any_vec {
    void *items;
    size_t len;
};

void *field_in(const struct field *field, void *object)
{
    return (char *)object + field->offset;
}

const void *field_of(const struct field *field, const void *object)
{
    return (const char *)object + field->offset;
}

/* Of a field that is a list. */
static size_t field_len(const struct field *field, const void *object)
{
    struct any_vec vec;
    memcpy(&vec, field_of(field, object), sizeof vec);
    return vec.len;
}

const void *field_message_at(const struct field *field, const void *object, size_t index)
{
    struct any_vec vec;
    memcpy(&vec, field_of(field, object), sizeof vec);
    return index < vec.len ? (const char *)vec.items + index * field->schema->size : NULL;
}

void *field_add_message(const struct field *field, void *object, struct arena *arena)
{
    struct any_vec vec;
    size_t size = field->schema->size;
    memcpy(&vec, field_in(field, object), sizeof vec);
    vec.items = vec_make_room(arena, vec.items, vec.len++, size);
    memcpy(field_in(field, object), &vec, sizeof vec);
    return memset((char *)vec.items + (vec.len - 1) * size, 0, size);
}

const void *field_annex(const struct field *field, const void *object)
{
    const void *annex;
    memcpy(&annex, field_of(field, object), sizeof annex);
    return annex;
}

void *field_open_annex(const struct field *field, void *object, struct arena *arena)
{
    void *annex = (void *)field_annex(field, object);
    if (!annex)
        annex = arena_alloc(arena, field->schema->size);
    memcpy(field_in(field, object), &annex, sizeof annex);
    return annex;
}

/* The elements of lists of texts and of pairs, described as any other struct is. */
static const struct field text_fields[] = {{.type = FIELD_TEXT}};
static const struct field pair_fields[] = {
    {.type = FIELD_TEXT, .offset = offsetof(struct pair, key)},
    {.type = FIELD_TEXT, .offset = offsetof(struct pair, value)},
};
static const struct schema text_schema = {sizeof(struct str), {text_fields, COUNT_OF(text_fields)}};
static const struct schema pair_schema = {sizeof(struct pair),
                                          {pair_fields, COUNT_OF(pair_fields)}};

/* One walk interns and releases, so that the two cannot disagree. */
struct walk {
    struct intern_pool *pool;
    bool releases;
    struct arena drafts;
    size_t bytes;
};

static void visit_members(struct walk *walk, const struct schema *schema, void *object);

static void visit_text(struct walk *walk, struct str *text)
{
    if (walk->releases)
        intern_release(walk->pool, text->ptr);
    else
        text->ptr = intern(walk->pool, text->ptr, text->len);
    walk->bytes += text->len;
}

/* The member points to the structs. They are interned after what they point to in turn, when equal
 * ones have come to have equal bytes. Until then they are a draft, since they may be borrowed. */
static void visit_structs(struct walk *walk, const struct schema *schema, void *member,
                          size_t count)
{
    char *structs;
    size_t size = count * schema->size;
    memcpy(&structs, member, sizeof structs);
    if (size && !walk->releases)
        structs = memcpy(arena_alloc(&walk->drafts, size), structs, size);
    for (size_t i = 0; i < count; i++)
        visit_members(walk, schema, structs + i * schema->size);
    if (walk->releases) {
        intern_release(walk->pool, structs);
    } else {
        const void *copy = intern(walk->pool, structs, size);
        memcpy(member, &copy, sizeof copy);
    }
    walk->bytes += size;
}

static bool is_blank(const char *bytes, size_t size)
{
    return !bytes || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

static void visit_members(struct walk *walk, const struct schema *schema, void *object)
{
    FOR_EACH (const struct field, field, schema->fields) {
        void *member = field_in(field, object);
        switch (field->type) {
        case FIELD_INT:
        case FIELD_BOOL:
        case FIELD_ANY:
        case FIELD_TIME:
            break;
        case FIELD_TEXT:
            visit_text(walk, member);
            break;
        case FIELD_TEXTS:
            visit_structs(walk, &text_schema, member, field_len(field, object));
            break;
        case FIELD_TEXT_MAP:
        case FIELD_QUANTITIES:
            visit_structs(walk, &pair_schema, member, field_len(field, object));
            break;
        case FIELD_MESSAGES:
            visit_structs(walk, field->schema, member, field_len(field, object));
            break;
        case FIELD_ANNEX:
            visit_structs(walk, field->schema, member,
                          is_blank(field_annex(field, object), field->schema->size) ? 0 : 1);
            break;
        case FIELD_GROUP:
        case FIELD_OPTIONAL:
            visit_members(walk, field->schema, object);
            break;
        case FIELD_PART:
            visit_members(walk, field->schema, member);
            break;
        }
    }
}

size_t schema_intern(struct intern_pool *pool, const struct schema *schema, void *object)
{
    struct walk walk = {.pool = pool};
    visit_members(&walk, schema, object);
    arena_free(&walk.drafts);
    return walk.bytes;
}

void schema_release(struct intern_pool *pool, const struct schema *schema, void *object)
{
    visit_members(&(struct walk){pool, .releases = true}, schema, object);
}
