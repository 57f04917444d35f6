#include "account/schemes.h"
#include "model/owners.h"
#include "source/saved.h"
#include "tests/unit/support.h"

#define KIND(list, kind_name, version, follows)                                                    \
    {                                                                                              \
        list, kind_name, list, PATTERNS(version), .kept_paths = PATTERNS("spec"),                  \
                                                  .is_owner = (follows)                            \
    }

static const struct api_resource kinds[] = {
    KIND("jobs", "Job", "batch/v1", true),
    KIND("cronjobs", "CronJob", "batch/v1", true),
    KIND("replicasets", "ReplicaSet", "apps/v1", true),
    KIND("daemonsets", "DaemonSet", "apps/v1", false),
};

#define OBJECT(version, kind, name, owners)                                                        \
    "---\n{apiVersion: " version ", kind: " kind ", metadata: {namespace: ml, name: " name         \
    ", ownerReferences: [" owners "], labels: {pod-template-hash: abc}}}\n"
#define POD(owners) OBJECT("v1", "Pod", "p", owners)
#define JOB(name, owners) OBJECT("batch/v1", "Job", name, owners)
#define OWNER(version, kind, name) "{apiVersion: " version ", kind: " kind ", name: " name "},"
#define CONTROLLER(version, kind, name)                                                            \
    "{apiVersion: " version ", kind: " kind ", name: " name ", controller: true},"
#define BY_JOB(name) CONTROLLER("batch/v1", "Job", name)

static void assert_workload(const char *objects, const char *kind, const char *name)
{
    struct read_set read_set = schemes_read_set(&test_arena, &(struct scheme_options){0});
    VEC_PUSH(&test_arena, &read_set.needs,
             (struct needs){.api_resources = {kinds, COUNT_OF(kinds)}});
    snapshot_set snapshots = {0};
    struct saved saved = {.arena = &test_arena, .read_set = &read_set, .snapshots = &snapshots};
    struct str text = str_from(objects);
    assert_true(saved_read(&saved, STR("objects"), chunk_source_of(&text), &(struct err){0}));

    const struct snapshot *snapshot = snapshots.items[0];
    struct owner workload =
        workload_of(snapshot, map_get(&snapshot->objects[KIND_POD], STR("ml/p")));
    assert_str(workload.kind, kind);
    assert_str(workload.name, name);
    snapshots_free(&snapshots);
}

TEST(with_no_owner_in_sight_the_pod_alone_tells)
{
    assert_workload(POD(""), "Pod", "p");
    assert_workload(POD(BY_JOB("a")), "Job", "a");
    assert_workload(POD(OWNER("v1", "ConfigMap", "c") BY_JOB("a")), "Job", "a");
    assert_workload(POD(CONTROLLER("apps/v1", "ReplicaSet", "web-abc")), "Deployment", "web");
}

TEST(the_chain_is_followed_to_its_top)
{
    assert_workload(POD(BY_JOB("a")) JOB("a", ""), "Job", "a");
    assert_workload(POD(BY_JOB("a")) JOB("a", CONTROLLER("batch/v1", "CronJob", "nightly"))
                        OBJECT("batch/v1", "CronJob", "nightly", ""),
                    "CronJob", "nightly");
    assert_workload(POD(OWNER("v1", "ConfigMap", "c") OWNER("batch/v1", "Job", "a")) JOB("a", ""),
                    "Job", "a");
}

TEST(an_owner_that_is_out_of_sight_is_named_by_its_reference)
{
    assert_workload(POD(BY_JOB("a")) JOB("a", CONTROLLER("example.org/v1", "Sweep", "s")), "Sweep",
                    "s");
}

TEST(a_real_owner_overrules_the_guess_from_a_name)
{
    assert_workload(POD(CONTROLLER("apps/v1", "ReplicaSet", "web-abc"))
                        OBJECT("apps/v1", "ReplicaSet", "web-abc",
                               CONTROLLER("argoproj.io/v1alpha1", "Rollout", "canary")),
                    "Rollout", "canary");
}

TEST(a_namesake_of_another_kind_or_group_is_no_owner)
{
    assert_workload(POD(CONTROLLER("batch.volcano.sh/v1alpha1", "Job", "a")) JOB("a", BY_JOB("b")),
                    "Job", "a");
    assert_workload(POD(CONTROLLER("batch/v1", "CronJob", "a")) JOB("a", BY_JOB("b")), "CronJob",
                    "a");
}

TEST(a_list_that_is_fetched_for_another_purpose_is_not_followed)
{
    assert_workload(POD(CONTROLLER("apps/v1", "DaemonSet", "d")) JOB("other", "")
                        OBJECT("apps/v1", "DaemonSet", "d", BY_JOB("b")),
                    "DaemonSet", "d");
}

TEST(a_circle_ends)
{
    assert_workload(POD(BY_JOB("a")) JOB("a", BY_JOB("a")), "Job", "a");
    assert_workload(POD(BY_JOB("a")) JOB("a", BY_JOB("b")) JOB("b", BY_JOB("c"))
                        JOB("c", BY_JOB("b")),
                    "Job", "b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_owner_in_sight_the_pod_alone_tells),
        cmocka_unit_test(the_chain_is_followed_to_its_top),
        cmocka_unit_test(an_owner_that_is_out_of_sight_is_named_by_its_reference),
        cmocka_unit_test(a_real_owner_overrules_the_guess_from_a_name),
        cmocka_unit_test(a_namesake_of_another_kind_or_group_is_no_owner),
        cmocka_unit_test(a_list_that_is_fetched_for_another_purpose_is_not_followed),
        cmocka_unit_test(a_circle_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
