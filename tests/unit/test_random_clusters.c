/* Properties of random gpushare clusters. A failure names its seed. */
#include "account/account.h"
#include "base/buf.h"
#include "source/saved.h"
#include "tests/unit/support.h"
#include "tests/unit/support_properties.h"

#define SEEDS 300
#define MOST_NODES 4
#define MOST_CARDS 8
#define CARD_GIB 16

/* What was dealt out, in GiB, counted apart from the product. */
struct dealt {
    size_t card_count;
    int64_t on_card[MOST_CARDS], unplaced;
};

struct random_cluster {
    struct str json; /* which is YAML too */
    size_t node_count;
    struct dealt nodes[MOST_NODES];
};

static void add_pod(struct buf *json, struct dice *dice, size_t node, struct dealt *dealt)
{
    size_t gib = 1 + dice_roll(dice, CARD_GIB), card = dice_roll(dice, dealt->card_count + 1);
    bool has_index = dice_roll(dice, 5), is_finished = dice_roll(dice, 8) == 0;
    buf_format(
        json,
        ",\n{\"kind\": \"Pod\", \"metadata\": {\"name\": \"p%zu\", \"annotations\": {\"%s\": "
        "\"%zu\"}},"
        " \"status\": {\"phase\": \"%s\"}, \"spec\": {\"nodeName\": \"n%zu\", \"containers\":"
        " [{\"resources\": {\"limits\": {\"aliyun.com/gpu-mem\": \"%zu\"}}}]}}",
        json->len, has_index ? "ALIYUN_COM_GPU_MEM_IDX" : "other", card,
        is_finished ? "Succeeded" : "Running", node, gib);
    int64_t *place =
        has_index && card < dealt->card_count ? &dealt->on_card[card] : &dealt->unplaced;
    *place += is_finished ? 0 : (int64_t)gib;
}

static struct random_cluster random_cluster(struct arena *arena, uint64_t seed)
{
    struct dice dice = {seed};
    struct random_cluster cluster = {.node_count = 1 + dice_roll(&dice, MOST_NODES)};
    struct buf json = {0};
    buf_add_text(&json, "{\"items\": [{\"kind\": \"PodList\"}");
    for (size_t i = 0; i < cluster.node_count; i++) {
        size_t cards = cluster.nodes[i].card_count = 1 + dice_roll(&dice, MOST_CARDS);
        buf_format(
            &json,
            ",\n{\"kind\": \"Node\", \"metadata\": {\"name\": \"n%zu\"}, \"status\": {\"capacity\":"
            " {\"aliyun.com/gpu-mem\": \"%zu\", \"aliyun.com/gpu-count\": \"%zu\"}}}",
            i, cards * CARD_GIB, cards);
        for (size_t pods = dice_roll(&dice, 12); pods; pods--)
            add_pod(&json, &dice, i, &cluster.nodes[i]);
    }
    buf_add_text(&json, "]}\n");
    cluster.json = buf_finish(&json, arena);
    return cluster;
}

static bool is_as_dealt(const struct gpu_node *node, const struct dealt *dealt)
{
    bool ok = node->gpus.len == dealt->card_count;
    int64_t gib = dealt->unplaced;
    for (size_t i = 0; ok && i < dealt->card_count; i++) {
        ok = node->gpus.items[i].allocated.mib.value == dealt->on_card[i] * MIB_PER_GIB;
        gib += dealt->on_card[i];
    }
    return ok && node->allocated.mib.known && node->allocated.mib.value == gib * MIB_PER_GIB;
}

TEST(cards_and_unplaced_pods_add_up_to_the_node)
{
    struct read_set read_set = schemes_read_set(&test_arena, &(struct scheme_options){0});
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        snapshot_set snapshots = {0};
        struct saved saved = {.arena = &test_arena, .read_set = &read_set, .snapshots = &snapshots};
        struct ledger ledger = {0};
        struct random_cluster cluster = random_cluster(&ledger.arena, seed);
        assert_true(
            saved_read(&saved, STR("cluster"), chunk_source_of(&cluster.json), &(struct err){0}));
        account(&ledger, snapshots.items[0], (str_list){0}, &(struct scheme_options){0});

        assert_int_equal(ledger.nodes.len, cluster.node_count);
        for (size_t i = 0; i < ledger.nodes.len; i++)
            if (!node_adds_up(&ledger.nodes.items[i]) ||
                !is_as_dealt(&ledger.nodes.items[i], &cluster.nodes[i]))
                fail_msg("seed %u, node n%zu", seed, i);
        ledger_free(&ledger);
        snapshots_free(&snapshots);
    }
}

static struct str as_utf16(struct arena *arena, struct str ascii)
{
    struct buf text = {0};
    buf_add_text(&text, "\xFF\xFE");
    for (size_t i = 0; i < ascii.len; i++)
        buf_add(&text, (struct str){(char[]){ascii.ptr[i], 0}, 2});
    return buf_finish(&text, arena);
}

TEST(neither_chunks_nor_the_format_change_a_saved_file)
{
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        struct arena arena = {0};
        struct str json = random_cluster(&arena, seed).json;
        struct str expected = read_in_chunks(&arena, read_as_json, json, 0, 0);
        struct str forms[] = {json, str_format(&arena, "---\n%s", json.ptr),
                              as_utf16(&arena, json)};
        for (size_t i = 0; i < COUNT_OF(forms); i++)
            if (!str_equal(
                    read_in_chunks(&arena, read_as_saved_text, forms[i], 1 + seed % 64, seed),
                    expected))
                fail_msg("seed %u, form %zu", seed, i);
        arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cards_and_unplaced_pods_add_up_to_the_node),
        cmocka_unit_test(neither_chunks_nor_the_format_change_a_saved_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
