/* Describes a struct's fields once, for every decoder and for copying. */
#ifndef MODEL_SCHEMA_H
#define MODEL_SCHEMA_H

#include "base/arena.h"
#include "base/buf.h"
#include "base/intern.h"
#include "base/str.h"

#include <stddef.h>
#include <stdint.h>

enum field_type {
    FIELD_TEXT,       /* struct str */
    FIELD_INT,        /* int64_t */
    FIELD_BOOL,       /* bool */
    FIELD_ANY,        /* bool: a list has elements. They are not read, and nothing is written */
    FIELD_TIME,       /* int64_t: Unix seconds, 0 if unset */
    FIELD_TEXTS,      /* str_list */
    FIELD_TEXT_MAP,   /* pair_list */
    FIELD_QUANTITIES, /* pair_list, with the quantities as text */
    FIELD_GROUP,      /* a group of the parent's own members; with no name, inline in JSON */
    FIELD_OPTIONAL,   /* a group, with a bool at the offset that says it is there */
    FIELD_PART,       /* a struct that starts with such a bool */
    FIELD_MESSAGES,   /* a VEC of structs */
    FIELD_ANNEX,      /* a pointer to a struct with more fields of the same message, or NULL */
};

/* How much of an object is decoded. Details are what only scheduling and health depend on. */
enum depth {
    DEPTH_PLAIN,
    DEPTH_DETAILS,
};

struct field {
    struct str name; /* in JSON; empty for a member that only the product fills in */
    uint32_t number; /* in protobuf; 0 likewise */
    enum field_type type;
    size_t offset;
    const struct schema *schema; /* of a message */
    enum depth depth;            /* the least at which it is decoded */
};

struct schema {
    size_t size; /* of the struct */
    VEC(const struct field) fields;
};

/* Where the field lies in an object. */
void *field_in(const struct field *field, void *object);
const void *field_of(const struct field *field, const void *object);

/* The element at an index of a FIELD_MESSAGES field, or NULL past the end. */
const void *field_message_at(const struct field *field, const void *object, size_t index);

/* Adds a zeroed element to a FIELD_MESSAGES field, and returns it. */
void *field_add_message(const struct field *field, void *object, struct arena *arena);

/* The struct of a FIELD_ANNEX field: NULL if it has none, or made if need be. */
const void *field_annex(const struct field *field, const void *object);
void *field_open_annex(const struct field *field, void *object, struct arena *arena);

/* Replaces all that an object points to, at any depth, with the pool's copies. What it pointed to
 * is left as it was, and a blank annex is dropped. Returns the size of all that, as if none of it
 * were shared. */
size_t schema_intern(struct intern_pool *pool, const struct schema *schema, void *object);
void schema_release(struct intern_pool *pool, const struct schema *schema, void *object);

/* Appends bytes that are the same for two objects just if their fields are. */
void schema_fingerprint(const struct schema *schema, const void *object, struct buf *out);

#endif
