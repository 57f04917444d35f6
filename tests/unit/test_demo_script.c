#include "account/account.h"
#include "source/demo.h"
#include "source/source.h"
#include "tests/unit/support.h"

#define SECONDS_PLAYED 300

struct scene {
    int64_t allocated_mib, unhealthy_count;
    size_t pod_count, waiting_count;
};

static struct scene scene_of(const struct snapshot *snapshot)
{
    struct ledger ledger = {0};
    account(&ledger, snapshot, (str_list){0}, &(struct scheme_options){0});
    struct scene scene = {ledger_totals(&ledger).allocated_mib.value, 0,
                          snapshot->objects[KIND_POD].len, ledger.waiting.len};
    FOR_EACH (const struct gpu_node, node, ledger.nodes)
        scene.unhealthy_count += node->unhealthy_count.value;

    /* A step with a slip in it would show as any other notice. */
    FOR_EACH (const struct notice, notice, ledger.notices)
        assert_true(notice->code == NOTICE_GPU_UNHEALTHY || notice->code == NOTICE_GPU_NOT_READY);
    ledger_free(&ledger);
    return scene;
}

TEST(each_round_of_the_script_is_sound_and_ends_where_it_began)
{
    struct read_set read_set = schemes_read_set(&test_arena, &(struct scheme_options){0});
    snapshot_set snapshots = {0};
    struct demo_player player;
    struct err err;
    assert_non_null(source_open(&test_arena, &(struct source_options){.demo = true}, &read_set,
                                &snapshots, &err));
    assert_true(demo_begin(&test_arena, &read_set, snapshots.items[0], &player, &err));

    struct scene first = scene_of(player.snapshot);
    int rounds = 0, seconds_with_failed_card = 0;
    for (int64_t seconds = 1; seconds <= SECONDS_PLAYED; seconds++) {
        demo_play(&player, seconds);
        struct scene scene = scene_of(player.snapshot);
        seconds_with_failed_card += scene.unhealthy_count > first.unhealthy_count;
        if (player.next == doc_first(player.steps)) {
            assert_memory_equal(&scene, &first, sizeof scene);
            rounds++;
        }
    }
    assert_in_range(rounds, 3, 10);
    assert_in_range(seconds_with_failed_card, 1, SECONDS_PLAYED / 2);
    decoder_free(&player.decoder);
    snapshots_free(&snapshots);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_round_of_the_script_is_sound_and_ends_where_it_began),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
