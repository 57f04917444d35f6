#include "model/schema.h"

#include "base/alloc.h"

#include <string.h>

#define ALIGNMENT sizeof(int64_t)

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

/* A clone is laid out as structs, then text. The same walk first measures, with block NULL, and
 * then moves; only while moving does it write to the object. */
struct layout {
    char *block;
    size_t structs_end, text_end;
};

static void move_text(struct layout *layout, struct str *text)
{
    if (layout->block)
        text->ptr =
            text->len ? memcpy(layout->block + layout->text_end, text->ptr, text->len) : NULL;
    layout->text_end += text->len;
}

static void *move_structs(struct layout *layout, void *structs, size_t size)
{
    if (layout->block)
        structs = size ? memcpy(layout->block + layout->structs_end, structs, size) : NULL;
    /* A struct of nothing but bools must not put those after it out of line. */
    layout->structs_end += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return structs;
}

static struct any_vec move_vec(struct layout *layout, void *member, size_t item_size)
{
    struct any_vec vec;
    memcpy(&vec, member, sizeof vec);
    vec.items = move_structs(layout, vec.items, vec.len * item_size);
    if (layout->block)
        memcpy(member, &vec, sizeof vec);
    return vec;
}

static void move_texts(struct layout *layout, str_list *texts)
{
    move_vec(layout, texts, sizeof(struct str));
    FOR_EACH (struct str, text, *texts)
        move_text(layout, text);
}

static void move_pairs(struct layout *layout, pair_list *pairs)
{
    move_vec(layout, pairs, sizeof(struct pair));
    FOR_EACH (struct pair, pair, *pairs) {
        move_text(layout, &pair->key);
        move_text(layout, &pair->value);
    }
}

static bool is_blank(const char *bytes, size_t size)
{
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static void move_members(struct layout *layout, const struct schema *schema, void *object)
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
            move_text(layout, member);
            break;
        case FIELD_TEXTS:
            move_texts(layout, member);
            break;
        case FIELD_TEXT_MAP:
        case FIELD_QUANTITIES:
            move_pairs(layout, member);
            break;
        case FIELD_GROUP:
        case FIELD_OPTIONAL:
            move_members(layout, field->schema, object);
            break;
        case FIELD_PART:
            move_members(layout, field->schema, member);
            break;
        case FIELD_MESSAGES: {
            struct any_vec vec = move_vec(layout, member, field->schema->size);
            for (size_t i = 0; i < vec.len; i++)
                move_members(layout, field->schema, (char *)vec.items + i * field->schema->size);
            break;
        }
        case FIELD_ANNEX: {
            void *annex = (void *)field_annex(field, object);
            size_t size = annex && !is_blank(annex, field->schema->size) ? field->schema->size : 0;
            annex = move_structs(layout, annex, size);
            if (layout->block)
                memcpy(member, &annex, sizeof annex);
            if (size)
                move_members(layout, field->schema, annex);
            break;
        }
        }
    }
}

void *schema_clone_sized(const struct schema *schema, const void *object, size_t *size)
{
    struct layout measured = {.structs_end = schema->size};
    move_members(&measured, schema, (void *)object);
    *size = size_add(measured.structs_end, measured.text_end);

    struct layout layout = {
        .block = xmalloc(*size),
        .structs_end = schema->size,
        .text_end = measured.structs_end,
    };
    move_members(&layout, schema, memcpy(layout.block, object, schema->size));
    return layout.block;
}

void *schema_clone(const struct schema *schema, const void *object)
{
    size_t size;
    return schema_clone_sized(schema, object, &size);
}
