/* Real usage against what is allocated, and the cards' Xid errors, if a source was given. */
#include "check/audit.h"
#include "text/units.h"
#include "usage/join.h"
#include "usage/xids.h"

#include <inttypes.h>

static void check_shares(struct audit *audit, const struct gpu_node *node)
{
    struct arena *scratch = audit->scratch;
    holding_list holdings = gpu_node_holdings(scratch, node);
    FOR_EACH (const struct holding, holding, holdings) {
        const struct share *share = holding->share;
        if (!share_is_overused(share))
            continue;
        struct str place =
            holding->gpu ? str_format(scratch, " of GPU %" PRId64, holding->gpu->index) : STR("");
        audit_add(audit, FINDING_SHARE_OVERUSED, node->name, share->pod,
                  "it %s %s%s, and was given %s",
                  audit->ledger->peak_seconds ? "used up to" : "uses",
                  format_size(scratch, share_use(share)->mib).ptr, place.ptr,
                  format_size(scratch, share->held.mib).ptr);
    }
}

static void check_cards(struct audit *audit, const struct gpu_node *node)
{
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (gpu_is_overused(gpu))
            audit_add(audit, FINDING_GPU_OVERUSED, node->name, NULL,
                      "GPU %" PRId64 " has %s in use, and %s allocated", gpu->index,
                      format_size(audit->scratch, gpu_use(gpu)->mib).ptr,
                      format_size(audit->scratch, gpu->allocated.mib).ptr);
}

static struct str holders_text(struct arena *arena, const struct gpu_node *node,
                               const struct gpu *gpu)
{
    if (!gpu || (gpu->shares.len == 0 && (!node->tracked.per_card || node->has_unplaced)))
        return STR("which pods hold it is not known");
    str_list names = {0};
    FOR_EACH (const struct share, share, gpu->shares)
        VEC_PUSH(arena, &names, share->pod->meta.key);
    if (names.len == 0)
        return node->may_hold_more ? STR("no pod in sight holds it") : STR("no pod holds it");
    bool may_have_more = node->has_unplaced && !gpu->allocated.slots.known;
    return str_format(arena, "it is held by %s%s", str_join(arena, names, ", ").ptr,
                      may_have_more ? ", and perhaps by others" : "");
}

static void check_xids(struct audit *audit, const struct gpu_node *node)
{
    static const enum severity severities[] = {[XID_OF_APPLICATION] = SEVERITY_INFO,
                                               [XID_SUSPECT] = SEVERITY_WARNING,
                                               [XID_FATAL] = SEVERITY_ERROR};
    FOR_EACH (const struct xid_report, report, node->xids) {
        struct finding *finding = audit_add(audit, FINDING_GPU_XID, node->name, NULL, "%s; %s",
                                            xid_text(audit->scratch, report).ptr,
                                            holders_text(audit->scratch, node, report->gpu).ptr);
        finding->severity = severities[report->gravity];
    }
}

/* A card that the driver has lost may just drop out of the metrics. */
static void skip_silent_cards(struct audit *audit, const struct gpu_node *node)
{
    size_t count = 0;
    FOR_EACH (const struct gpu, gpu, node->gpus)
        count += gpu_use(gpu)->mib.known || gpu_use(gpu)->busy_percent.known;
    struct str name = node->name;
    if (count && count < node->gpus.len)
        audit_skip_nodes(audit, (str_list){&name, 1},
                         str_format(audit->scratch,
                                    "only %zu of its %zu cards have metrics; "
                                    "nvidia-smi tells whether the others are there",
                                    count, node->gpus.len));
}

static void skip_unmeasured(struct audit *audit)
{
    FOR_EACH (struct notice, notice, audit->ledger->notices) {
        if (notice->code != NOTICE_USAGE_UNKNOWN)
            continue;
        if (notice->node.len)
            audit_skip_nodes(audit, (str_list){&notice->node, 1}, notice->message);
        else
            audit_skip(audit, "%.*s", STR_ARG(notice->message));
    }
    if (audit->ledger->peak_seconds)
        audit_skip(audit, "what whole cards use: a peak may be that of pods which are gone");
}

void audit_usage(struct audit *audit)
{
    if (!audit->ledger->has_usage)
        return;
    FOR_EACH (const struct gpu_node, node, audit->ledger->nodes) {
        check_shares(audit, node);
        check_cards(audit, node);
        check_xids(audit, node);
        skip_silent_cards(audit, node);
    }
    skip_unmeasured(audit);
}
