/* What the property tests and the fuzz targets both check. It does without cmocka. */
#ifndef TESTS_UNIT_SUPPORT_PROPERTIES_H
#define TESTS_UNIT_SUPPORT_PROPERTIES_H

#include "codec/chunk_source.h"
#include "codec/list_sink.h"
#include "model/ledger.h"
#include "model/snapshot.h"

/* The same numbers for the same seed, on any platform. */
struct dice {
    uint64_t state;
};

size_t dice_roll(struct dice *dice, size_t sides); /* from 0 */

/* A reading uses up a source, and describes all that came of it. */
typedef struct str reading(struct arena *arena, struct chunk_source source);

reading read_as_json, read_as_yaml, read_as_saved_text, read_as_text, read_as_dump;
reading read_as_protobuf_nodes, read_as_protobuf_pods, read_as_json_nodes, read_as_json_pods;

struct str read_in_chunks(struct arena *arena, reading *read, struct str text, size_t longest,
                          uint64_t seed);

/* A node's allocated figures are those of its cards and its unplaced pods, and the rest is free. */
bool node_adds_up(const struct gpu_node *node);

#endif
