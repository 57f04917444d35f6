#include "source/demo.h"

#include "codec/yaml.h"
#include "source/demo_data.h"
#include "source/encode.h"

/* Objects are merged member by member, and anything else is replaced. */
static struct doc *merge(struct arena *arena, const struct doc *base, const struct doc *patch)
{
    if (doc_type(base) != DOC_OBJECT || patch->type != DOC_OBJECT)
        return doc_new_alias(arena, patch);
    struct doc *merged = doc_new(arena, DOC_OBJECT);
    DOC_FOR_EACH (member, base)
        if (!doc_member(patch, member->key))
            doc_put_member(merged, member->key, doc_new_alias(arena, member));
    DOC_FOR_EACH (member, patch)
        doc_put_member(merged, member->key, merge(arena, doc_member(base, member->key), member));
    return merged;
}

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
        snapshot_remove(snapshot, KIND_POD, doc_text(doc_get(step, "delete")));
        return;
    }

    const struct doc *node = doc_get(step, "node"), *ending = doc_get(step, "terminate");
    const struct doc *patch = doc_get(step, "set");
    struct item_type type = {node ? KIND_NODE : KIND_POD, NULL};
    struct str key = doc_text(node ? node : ending ? ending : doc_get(step, "pod"));
    struct arena arena = {0};
    const struct doc *object = object_of(&arena, snapshot, type.kind, key, ending);
    struct meta *kept =
        decoder_read_doc(&player->decoder, type, patch ? merge(&arena, object, patch) : object)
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
    *player = (struct demo_player){{.read_set = read_set}, snapshot, .start = snapshot->now};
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

void demo_free(struct demo_player *player)
{
    decoder_free(&player->decoder);
}
