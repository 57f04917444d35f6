#include "support_stage.h"

#include "base/utf8.h"
#include "source/saved.h"
#include "support.h"
#include "tui/frame.h"
#include "tui/recount.h"

#include <inttypes.h>
#include <locale.h>

#define NOW 1767614400

void stage_load(struct stage *stage, struct str saved)
{
    static const struct scheme_options options;
    static const struct question_options asked;
    snapshot_set last_snapshots = stage->snapshots;
    struct answer last = stage->report;
    stage->snapshots = (snapshot_set){0};

    struct err err;
    struct read_set read_set = schemes_read_set(&stage->arena, &(struct scheme_options){0});
    pages_needs(&stage->arena, &read_set);
    struct saved reader = {&stage->arena, &read_set, NOW, .snapshots = &stage->snapshots};
    if (!saved_read(&reader, STR("the stage"), chunk_source_of(&saved), &err))
        fail_msg("%s", err.text);
    cluster_list clusters =
        clusters_account(&stage->arena, stage->snapshots, (str_list){0}, &options);
    stage->report = ask_report(&stage->arena, clusters, &asked);
    if (last.arena)
        changes_add(&stage->changes, changes_between(&stage->arena, &last.view, &stage->report.view,
                                                     NOW, UNIT_AUTOMATIC));
    clusters_free(last.clusters);
    snapshots_free(&last_snapshots);

    stage->world = (struct world){.changes = &stage->changes, .now = NOW};
    world_set_labels(&stage->world, &stage->arena, (column_list){0});
    world_take(&stage->world, &stage->report, report_supply(&stage->report));
    recount_outdate(&(struct recount){0}, &stage->world);
    if (stage->browser.world)
        browser_refresh(&stage->browser);
    else
        browser_open(&stage->browser, &stage->world, PAGE_NODES, (struct sort_order){0});
}

static void add_node(struct buf *yaml, struct str name, int64_t cards)
{
    buf_format(yaml,
               "---\nkind: Node\nmetadata: {name: \"%.*s\"}\nstatus:\n"
               "  capacity: &all {aliyun.com/gpu-mem: %" PRId64 ", aliyun.com/gpu-count: %" PRId64
               "}\n  allocatable: *all\n  conditions: [{type: Ready, status: \"True\"}]\n",
               STR_ARG(name), 16 * cards, cards);
}

static void add_pod(struct buf *yaml, struct str word)
{
    struct str name, gib, node, card;
    str_cut(word, '=', &name, &word);
    str_cut(word, '@', &gib, &word);
    str_cut(word, ':', &node, &card);
    buf_format(yaml, "---\nkind: Pod\nmetadata:\n  name: \"%.*s\"\n  namespace: ml\n",
               STR_ARG(name));
    if (card.len)
        buf_format(yaml, "  annotations: {ALIYUN_COM_GPU_MEM_IDX: \"%.*s\"}\n", STR_ARG(card));
    buf_format(yaml,
               "spec:\n  nodeName: \"%.*s\"\n"
               "  containers: [{name: main, resources: {limits: {aliyun.com/gpu-mem: %.*s}}}]\n"
               "status: {phase: %s}\n",
               STR_ARG(node), STR_ARG(gib), node.len ? "Running" : "Pending");
}

void stage_set(struct stage *stage, const char *cluster)
{
    struct buf yaml = {0};
    buf_add_text(&yaml, "kind: PodList\nitems: []\n");
    str_list words = str_split(&stage->arena, str_from(cluster), ' ');
    FOR_EACH (const struct str, word, words) {
        struct str name, cards;
        if (str_cut(*word, '/', &name, &cards))
            add_node(&yaml, name, amount_parse(cards).value);
        else if (word->len)
            add_pod(&yaml, *word);
    }
    stage_load(stage, buf_finish(&yaml, &stage->arena));
}

void stage_type(struct stage *stage, const char *keys)
{
    for (; *keys; keys++)
        browser_press(&stage->browser, (unsigned char)*keys);
}

struct str stage_draw(struct stage *stage, size_t width, size_t height)
{
    struct buf text = {0};
    canvas_reset(&stage->canvas, width, height);
    frame_draw(&stage->canvas, &stage->browser);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const uint32_t *code_points = canvas_at(&stage->canvas, x, y)->code_points;
            for (size_t i = 0; i < SPOT_CODE_POINTS && code_points[i]; i++)
                buf_format(&text, "%lc", code_points[i]);
        }
        while (text.len && text.bytes[text.len - 1] == ' ')
            text.len--;
        buf_add_char(&text, '\n');
    }
    return buf_finish(&text, &stage->arena);
}

struct str stage_selected(struct stage *stage)
{
    const struct row *row = browser_row(&stage->browser);
    struct subject subject = row ? subject_of_row(row) : (struct subject){0};
    return str_or(subject.pod, subject_place(&stage->arena, &subject));
}

void stage_free(struct stage *stage)
{
    browser_free(&stage->browser);
    canvas_free(&stage->canvas);
    changes_free(&stage->changes);
    clusters_free(stage->report.clusters);
    snapshots_free(&stage->snapshots);
    arena_free(&stage->arena);
}

int use_utf8_locale(void **state)
{
    (void)state;
    return setlocale(LC_CTYPE, "C.UTF-8") || setlocale(LC_CTYPE, "en_US.UTF-8") ? 0 : -1;
}
