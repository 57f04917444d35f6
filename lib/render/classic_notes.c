#include "account/access.h"
#include "render/classic.h"

#include <string.h>

enum topic {
    GPUS_DOWN,
    NO_ROW,
    NOT_READY,
    CORDONED,
    TAINTED,
    NO_INDICES,
    COMPUTE_SHARES,
    TERMINATING,
    WAITING,
    TOPIC_COUNT,
};

/* Those of one command stand together, and share a note. */
static const struct wording {
    const char *noun, *what, *command;
} wordings[TOPIC_COUNT] = {
    [GPUS_DOWN] = {"node", "whose GPUs are not up", "nodes"},
    [NO_ROW] = {"node", "with no row here", "nodes"},
    [NOT_READY] = {"node", "not ready", "nodes"},
    [CORDONED] = {"node", "cordoned", "nodes"},
    [TAINTED] = {"node", "tainted", "nodes"},
    [NO_INDICES] = {"node", "whose cards stand in no known order", "gpus"},
    [COMPUTE_SHARES] = {"node", "with compute shares too", "gpus"},
    [TERMINATING] = {"pod", "terminating, and still counted", "pods"},
    [WAITING] = {"pod", "waiting for a node", "pods"},
};

static enum topic state_topic(const struct gpu_node *node)
{
    if (node->gpus_are_down)
        return GPUS_DOWN;
    if (!classic_has_row(node))
        return NO_ROW;
    enum access access = gpu_node_access(node);
    if (access == ACCESS_OPEN || access == ACCESS_UNKNOWN)
        return TOPIC_COUNT;
    return access == ACCESS_NOT_READY ? NOT_READY : access == ACCESS_CORDONED ? CORDONED : TAINTED;
}

static void collect(struct arena *arena, const struct gpu_node *node, str_list names[TOPIC_COUNT])
{
    enum topic state = state_topic(node);
    if (state != TOPIC_COUNT)
        VEC_PUSH(arena, &names[state], node->name);
    if (!classic_has_row(node))
        return;
    if (node->gpus.len && !gpu_node_has_indices(node))
        VEC_PUSH(arena, &names[NO_INDICES], node->name);
    if (node->allocated.cores.value)
        VEC_PUSH(arena, &names[COMPUTE_SHARES], node->name);

    struct arena scratch = {0};
    share_list holders = node_holders(&scratch, node);
    FOR_EACH (const struct share, holder, holders)
        if (pod_is_terminating(holder->pod))
            VEC_PUSH(arena, &names[TERMINATING], holder->pod->meta.key);
    arena_free(&scratch);
}

static bool converts_gib(const struct ledger *ledger, const struct look *look)
{
    if (look->unit != UNIT_AUTOMATIC || classic_unit(ledger, look) == UNIT_GIB)
        return false;
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        if (classic_has_row(node) && node->counts_in_gib)
            return true;
    return false;
}

str_list classic_notes(struct arena *arena, const struct ledger *ledger, const struct look *look)
{
    str_list names[TOPIC_COUNT] = {0}, notes = {0};
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        collect(arena, node, names);
    FOR_EACH (const struct waiting_pod, entry, ledger->waiting)
        VEC_PUSH(arena, &names[WAITING], entry->pod->meta.key);

    str_list parts = {0};
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++) {
        const struct wording *wording = &wordings[topic];
        if (names[topic].len)
            str_list_add(
                arena, &parts, "%s %s%s", format_count(arena, names[topic].len, wording->noun).ptr,
                wording->what,
                look->width ? ""
                            : str_format(arena, " (%s)", format_some(arena, names[topic]).ptr).ptr);
        bool ends_note =
            topic + 1 == TOPIC_COUNT || strcmp(wording->command, wording[1].command) != 0;
        if (ends_note && parts.len) {
            struct follow_up more = {.words = str_from(wording->command)};
            str_list_add(arena, &notes, "%s; see: %s", str_join(arena, parts, "; ").ptr,
                         follow_up_command(arena, more, look->source_flags).ptr);
            parts.len = 0;
        }
    }
    if (converts_gib(ledger, look))
        VEC_PUSH(arena, &notes, STR("the nodes count in different units, so all are shown in MiB"));
    return notes;
}
