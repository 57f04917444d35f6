#include "codec/json.h"
#include "model/decode_doc.h"
#include "model/keep.h"
#include "model/kept.h"
#include "tests/unit/support.h"

#include <string.h>

static struct needs needs = {
    .pod.resources = PATTERNS("a.io/gpu"),
    .annotations = PATTERNS("gpu/*"),
    .plugin_labels = PATTERNS("app=plugin"),
    .plugin_flags = PATTERNS("unit=", "verbose"),
};
static const struct read_set read_set = {.needs = {&needs, 1}};

/* The JSON has ' for ". The result lives in the test arena, as a decoder's view of its input. */
static void *decoded(const struct schema *schema, const char *json)
{
    struct str text = str_copy(&test_arena, str_from(json));
    for (char *quote; (quote = strchr(text.ptr, '\''));)
        *quote = '"';
    const struct doc *doc = json_try_parse(&test_arena, text);
    assert_non_null(doc);
    struct meta *object = arena_alloc(&test_arena, schema->size);
    decode_doc(&test_arena, schema, DEPTH_PLAIN, doc, object);
    return object;
}

static struct pod *kept_pod(const char *json)
{
    struct pod *pod = decoded(&pod_schema, json);
    return keep_wants_pod(&read_set, pod, &test_arena)
               ? (struct pod *)keep_pod(&read_set, pod, &test_arena)
               : NULL;
}

static bool is_kept(const char *json)
{
    struct pod *pod = kept_pod(json);
    bool kept = pod;
    kept_free((struct meta *)pod);
    return kept;
}

static void assert_only_annotation(const struct meta *meta, const char *key)
{
    assert_int_equal(meta->annotations.len, 1);
    assert_str(meta->annotations.items[0].key, key);
}

static size_t count_words(container_list containers)
{
    size_t count = 0;
    FOR_EACH (const struct container, container, containers)
        count += container->command.len + container->args.len;
    return count;
}

#define NAMED "'metadata': {'name': 'a'}"
#define LIMITED(gpus) "'containers': [{'resources': {'limits': {'a.io/gpu': '" gpus "'}}}]"

TEST(a_pod_stays_if_it_may_hold_or_want_a_gpu)
{
    assert_true(is_kept("{" NAMED ", 'spec': {'nodeName': 'n', " LIMITED("1") "}}"));
    assert_true(is_kept("{" NAMED ", 'spec': {'nodeName': 'n', " LIMITED("junk") "}}"));
    assert_true(is_kept("{" NAMED ", 'spec': {'nodeName': 'n', 'containers': 1}}"));
    assert_false(is_kept("{" NAMED ", 'spec': {'nodeName': 'n', " LIMITED("0") "}}"));
    assert_false(is_kept("{" NAMED ", 'spec': {" LIMITED("1") "}, 'status': {'phase': 'Failed'}}"));
}

TEST(no_foreign_annotation_or_command_line_of_a_pod_survives)
{
    struct pod *pod = kept_pod(
        "{'metadata': {'name': 'a', 'annotations': {'last-applied': 'secret', 'gpu/card': '1'}},"
        " 'spec': {'containers': [{'command': ['run', 'secret'], 'args': ['--unit=secret']}],"
        "          'initContainers': [{'command': ['secret'], 'args': ['secret']}]}}");
    assert_str(pod->meta.key, "default/a");
    assert_only_annotation(&pod->meta, "gpu/card");
    assert_int_equal(count_words(pod->containers) + count_words(pod->init_containers), 0);
    kept_free(&pod->meta);
}

TEST(no_foreign_annotation_of_a_node_survives)
{
    struct meta *node = keep_node(
        &read_set,
        decoded(&node_schema,
                "{'metadata': {'name': 'n', 'annotations': {'gpu/list': '', 'key': 'secret'}}}"));
    assert_only_annotation(node, "gpu/list");
    kept_free(node);
}

