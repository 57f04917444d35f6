#include "kube/watch_stream.h"
#include "model/kept.h"
#include "tests/unit/support.h"

static void note_event(void *notes, const struct watch_event *event)
{
    buf_format(notes, "%.*s at %.*s %s; ", STR_ARG(event->key), STR_ARG(event->version),
               event->kept ? "kept" : "gone");
    kept_free(event->kept);
}

static struct str events_of(struct item_type type, bool is_protobuf, struct str reply,
                            size_t chunk_len)
{
    static const struct read_set read_set = {.is_thorough = true};
    struct buf notes = {0};
    struct watch_stream stream = {
        {.read_set = &read_set}, type, is_protobuf, note_event, .context = &notes};
    struct err err;
    bool ok = true;
    for (; ok && reply.len; reply = str_after(reply, chunk_len))
        ok = watch_stream_feed(&stream, str_slice(reply, 0, chunk_len), &err);
    if (!ok || !watch_stream_finish(&stream, &err))
        buf_add_text(&notes, err.text);
    watch_stream_free(&stream);
    return buf_finish(&notes, &test_arena);
}

/* {type: "ADDED", object: {raw: "k8s\0" {raw: {metadata: {name: "a", resourceVersion: "7"}}}}} */
#define FRAME                                                                                      \
    "\0\0\0\031"                                                                                   \
    "\012\005ADDED\022\020\012\016k8s\0\022\010\012\006\012\001a\062\0017"

TEST(a_frame_may_be_cut_anywhere)
{
    struct item_type pods = {KIND_POD, NULL};
    for (size_t chunk_len = 1; chunk_len < 2 * sizeof FRAME; chunk_len++)
        assert_str(events_of(pods, true, STR(FRAME FRAME), chunk_len),
                   "default/a at 7 kept; default/a at 7 kept; ");
    assert_str(events_of(pods, true, STR(FRAME "\0\0"), 1),
               "default/a at 7 kept; an event is cut short");
}

TEST(an_object_of_another_kind_that_goes_is_told_by_its_key)
{
    struct api_resource list = {"settings", "ConfigMap", .kept_paths = PATTERNS("data")};
    struct str line =
        STR("{\"type\": \"DELETED\", \"object\": {\"metadata\": "
            "{\"namespace\": \"gpu\", \"name\": \"a\", \"resourceVersion\": \"7\"}}}\n");
    assert_str(events_of((struct item_type){KIND_UNSTRUCTURED, &list}, false, line, 1),
               "settings/gpu/a at 7 gone; ");
}

TEST(an_event_without_end_is_refused_in_either_encoding)
{
    struct item_type pods = {KIND_POD, NULL};
    struct buf line = {0};
    buf_add_repeated(&line, 'x', DOC_MAX_BYTES + 1);
    assert_str(events_of(pods, false, buf_view(&line), MIB), "an event is larger than 16 MiB");
    assert_str(events_of(pods, true, STR("\001\0\0\001"), 1), "an event is larger than 16 MiB");
    buf_free(&line);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_may_be_cut_anywhere),
        cmocka_unit_test(an_object_of_another_kind_that_goes_is_told_by_its_key),
        cmocka_unit_test(an_event_without_end_is_refused_in_either_encoding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
