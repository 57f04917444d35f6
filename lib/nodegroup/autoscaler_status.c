#include "nodegroup/autoscaler_status.h"

#include "codec/yaml.h"
#include "codec/yaml_write.h"
#include "model/ledger.h"
#include "text/redact.h"
#include "text/timestamp.h"

#define TEXT_HEADING "Cluster-autoscaler status at "

static const struct api_resource status_list = {
    .name = "autoscaler-status",
    .kind = "ConfigMap",
    .resource = "configmaps",
    .api_versions = PATTERNS("v1"),
    .namespace = "kube-system",
    .object_name = "cluster-autoscaler-status",
    .kept_paths = PATTERNS("data/status"),
};

const struct needs autoscaler_status_needs = {.api_resources = {&status_list, 1},
                                              .always_lists = true};

/* Go's own way to print a time: "2026-03-01 10:00:00.5467 +0000 UTC". */
static struct amount parse_go_time(struct arena *arena, struct str text)
{
    struct str date, time, offset;
    str_cut(text, ' ', &date, &text);
    str_cut(text, ' ', &time, &offset);
    struct str standard =
        str_format(arena, "%.*sT%.*s%.*s:%.*s", STR_ARG(date), STR_ARG(time),
                   STR_ARG(str_slice(offset, 0, 3)), STR_ARG(str_slice(offset, 3, 5)));
    int64_t seconds;
    return timestamp_parse(standard, &seconds) ? amount_of(seconds) : AMOUNT_UNKNOWN;
}

static struct amount count_at(const struct doc *object, const char *path)
{
    return ledger_bounded(doc_int(doc_get(object, path)));
}

static struct scaling_group read_yaml_group(const struct doc *item)
{
    const struct doc *health = doc_get(item, "health");
    const struct doc *nodes = doc_get(health, "nodeCounts.registered");
    const struct doc *backoff = doc_get(item, "scaleUp.backoffInfo");
    /* Up to release 1.34, a block of zeros is left out. */
    bool none_is_unready = nodes && !doc_get(nodes, "unready");
    return (struct scaling_group){
        .name = doc_text_at(item, "name"),
        .health = doc_text_at(health, "status"),
        .scale_up = doc_text_at(item, "scaleUp.status"),
        .error = str_or(doc_text_at(backoff, "errorMessage"), doc_text_at(backoff, "errorCode")),
        .min = count_at(health, "minSize"),
        .max = count_at(health, "maxSize"),
        .target = count_at(health, "cloudProviderTarget"),
        .registered = count_at(nodes, "total"),
        .ready = count_at(nodes, "ready"),
        .not_started = count_at(nodes, "notStarted"),
        .resource_unready =
            none_is_unready ? amount_of(0) : count_at(nodes, "unready.resourceUnready"),
        .unregistered = amount_add(count_at(health, "nodeCounts.unregistered"),
                                   count_at(health, "nodeCounts.longUnregistered")),
    };
}

static bool parse_yaml(struct arena *arena, struct str text, struct autoscaler_status *status,
                       struct err *err)
{
    const struct doc *report;
    if (!yaml_parse(arena, text, &report, err))
        return false;
    if (!doc_get(report, "autoscalerStatus") && !doc_get(report, "nodeGroups"))
        return err_set(err, ERR_DECODE, "it is in neither of the known formats");
    status->written_at = parse_go_time(arena, doc_text_at(report, "time"));
    DOC_FOR_EACH (item, doc_get(report, "nodeGroups"))
        VEC_PUSH(arena, &status->groups, read_yaml_group(item));
    return true;
}

/* The number after "key=". Only a whole key counts: "unready=" ends in "ready=". */
static struct amount count_in(struct str line, const char *key)
{
    while (line.len) {
        struct str word, name, value;
        str_cut(line, ' ', &word, &line);
        str_strip_prefix(&word, STR("("));
        if (!str_cut(word, '=', &name, &value) || !str_is(name, key))
            continue;
        while (str_strip_suffix(&value, STR(")")) || str_strip_suffix(&value, STR(",")))
            continue;
        return ledger_bounded(amount_parse(value));
    }
    return AMOUNT_UNKNOWN;
}

