/* The fuzz targets. Each takes any bytes, and aborts if a property does not hold. None opens a
 * file, runs a program or dials a server, whatever its input names. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "account/cluster.h"
#include "tests/unit/support_properties.h"

typedef void fuzz_target(struct arena *arena, struct str input);

fuzz_target fuzz_arguments, fuzz_autoscaler, fuzz_cel, fuzz_commands, fuzz_credential,
    fuzz_discovery, fuzz_encodings, fuzz_exposition, fuzz_history, fuzz_jobs, fuzz_json,
    fuzz_kubeconfig, fuzz_manifest, fuzz_numbers, fuzz_plans, fuzz_prices, fuzz_promql,
    fuzz_protobuf, fuzz_refusal, fuzz_saved, fuzz_schemes, fuzz_selector, fuzz_series,
    fuzz_terminal, fuzz_url, fuzz_watch, fuzz_yaml;

/* The target that has the name of a folder in tests/fuzz/seeds. It ends the process if none has. */
fuzz_target *fuzz_choose(const char *name);
void fuzz_run(fuzz_target *target, const void *bytes, size_t len);

#define REQUIRE(property) ((property) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #property))
_Noreturn void fuzz_fail(const char *file, int line, const char *property);

/* As --from does. The caller frees the snapshots, after a failure too. */
bool fuzz_read_saved(struct arena *arena, const struct read_set *read_set, struct str input,
                     snapshot_set *snapshots);

/* The sample cluster, without use. All inputs share it, since to read it takes longer than they do.
 */
struct snapshot *fuzz_demo(void);

/* Reads saved objects as `why` does, and if that works, asks about their clusters. */
void fuzz_clusters(struct arena *arena, struct str input,
                   void (*ask)(struct arena *, cluster_list));

/* Returns the outcome, which has to be the same however the input is cut. */
struct str require_same_in_chunks(struct arena *arena, reading *read, struct str input);

/* Valid UTF-8, with no control character but those allowed. */
void require_harmless(struct str text, const char *allowed);

#endif
