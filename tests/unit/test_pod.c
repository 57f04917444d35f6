#include "model/object.h"
#include "tests/unit/support.h"

#define GPU STR("example.com/gpu")

static pair_list gpus(struct str count)
{
    pair_list resources = {0};
    VEC_PUSH(&test_arena, &resources, (struct pair){GPU, count});
    return resources;
}

/* "s1 4" is a sidecar with a limit of 1, then a container with a limit of 4. */
static container_list containers_of(const char *limits)
{
    container_list containers = {0};
    for (struct str limit, rest = str_from(limits); rest.len;) {
        str_cut(rest, ' ', &limit, &rest);
        struct str policy = str_strip_prefix(&limit, STR("s")) ? STR("Always") : STR("");
        VEC_PUSH(&test_arena, &containers,
                 (struct container){.limits = gpus(limit), .restart_policy = policy});
    }
    return containers;
}

static struct pod *pod_of(const char *init_limits, const char *limits)
{
    struct pod *pod = ARENA_NEW(&test_arena, struct pod);
    pod->init_containers = containers_of(init_limits);
    pod->containers = containers_of(limits);
    return pod;
}

TEST(a_request_is_the_greater_of_the_steady_state_and_the_peak)
{
    assert_amount(pod_request(pod_of("", "1 2"), GPU), 3);
    assert_amount(pod_request(pod_of("4 1", "1 2"), GPU), 4);
    assert_amount(pod_request(pod_of("s1", "1"), GPU), 2);
    assert_amount(pod_request(pod_of("s1 4", "2"), GPU), 5);
    assert_amount(pod_request(pod_of("4 s1", "2"), GPU), 4);
    assert_amount(pod_request(pod_of("1", "1"), GPU), 1);
    assert_amount(pod_request(pod_of("1", "1"), STR("cpu")), 0);
}

TEST(a_request_comes_before_the_limit_and_overhead_on_top)
{
    struct pod *pod = pod_of("", "8 2");
    pod->containers.items[0].requests = gpus(STR("3"));
    pod->overhead = gpus(STR("1"));
    assert_amount(pod_request(pod, GPU), 6);
    assert_amount(pod_limit(pod, GPU), 10);
}

TEST(a_limit_leaves_init_containers_out)
{
    assert_amount(pod_limit(pod_of("12 s1 junk", "8"), GPU), 8);
}

TEST(one_bad_amount_makes_the_sum_unknown)
{
    assert_unknown(pod_limit(pod_of("", "5 -1"), GPU));
    assert_unknown(pod_limit(pod_of("", "9E 9E"), GPU));
    assert_unknown(pod_request(pod_of("junk", "1"), GPU));
    assert_unknown(pod_request(pod_of("", "1 -1"), GPU));
}

TEST(pods_sort_by_namespace_before_name)
{
    struct meta first = {.namespace = STR("ml"), .name = STR("z")};
    struct meta second = {.namespace = STR("ml-b"), .name = STR("a")};
    assert_true(meta_compare(&first, &second) < 0);
    assert_int_equal(meta_compare(&first, &first), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_is_the_greater_of_the_steady_state_and_the_peak),
        cmocka_unit_test(a_request_comes_before_the_limit_and_overhead_on_top),
        cmocka_unit_test(a_limit_leaves_init_containers_out),
        cmocka_unit_test(one_bad_amount_makes_the_sum_unknown),
        cmocka_unit_test(pods_sort_by_namespace_before_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