static void read_text_line(struct str label, struct str line, struct scaling_group *group)
{
    if (str_is(label, "ScaleUp"))
        str_cut(line, ' ', &group->scale_up, NULL);
    if (!str_is(label, "Health"))
        return;
    str_cut(line, ' ', &group->health, NULL);
    group->min = count_in(line, "minSize");
    group->max = count_in(line, "maxSize");
    group->target = count_in(line, "cloudProviderTarget");
    group->registered = count_in(line, "registered");
    group->ready = count_in(line, "ready");
    group->not_started = count_in(line, "notStarted");
    group->resource_unready = count_in(line, "resourceUnready");
}

/* The lines before the first name are about the cluster as a whole. */
static void parse_text(struct arena *arena, struct str text, struct autoscaler_status *status)
{
    struct str line, label;
    str_cut(text, '\n', &line, &text);
    status->written_at = parse_go_time(arena, line);
    for (struct scaling_group *group = NULL; text.len;) {
        str_cut(text, '\n', &line, &text);
        str_cut(str_trim(line), ':', &label, &line);
        if (str_is(label, "Name"))
            group =
                VEC_PUSH(arena, &status->groups, (struct scaling_group){.name = str_trim(line)});
        else if (group)
            read_text_line(label, str_trim(line), group);
    }
}

bool autoscaler_status_parse(struct arena *arena, struct str text, struct autoscaler_status *status,
                             struct err *err)
{
    *status = (struct autoscaler_status){0};
    if (str_strip_prefix(&text, STR(TEXT_HEADING)))
        parse_text(arena, text, status);
    else if (!parse_yaml(arena, text, status, err))
        return false;
    VEC_KEEP(struct scaling_group, group, &status->groups, group->name.len);
    FOR_EACH (struct scaling_group, group, status->groups)
        if (amount_exceeds(group->min, group->max))
            group->min = group->max = AMOUNT_UNKNOWN;
    return true;
}

static void put_text(struct arena *arena, struct doc *object, const char *key, struct str text)
{
    doc_put(object, key, doc_new_optional(arena, redact_message(arena, text)));
}

static void put_count(struct arena *arena, struct doc *object, const char *key, struct amount count)
{
    doc_put(object, key, doc_new_amount(arena, count));
}

static struct doc *write_group(struct arena *arena, const struct scaling_group *group)
{
    struct doc *item = doc_new(arena, DOC_OBJECT);
    put_text(arena, item, "name", group->name);
    struct doc *health = doc_put_path(arena, item, "health");
    put_text(arena, health, "status", group->health);
    put_count(arena, health, "minSize", group->min);
    put_count(arena, health, "maxSize", group->max);
    put_count(arena, health, "cloudProviderTarget", group->target);

    struct doc *counts = doc_put_path(arena, health, "nodeCounts");
    put_count(arena, counts, "unregistered", group->unregistered);
    put_count(arena, counts, "longUnregistered", amount_of(0));
    struct doc *nodes = doc_put_path(arena, counts, "registered");
    put_count(arena, nodes, "total", group->registered);
    put_count(arena, nodes, "ready", group->ready);
    put_count(arena, nodes, "notStarted", group->not_started);
    put_count(arena, doc_put_path(arena, nodes, "unready"), "resourceUnready",
              group->resource_unready);

    struct doc *scale_up = doc_put_path(arena, item, "scaleUp");
    put_text(arena, scale_up, "status", group->scale_up);
    put_text(arena, doc_put_path(arena, scale_up, "backoffInfo"), "errorMessage", group->error);
    return item;
}

static struct str format_go_time(struct arena *arena, int64_t seconds)
{
    struct str date, time;
    str_cut(timestamp_format(arena, seconds), 'T', &date, &time);
    str_strip_suffix(&time, STR("Z"));
    return str_format(arena, "%.*s %.*s +0000 UTC", STR_ARG(date), STR_ARG(time));
}

struct str autoscaler_status_abridge(struct arena *arena, struct str text)
{
    struct autoscaler_status status;
    struct err ignored;
    if (!autoscaler_status_parse(arena, text, &status, &ignored))
        return STR("");
    struct doc *report = doc_new(arena, DOC_OBJECT);
    if (status.written_at.known)
        put_text(arena, report, "time", format_go_time(arena, status.written_at.value));
    struct doc *groups = doc_put(report, "nodeGroups", doc_new(arena, DOC_ARRAY));
    FOR_EACH (const struct scaling_group, group, status.groups)
        doc_append(groups, write_group(arena, group));
    struct buf abridged = {0};
    yaml_write(&abridged, report);
    return buf_finish(&abridged, arena);
}
