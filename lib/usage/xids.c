#include "usage/xids.h"

#include <inttypes.h>

/* The codes of applications are those that NVIDIA's device plugin passes over in its health check.
 * It takes any other for a failure, but only these call for a reset or a repair by NVIDIA's list.
 */
static const struct xid {
    int64_t code;
    enum xid_gravity gravity;
    const char *meaning;
} xids[] = {
    {13, XID_OF_APPLICATION, "a fault in the graphics engine"},
    {31, XID_OF_APPLICATION, "a bad memory address"},
    {43, XID_OF_APPLICATION, "a program was stopped after a fault"},
    {45, XID_OF_APPLICATION, "a program was cleaned up"},
    {68, XID_OF_APPLICATION, "a fault in the video decoder"},
    {109, XID_OF_APPLICATION, "a context switch timed out"},

    {63, XID_SUSPECT, "bad memory was set aside"},
    {92, XID_SUSPECT, "many memory errors were corrected"},
    {94, XID_SUSPECT, "a memory error that hit one program"},

    {46, XID_FATAL, "it has stopped"},
    {48, XID_FATAL, "a memory error that cannot be corrected"},
    {54, XID_FATAL, "it lacks power"},
    {62, XID_FATAL, "its controller has halted"},
    {64, XID_FATAL, "bad memory could not be set aside"},
    {74, XID_FATAL, "an NVLink error"},
    {79, XID_FATAL, "it has fallen off the bus"},
    {95, XID_FATAL, "a memory error that hit all programs"},
    {110, XID_FATAL, "a security fault"},
    {119, XID_FATAL, "its firmware does not answer"},
    {120, XID_FATAL, "its firmware has failed"},
    {136, XID_FATAL, "an NVLink did not come up"},
    {140, XID_FATAL, "a memory error that it did not recover from"},
    {143, XID_FATAL, "it could not be initialised"},
    {158, XID_FATAL, "a fatal timeout"},
    {167, XID_FATAL, "a fatal timeout on the bus"},
    {169, XID_FATAL, "its controller has halted"},
    {171, XID_FATAL, "a memory error that cannot be corrected"},
    {172, XID_FATAL, "a memory error that cannot be corrected"},
};

static struct xid xid_of(int64_t code)
{
    for (size_t i = 0; i < COUNT_OF(xids); i++)
        if (xids[i].code == code)
            return xids[i];
    return (struct xid){code, .gravity = XID_SUSPECT};
}

/* 0 for none. The gauge's value is the code, and the count has it as a label. */
static int64_t code_in(const struct usage_sample *sample)
{
    if (sample->value < 1)
        return 0;
    if (sample->metric->figure == FIGURE_XID_COUNT)
        return MAX(amount_parse(sample->labels[LABEL_XID]).value, 0);
    return sample->metric->figure == FIGURE_LAST_XID ? (int64_t)sample->value : 0;
}

/* What the samples say of one card. */
struct record {
    struct xid_report present, past; /* the worst of each */
    bool is_heard;                   /* it has samples of now */
};

typedef VEC(struct record *) record_list;

static void keep_worse(struct xid_report *worst, int64_t code)
{
    enum xid_gravity gravity = xid_of(code).gravity;
    if (code && (!worst->code || gravity > worst->gravity)) {
        worst->code = code;
        worst->gravity = gravity;
    }
}

static struct record *record_of(struct arena *arena, struct map *by_card, record_list *records,
                                const struct located *located)
{
    const struct str *labels = located->sample->labels;
    const struct gpu *gpu = located->gpu;
    struct str key =
        gpu ? pointer_key(&located->gpu) : str_or(labels[LABEL_UUID], labels[LABEL_INDEX]);
    struct record *record = map_get(by_card, key);
    if (!record) {
        record = *VEC_PUSH(arena, records, ARENA_NEW(arena, struct record));
        record->present = record->past = (struct xid_report){
            .gpu = located->gpu, .index = labels[LABEL_INDEX], .uuid = labels[LABEL_UUID]};
        map_put(by_card, key, record);
    }
    return record;
}

