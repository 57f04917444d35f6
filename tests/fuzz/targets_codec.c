/* Targets for the readers of replies, files and single values. */
#include "codec/base64.h"
#include "codec/json.h"
#include "codec/json_stream.h"
#include "codec/json_write.h"
#include "codec/markdown.h"
#include "codec/shell.h"
#include "codec/yaml.h"
#include "history/period.h"
#include "kube/discovery.h"
#include "kube/envelope.h"
#include "kube/refusal.h"
#include "metrics/prometheus_search.h"
#include "model/quantity.h"
#include "tests/fuzz/fuzz.h"
#include "text/redact.h"
#include "text/terminal.h"
#include "text/timestamp.h"

#include <inttypes.h>

#define NOW 1800000000
#define SECRET "s3cr3t"
#define MS_PER_LEAP_YEAR (INT64_C(366) * 24 * 3600 * 1000)

void fuzz_protobuf(struct arena *arena, struct str input)
{
    require_same_in_chunks(arena, read_as_protobuf_nodes, input);
    require_same_in_chunks(arena, read_as_protobuf_pods, input);
}

static struct str as_json(struct arena *arena, const struct doc *doc)
{
    struct buf text = {0};
    json_write(&text, doc, JSON_ONE_LINE);
    require_harmless(buf_view(&text), "");
    return buf_finish(&text, arena);
}

void fuzz_json(struct arena *arena, struct str input)
{
    require_same_in_chunks(arena, read_as_json, input);
    require_same_in_chunks(arena, read_as_json_pods, input);
    const struct doc *doc = json_try_parse(arena, input);
    REQUIRE(!doc || json_try_parse(arena, as_json(arena, doc)));
}

void fuzz_yaml(struct arena *arena, struct str input)
{
    require_same_in_chunks(arena, read_as_yaml, input);
    const struct doc *doc;
    if (yaml_parse(arena, input, &doc, &(struct err){0}) && doc)
        as_json(arena, doc);
}

void fuzz_refusal(struct arena *arena, struct str input)
{
    REQUIRE(!str_contains(refusal_hide(arena, input, (str_list){&STR(SECRET), 1}), STR(SECRET)));
    static const char *const types[] = {PROTOBUF_CONTENT_TYPE, "application/json", "text/html", ""};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        struct http_response response = {.status = 403, .content_type = str_from(types[i])};
        struct err err;
        refusal_explain(&response, input, STR(SECRET), &err);
        REQUIRE(err.kind == ERR_FORBIDDEN);
        REQUIRE(str_starts_with(str_from(err.text), STR("HTTP 403")));
        REQUIRE(!str_contains(str_from(err.text), STR(SECRET)));
    }
}

/* The replies that say which APIs a server has, and where its Prometheus is. */
void fuzz_discovery(struct arena *arena, struct str input)
{
    struct str_set served = {0};
    struct err err = {0};
    struct json_stream *stream = json_stream_new(discovery_sink(&served));
    REQUIRE((json_stream_feed(stream, input, &err) && json_stream_finish(stream, &err)) ||
            err.kind);
    json_stream_free(stream);
    str_set_free(&served);

    struct service_port found;
    struct prometheus_access named;
    if (!service_port_read(arena, json_try_parse(arena, input), &found))
        return;
    struct prometheus_flags flags = {.service = service_port_format(arena, &found)};
    REQUIRE(prometheus_access_parse(arena, &flags, &named, &err) && named.prefix.len == 0);
}

void fuzz_numbers(struct arena *arena, struct str input)
{
    struct amount quantity = quantity_parse(input), plain = amount_parse(input);
    REQUIRE(quantity.known || quantity.value == 0);
    REQUIRE(!quantity.known || !plain.known || quantity.value == plain.value);
    if (quantity.known)
        REQUIRE(quantity_parse(str_format(arena, "%" PRId64 "000m", quantity.value)).value ==
                quantity.value);

    int64_t ms, seconds;
    if (duration_parse(input, &ms))
        REQUIRE(ms >= 0 && ms <= MS_PER_LEAP_YEAR);
    if (timestamp_parse(input, &seconds))
        REQUIRE(seconds > INT64_C(-62200000000) && seconds < INT64_C(253500000000));

    struct period period;
    struct err err;
    if (period_parse(input, (struct str){0}, NOW, &period, &err) ||
        period_parse((struct str){0}, input, NOW, &period, &err))
        REQUIRE(period.from < period.to && period.to <= NOW);
}

void fuzz_encodings(struct arena *arena, struct str input)
{
    struct str bytes;
    REQUIRE(base64_decode(arena, base64_encode(arena, input), BASE64_STANDARD, &bytes));
    REQUIRE(str_equal(bytes, input));
    if (base64_decode(arena, input, BASE64_STANDARD, &bytes) ||
        base64_decode(arena, input, BASE64_URL, &bytes))
        REQUIRE(bytes.len <= input.len * 3 / 4);
    require_same_in_chunks(arena, read_as_text, input);
}

void fuzz_terminal(struct arena *arena, struct str input)
{
    struct buf out = {0};
    size_t width = term_add(&out, input);
    struct str shown = buf_finish(&out, arena);
    require_harmless(shown, "");
    REQUIRE(width == term_width(input) && width == term_width(shown));

    size_t cells = input.len % 24;
    width = term_add_fitted(&out, input, cells);
    shown = buf_finish(&out, arena);
    require_harmless(shown, "");
    REQUIRE(width <= cells && width == term_width(shown));

    REQUIRE(json_try_parse(arena, as_json(arena, doc_new_string(arena, input))));
    markdown_add_first(&out, input);
    require_harmless(buf_finish(&out, arena), "");
    REQUIRE(shell_word(arena, input).len);
    REQUIRE(redact_message(arena, input).len || input.len == 0);
}
