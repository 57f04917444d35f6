/* A device's attributes and capacities as selectors see them: maps from a domain to a map from a
 * name to a value. A name with no domain is in that of the driver. */
#ifndef SCHEME_DRA_ATTRIBUTES_H
#define SCHEME_DRA_ATTRIBUTES_H

#include "base/doc.h"
#include "base/map.h"
#include "cel/value.h"
#include "scheme/dra/card.h"

/* For the devices of one pool, which have most texts in common. Start with the first two set. */
struct dra_attribute_reader {
    struct arena *arena;
    bool is_abridged; /* the slices come from a snapshot that kept only some attributes */
    struct arena scratch;
    struct map texts;
    struct map by_capacity; /* the first device that has each, by its JSON */
};

/* Sets the driver, attributes and capacity of a device from its fields in a slice. */
void dra_attributes_read(struct dra_attribute_reader *reader, const struct doc *fields,
                         struct str driver, struct dra_device *device);

/* A copy in the reader's arena, which equal texts share. */
struct str dra_intern(struct dra_attribute_reader *reader, struct str text);

void dra_attribute_reader_free(struct dra_attribute_reader *reader);

/* By "domain/name" or "name". NULL if the device has none, and unknown if that cannot be told. */
const struct cel_value *dra_attribute(const struct dra_device *device, struct str name);

/* The same for a capacity, which a request has to spell as the slice does. */
const struct cel_value *dra_capacity(const struct dra_device *device, struct str key);

/* As a constraint compares two that are known: by type, and versions by their text. */
bool dra_attributes_equal(const struct cel_value *a, const struct cel_value *b);

#endif
