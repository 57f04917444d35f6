/* A tree of JSON's data types: what the JSON and YAML readers yield, and their writers take.
 * It lives in an arena, and borrows the text that it is built from. Every reading function takes
 * NULL as "absent", so that lookups chain. */
#ifndef BASE_DOC_H
#define BASE_DOC_H

#include "base/amount.h"
#include "base/arena.h"
#include "base/str.h"

#include <stdbool.h>

/* The readers refuse deeper nesting, which bounds every recursion over a tree. */
#define DOC_MAX_DEPTH 200

/* The largest single object that any reader takes. The API server stores none above 1.5 MiB. */
#define DOC_MAX_BYTES (16 * MIB)

/* How many values it may have, in any encoding. A value takes two bytes to write and a hundred to
 * hold, so DOC_MAX_BYTES alone would allow gigabytes. */
#define DOC_MAX_VALUES ((size_t)500000)

enum doc_type {
    DOC_NULL,
    DOC_BOOL,
    DOC_NUMBER,
    DOC_STRING,
    DOC_ARRAY,
    DOC_OBJECT,
    DOC_DEFERRED, /* only for the writers: see doc_new_deferred */
};

typedef struct doc *doc_maker(struct arena *arena, const void *source);

struct doc {
    enum doc_type type;
    unsigned line : 30;       /* in a saved file, and that of its key if it has one; else 0 */
    unsigned is_merged : 1;   /* a member that YAML's "<<" has brought */
    unsigned is_repeated : 1; /* a member whose key was written more than once */
    struct str key;           /* set on the members of an object */
    struct doc *next;         /* the next member or element */
    union {
        struct str text; /* of a scalar: "true", "12", or the string */
        struct {
            struct doc *first, *last; /* of an array or an object */
        };
        struct {
            doc_maker *make;
            const void *source;
        };
    };
};

/* Walks the elements of an array or the members of an object; anything else has none. */
#define DOC_FOR_EACH(child, parent)                                                                \
    for (const struct doc *(child) = doc_first(parent); (child); (child) = (child)->next)

const struct doc *doc_first(const struct doc *parent);
enum doc_type doc_type(const struct doc *doc); /* DOC_NULL for NULL */
bool doc_is_container(const struct doc *doc);

/* The last member of that name, or NULL if there is none or it is null. */
const struct doc *doc_member(const struct doc *object, struct str key);

/* The same along a path, such as "spec.pool.name". */
const struct doc *doc_get(const struct doc *object, const char *path);

struct str doc_text(const struct doc *scalar);   /* empty for anything else */
struct amount doc_int(const struct doc *number); /* unknown for anything but a whole number */
bool doc_is_true(const struct doc *doc);
struct str doc_text_at(const struct doc *object, const char *path);

/* The texts of an array's elements, and of an object's members with their keys. */
str_list doc_texts(struct arena *arena, const struct doc *array);
pair_list doc_pairs(struct arena *arena, const struct doc *object);

/* "a string", "a list" and so on, for messages. */
const char *doc_type_name(enum doc_type type);

struct doc *doc_new(struct arena *arena, enum doc_type type);
struct doc *doc_new_scalar(struct arena *arena, enum doc_type type, struct str text);
struct doc *doc_new_string(struct arena *arena, struct str text);
struct doc *doc_new_bool(struct arena *arena, bool value);
struct doc *doc_new_amount(struct arena *arena, struct amount amount); /* null if unknown */
struct doc *doc_new_optional(struct arena *arena, struct str text);    /* null if empty */
struct doc *doc_new_strings(struct arena *arena, str_list texts);
struct doc *doc_new_pairs(struct arena *arena, pair_list pairs);

void doc_set_line(struct doc *doc, size_t line);

/* An element of an array that is made only while it is written, so that a long list of large
 * elements never is in memory whole. A writer calls doc_realise on each element. */
struct doc *doc_new_deferred(struct arena *arena, doc_maker *make, const void *source);
const struct doc *doc_realise(struct arena *scratch, const struct doc *doc);

/* A node that shares the children of another, to be hung in a second place. */
struct doc *doc_new_alias(struct arena *arena, const struct doc *original);

/* A copy that borrows nothing, for a tree that has to outlive its reader's call. */
struct doc *doc_copy(struct arena *arena, const struct doc *original);

/* These add a child at the end, and return it. */
struct doc *doc_append(struct doc *parent, struct doc *child);
struct doc *doc_put(struct doc *object, const char *key, struct doc *value);
struct doc *doc_put_member(struct doc *object, struct str key, struct doc *value);

/* Of the members with one key only the last stays, as with kubectl. */
void doc_drop_overridden(struct doc *object);

/* Adds new objects along a path, such as "spec.containers[].resources", and returns the innermost.
 * A step that ends in [] is an array with that one object. */
struct doc *doc_put_path(struct arena *arena, struct doc *object, const char *path);

#endif