TEST(a_plugin_keeps_its_known_flags_and_no_other_word)
{
    struct pod *pod = kept_pod(
        "{'metadata': {'name': 'p', 'labels': {'app': 'plugin'}}, 'spec': {'nodeName': 'n',"
        " 'containers': [{'command': ['plugin', '--token', 'secret', '-unit=GiB', '--verbose'],"
        "                 'args': ['secret', '--units=secret --unit', 'MiB']}]}}");
    assert_int_equal(pod->containers.items[0].command.len, 0);
    assert_str(str_join(&test_arena, pod->containers.items[0].args, " "),
               "--unit=GiB --verbose=true --unit=MiB");
    assert_str(pod_flag(pod, "unit"), "MiB");
    assert_str(pod_flag(pod, "token"), "");
    kept_free(&pod->meta);
}

static void wipe(struct str text)
{
    memset((char *)text.ptr, 'x', text.len);
}

TEST(a_clone_shares_nothing_with_its_original)
{
    struct pod *original = decoded(
        &pod_schema, "{'metadata': {'name': 'a', 'labels': {'app': 'web'},"
                     "              'deletionTimestamp': '1970-01-01T00:01:00Z'},"
                     " 'spec': {'containers': [{}, {'args': ['', 'last'],"
                     "                              'resources': {'limits': {'a.io/gpu': 3}}}]}}");
    original->meta.key = original->meta.name;
    struct pod *clone = (struct pod *)kept_clone(KIND_POD, original);
    struct container *container = &original->containers.items[1];
    wipe(original->meta.name);
    wipe(original->meta.labels.items[0].key);
    wipe(container->args.items[1]);
    wipe(container->limits.items[0].value);
    *container = (struct container){0};

    assert_str(clone->meta.name, "a");
    assert_str(pairs_get(clone->meta.labels, STR("app")), "web");
    assert_int_equal(clone->meta.deleted_at, 60);
    assert_str(str_join(&test_arena, clone->containers.items[1].args, ","), ",last");
    assert_amount(pod_limit(clone, STR("a.io/gpu")), 3);
    kept_free(&clone->meta);
}

static struct pod *kept_replica(const char *name)
{
    return kept_pod(str_format(&test_arena,
                               "{'metadata': {'name': '%s', 'labels': {'app': 'web', 'id': '%s'}},"
                               " 'spec': {'containers': [{'name': 'main', 'resources':"
                               "                          {'limits': {'a.io/gpu': 3}}}]}}",
                               name, name)
                        .ptr);
}

TEST(replicas_share_what_is_the_same_and_it_outlives_the_first)
{
    struct pod *first = kept_replica("a"), *second = kept_replica("b");
    assert_ptr_equal(first->containers.items, second->containers.items);
    assert_ptr_equal(first->meta.labels.items[0].value.ptr, second->meta.labels.items[0].value.ptr);
    assert_str(pairs_get(first->meta.labels, STR("id")), "a");
    kept_free(&first->meta);

    assert_str(second->meta.key, "default/b");
    assert_str(second->meta.name, "b");
    assert_str(pairs_get(second->meta.labels, STR("id")), "b");
    assert_amount(pod_limit(second, STR("a.io/gpu")), 3);
    kept_free(&second->meta);
}

TEST(containers_that_are_also_the_init_containers_are_walked_twice)
{
    struct pod *pod =
        kept_pod("{'metadata': {'name': 'p'}, 'spec': {'containers': [{'name': 'c'}],"
                 "                                 'initContainers': [{'name': 'c'}]}}");
    assert_ptr_equal(pod->containers.items, pod->init_containers.items);
    size_t count = 0;
    FOR_EACH_CONTAINER (container, pod)
        assert_true(++count <= 2);
    assert_int_equal(count, 2);
    kept_free(&pod->meta);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pod_stays_if_it_may_hold_or_want_a_gpu),
        cmocka_unit_test(no_foreign_annotation_or_command_line_of_a_pod_survives),
        cmocka_unit_test(no_foreign_annotation_of_a_node_survives),
        cmocka_unit_test(a_plugin_keeps_its_known_flags_and_no_other_word),
        cmocka_unit_test(a_clone_shares_nothing_with_its_original),
        cmocka_unit_test(replicas_share_what_is_the_same_and_it_outlives_the_first),
        cmocka_unit_test(containers_that_are_also_the_init_containers_are_walked_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
