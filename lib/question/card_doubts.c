#include "question/card_doubts.h"

#include "text/units.h"

static const char *offer_usage(const struct answer *answer)
{
    return answer->view.has_usage ? "" : "; --usage would ask dcgm-exporter";
}

static const struct gpu *selected_card(const struct filter *filter, const struct gpu_node *node)
{
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (filter_shows_gpu(filter, node, gpu))
            return gpu;
    return NULL;
}

/* An exporter may have shown a card to be full. */
static bool may_miss_pods(const struct filter *filter, const struct gpu_node *node)
{
    const struct gpu *gpu = selected_card(filter, node);
    if (gpu)
        return node->unplaced.len && !(node->pools.len && gpu->allocated.slots.known);
    return filter->gpu_index.known &&
           (!gpu_node_has_indices(node) || (!node->gpu_count.known && node->unplaced.len));
}

static void note_node(struct answer *answer, const struct gpu_node *node)
{
    const struct filter *filter = &answer->options->filter;
    bool exporter_knows = node->pools.len || node->numbers_cards_itself;
    if (may_miss_pods(filter, node))
        answer_note(answer,
                    "%.*s has pods whose card is not known, and may be this one%s; "
                    "the command 'pods' lists them if you name just the node",
                    STR_ARG(node->name), exporter_knows ? offer_usage(answer) : "");
    else if (filter->gpu_index.known && (node->numbers_cards_itself || node->has_loose_indices))
        answer_note(answer, "the indexes of %.*s may not be those of nvidia-smi%s",
                    STR_ARG(node->name), offer_usage(answer));
}

static bool lacks_a_uuid(const struct gpu_node *node)
{
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (gpu->uuid.len == 0)
            return true;
    return !node->gpu_count.known && !node->is_virtual;
}

void note_card_doubts(struct answer *answer)
{
    const struct filter *filter = &answer->options->filter;
    if (!filter_narrows_cards(filter))
        return;
    str_list without_uuids = {0};
    FOR_EACH (const struct cluster *const, cluster, answer->clusters) {
        FOR_EACH (const struct gpu_node, node, (*cluster)->common.ledger->nodes) {
            note_node(answer, node);
            if (lacks_a_uuid(node))
                VEC_PUSH(answer->arena, &without_uuids, node->name);
        }
    }
    if (filter->uuid.len && answer->view.nodes.len == 0 && without_uuids.len)
        answer_note(answer, "no card that matches is known, but UUIDs are unknown on %s%s",
                    format_some(answer->arena, without_uuids).ptr, offer_usage(answer));
}