/* The gauge keeps the last code until the card is reset or the exporter restarts. So a failure in
 * the past is over if the card now shows none, may be hidden by a later code, and stands if the
 * card alone has fallen silent. */
static struct xid_report conclude(const struct record *record, bool node_is_heard)
{
    if (record->past.gravity != XID_FATAL || record->present.gravity == XID_FATAL ||
        (record->is_heard && !record->present.code))
        return record->present;
    struct xid_report report = record->past;
    report.is_past = true;
    if (record->is_heard || !node_is_heard)
        report.gravity = XID_SUSPECT;
    return report;
}

static void list_reports(struct ledger *ledger, struct gpu_node *node, located_list samples)
{
    struct arena scratch = {0};
    struct map by_card = {0};
    record_list records = {0};
    FOR_EACH (const struct located, located, samples) {
        struct record *record = record_of(&scratch, &by_card, &records, located);
        record->is_heard |= located->is_present;
        keep_worse(located->is_present ? &record->present : &record->past,
                   code_in(located->sample));
    }
    bool node_is_heard = located_any_present(samples);
    FOR_EACH (struct record *const, record, records) {
        struct xid_report report = conclude(*record, node_is_heard);
        if (report.code)
            VEC_PUSH(&ledger->arena, &node->xids, report);
    }
    map_free(&by_card);
    arena_free(&scratch);
}

/* As its device plugin will, once it notices. */
static void withdraw_slots(struct gpu_node *node, const struct gpu *gpu)
{
    struct amount idle = amount_sub(gpu->total.slots, shares_sum(gpu->shares, node->tracked).slots);
    FOR_EACH (struct slot_pool, pool, node->pools)
        if (pool->free.value)
            pool->free = amount_max(
                amount_sub(pool->free, node->pools.len == 1 ? idle : AMOUNT_UNKNOWN), amount_of(0));
}

/* Returns whether the card is one of the ledger's, and had not been known to have failed. */
static bool mark_failed(struct gpu_node *node, struct gpu *gpu)
{
    if (gpu) {
        bool is_news = gpu->health != HEALTH_BAD;
        gpu->health = HEALTH_BAD;
        gpu->free_mib = amount_of(0);
        return is_news;
    }
    bool may_be_listed = false;
    FOR_EACH (struct gpu, each, node->gpus) {
        if (!node->numbers_cards_itself || each->uuid.len)
            continue;
        may_be_listed = true;
        each->health = HEALTH_UNKNOWN;
    }
    return may_be_listed;
}

/* A card that the API counts as failed, without saying which, is taken to be one of these. */
static void count_failures(struct ledger *ledger, struct gpu_node *node)
{
    int64_t unnamed = node->unhealthy_count.value;
    FOR_EACH (const struct gpu, gpu, node->gpus)
        unnamed -= gpu->health == HEALTH_BAD;
    FOR_EACH (const struct xid_report, report, node->xids) {
        if (report->gravity != XID_FATAL)
            continue;
        if (!report->gpu || report->gpu->health != HEALTH_BAD)
            ledger_notice(ledger, NOTICE_XID, node, NULL, "%s",
                          xid_text(&ledger->arena, report).ptr);
        if (mark_failed(node, report->gpu) && unnamed-- <= 0 && !node->gpus_are_down) {
            node->unhealthy_count = amount_of(node->unhealthy_count.value + 1);
            if (report->gpu)
                withdraw_slots(node, report->gpu);
        }
        ledger_settle_largest(node);
    }
}

void xids_read(struct ledger *ledger, struct gpu_node *node, located_list samples)
{
    list_reports(ledger, node, samples);
    count_failures(ledger, node);
}

struct str xid_text(struct arena *arena, const struct xid_report *report)
{
    const char *meaning = xid_of(report->code).meaning;
    struct str card = report->gpu && report->index.len == 0
                          ? str_format(arena, "%" PRId64, report->gpu->index)
                          : str_or(report->index, report->uuid);
    return str_format(arena, "GPU %.*s %s Xid %" PRId64 "%s", STR_ARG(card),
                      report->is_past ? "has had" : "reports", report->code,
                      meaning ? str_format(arena, " (%s)", meaning).ptr : "");
}
