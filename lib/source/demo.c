#include "source/demo.h"

#include "base/doc_merge.h"
#include "codec/yaml.h"
#include "model/encode_doc.h"
#include "source/demo_data.h"
#include "source/saved.h"
#include "sys/clock.h"

static struct doc *encoded(struct arena *arena, enum object_kind kind, const struct meta *object)
{
    struct doc *doc = doc_new(arena, DOC_OBJECT);
    encode_doc(arena, kind == KIND_NODE ? &node_schema : &pod_schema, object, doc);
    return doc;
}

/* What the API server would make of the step's object before the patch. */
static struct doc *object_of(struct arena *arena, const struct snapshot *snapshot,
                             enum object_kind kind, struct str key, bool terminates)
{
    const struct meta *stored = map_get(&snapshot->objects[kind], key);
    struct pod pod = {.meta.created_at = snapshot->now, .phase = STR("Pending")};
    if (stored && !terminates)
        return encoded(arena, kind, stored);
    if (stored) {
        pod = *(const struct pod *)stored;
        pod.meta.deleted_at = snapshot->now;
    }
    str_cut(str_copy(arena, key), '/', &pod.meta.namespace, &pod.meta.name);
    return encoded(arena, KIND_POD, &pod.meta);
}

static void take_step(struct demo_player *player, const struct doc *step)
{
    struct snapshot *snapshot = player->snapshot;
    if (doc_get(step, "delete")) {
        snapshot_remove(snapshot, KIND_POD, doc_text_at(step, "delete"));
        return;
    }

    const struct doc *node = doc_get(step, "node"), *ending = doc_get(step, "terminate");
    const struct doc *patch = doc_get(step, "set");
    struct item_type type = {node ? KIND_NODE : KIND_POD, NULL};
    struct str key = doc_text(node ? node : ending ? ending : doc_get(step, "pod"));
    struct arena arena = {0};
    const struct doc *object = object_of(&arena, snapshot, type.kind, key, ending);
    struct meta *kept =
        decoder_read_doc(&player->decoder, type, patch ? doc_merge(&arena, object, patch) : object)
            .kept;
    if (kept)
        snapshot_put(snapshot, type.kind, kept);
    arena_free(&arena);
}

static void cue(struct demo_player *player, const struct doc *step)
{
    player->next = step ? step : doc_first(player->steps);
    player->next_seconds += doc_int(doc_get(player->next, "after")).value;
}

bool demo_begin(struct arena *arena, const struct read_set *read_set, struct snapshot *snapshot,
                struct demo_player *player, struct err *err)
{
    *player = (struct demo_player){
        {.read_set = read_set}, snapshot, .start = snapshot->now, .began_ms = clock_monotonic_ms()};
    struct str script = {(const char *)demo_script_yaml, demo_script_yaml_len};
    if (!yaml_parse(arena, script, &player->steps, err))
        return err_wrap(err, "reading the demo's script");
    cue(player, NULL);
    return true;
}

void demo_play(struct demo_player *player, int64_t seconds)
{
    for (; player->next_seconds <= seconds; cue(player, player->next->next)) {
        player->snapshot->now = player->start + player->next_seconds;
        take_step(player, player->next);
    }
    player->snapshot->now = player->start + seconds;
}

static void step_player(void *context, struct feed_status *status)
{
    const struct demo_player *player = context;
    int64_t due_ms = player->began_ms + player->next_seconds * 1000;
    status->has_changes = clock_monotonic_ms() >= due_ms;
    status->wake_ms = status->has_changes ? CLOCK_NEVER : due_ms;
}

static void apply_player(void *context)
{
    struct demo_player *player = context;
    demo_play(player, (clock_monotonic_ms() - player->began_ms) / 1000);
}

static void free_player(void *player)
{
    decoder_free(&((struct demo_player *)player)->decoder);
}

static bool read_metrics(struct arena *arena, struct usage_record *usage, struct err *err)
{
    struct str text = {(const char *)demo_metrics_yaml, demo_metrics_yaml_len};
    const struct doc *nodes = NULL;
    bool ok = yaml_parse(arena, text, &nodes, err);
    usage->is_read = true;
    DOC_FOR_EACH (node, nodes) {
        struct usage_record found = {0};
        struct exposition reader = {.sink = usage_sink(&found)};
        ok = ok && exposition_feed(&reader, doc_text(node), err) &&
             usage_absorb(usage, &found, node->key, err);
        exposition_free(&reader);
        usage_free(&found);
    }
    return ok;
}

static bool skip_ahead(const struct fleet *fleet, struct snapshot *snapshot, struct err *err)
{
    struct demo_player player;
    bool ok = demo_begin(fleet->arena, fleet->read_set, snapshot, &player, err);
    if (ok)
        demo_play(&player, fleet->options.demo_seconds);
    free_player(&player);
    return ok;
}

bool demo_open(struct fleet *fleet, struct err *err)
{
    if (!fleet->options.demo)
        return true;
    struct arena *arena = fleet->arena;
    struct saved saved = {arena, fleet->read_set, clock_unix_seconds(),
                          .snapshots = fleet->snapshots};
    struct str text = {(const char *)demo_yaml, demo_yaml_len};
    struct str jobs = {(const char *)demo_jobs_yaml, demo_jobs_yaml_len};
    if (!saved_read(&saved, STR("the demo"), chunk_source_of(&text), err) ||
        !saved_read(&saved, STR("the demo's jobs"), chunk_source_of(&jobs), err))
        return false;
    struct snapshot *snapshot = fleet->snapshots->items[0];
    if (fleet->options.usage.from_exporters && !read_metrics(arena, &snapshot->usage, err))
        return false;
    if (!fleet->options.watch)
        return !fleet->options.demo_seconds || skip_ahead(fleet, snapshot, err);

    struct demo_player *player = ARENA_NEW(arena, struct demo_player);
    VEC_PUSH(fleet->arena, &fleet->feeds,
             (struct feed){step_player, apply_player, free_player, player, snapshot});
    return demo_begin(arena, fleet->read_set, snapshot, player, err);
}
