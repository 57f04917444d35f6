/* Replies of a real API server, from tests/faults/recorded. */
#include "kube/envelope.h"
#include "kube/refusal.h"
#include "sys/file.h"
#include "tests/unit/support.h"
#include "tests/unit/support_properties.h"

#define NODES                                                                                      \
    "n1 at 192.0.2.1: aliyun.com/gpu-count=2 aliyun.com/gpu-mem=30\n"                              \
    "n2 at 192.0.2.2: aliyun.com/gpu-count=1 aliyun.com/gpu-mem=15\n"
#define PODS                                                                                       \
    "ml/a on n1: ALIYUN_COM_GPU_MEM_IDX=0 aliyun.com/gpu-mem=1\n"                                  \
    "ml/b on n1: ALIYUN_COM_GPU_MEM_IDX=1 aliyun.com/gpu-mem=2\n"                                  \
    "ml/c on n2: ALIYUN_COM_GPU_MEM_IDX=0 aliyun.com/gpu-mem=4\n"

static const struct reply {
    const char *file;
    reading *read;
    const char *objects;
    size_t trailer_len; /* a newline, or the envelope's two empty fields */
} replies[] = {
    {"nodes.protobuf", read_as_protobuf_nodes, NODES, 4},
    {"pods.protobuf", read_as_protobuf_pods, PODS, 4},
    {"nodes.json", read_as_json_nodes, NODES, 1},
    {"pods.json", read_as_json_pods, PODS, 1},
};

static struct str recorded(const char *name)
{
    struct str path = str_format(&test_arena, "tests/faults/recorded/%s", name), bytes;
    assert_true(file_read(&test_arena, path, MIB, &bytes, &(struct err){0}));
    return bytes;
}

TEST(chunking_never_changes_a_reply)
{
    for (const struct reply *reply = replies; reply < replies + COUNT_OF(replies); reply++) {
        struct str bytes = recorded(reply->file);
        for (size_t longest = 0; longest < 300; longest++)
            assert_str(read_in_chunks(&test_arena, reply->read, bytes, longest, longest),
                       reply->objects);
    }
}

TEST(chunking_never_changes_what_is_made_of_a_damaged_reply)
{
    struct dice dice = {1};
    for (const struct reply *reply = replies; reply < replies + COUNT_OF(replies); reply++) {
        struct str sound = recorded(reply->file);
        for (uint64_t seed = 0; seed < 300; seed++) {
            struct str bytes = str_copy(&test_arena, sound);
            size_t at = dice_roll(&dice, bytes.len);
            ((unsigned char *)bytes.ptr)[at] = (unsigned char)dice_roll(&dice, 256);
            assert_str(read_in_chunks(&test_arena, reply->read, bytes, 1 + seed % 50, seed),
                       read_in_chunks(&test_arena, reply->read, bytes, 0, 0).ptr);
        }
    }
}

TEST(a_reply_cut_at_any_byte_is_known_to_be_cut)
{
    for (const struct reply *reply = replies; reply < replies + COUNT_OF(replies); reply++) {
        struct str bytes = recorded(reply->file);
        for (size_t len = 1; len < bytes.len - reply->trailer_len; len++) {
            struct arena arena = {0};
            struct str outcome =
                read_in_chunks(&arena, reply->read, str_slice(bytes, 0, len), 0, 0);
            assert_true(str_ends_with(outcome, STR("is cut short")));
            arena_free(&arena);
        }
    }
}

TEST(both_encodings_give_the_same_count_and_continue_token)
{
    struct str json =
        read_in_chunks(&test_arena, read_as_json_pods, recorded("pods-page-1.json"), 0, 0);
    assert_true(str_contains(json, STR("\n1 more; continue: ey")));
    assert_str(
        read_in_chunks(&test_arena, read_as_protobuf_pods, recorded("pods-page-1.protobuf"), 0, 0),
        json.ptr);
}

static struct str refusal(const char *content_type, struct str body)
{
    struct err err;
    refusal_explain(&(struct http_response){.status = 401, .content_type = str_from(content_type)},
                    body, STR("s3cr3t"), &err);
    assert_int_equal(err.kind, ERR_UNAUTHORIZED);
    return str_copy(&test_arena, str_from(err.text));
}

TEST(a_refusal_is_read_by_its_content_type)
{
    assert_str(refusal(PROTOBUF_CONTENT_TYPE, recorded("401.protobuf")), "HTTP 401 Unauthorized");
    assert_str(refusal(PROTOBUF_CONTENT_TYPE, STR("junk")), "HTTP 401 Unauthorized");
    assert_str(refusal("application/json", STR("{\"message\": \"no\"}")),
               "HTTP 401 Unauthorized: no");
    assert_str(refusal("text/plain", STR(" s3cr3t\0?\n")),
               "HTTP 401 Unauthorized: [credential]\\x00?");
    assert_str(refusal("", STR("<html><TITLE> Log in </TITLE>")),
               "HTTP 401 Unauthorized: an HTML page (Log in), so not from the API server");
}

TEST(cutting_a_long_refusal_shows_no_part_of_the_secret)
{
    for (int padding = 490; padding < 505; padding++) {
        struct str text = refusal("", str_format(&test_arena, "%0*ds3cr3t and more", padding, 0));
        assert_false(str_contains(text, STR("0s")));
        assert_true(str_ends_with(text, STR("...")));
    }
}

TEST(a_proxy_that_wants_a_login_is_told_from_the_server)
{
    struct err err;
    refusal_explain(&(struct http_response){.status = 407}, STR(""), STR(""), &err);
    assert_string_equal(err.text, "HTTP 407 Proxy Authentication Required");
    assert_true(str_contains(str_from(err.hint), STR("proxy-url")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunking_never_changes_a_reply),
        cmocka_unit_test(chunking_never_changes_what_is_made_of_a_damaged_reply),
        cmocka_unit_test(a_reply_cut_at_any_byte_is_known_to_be_cut),
        cmocka_unit_test(both_encodings_give_the_same_count_and_continue_token),
        cmocka_unit_test(a_refusal_is_read_by_its_content_type),
        cmocka_unit_test(cutting_a_long_refusal_shows_no_part_of_the_secret),
        cmocka_unit_test(a_proxy_that_wants_a_login_is_told_from_the_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
