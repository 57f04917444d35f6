#include "source/kubelet.h"

#include "source/pod_differences.h"
#include "source/visit.h"

#include <inttypes.h>

#define KUBELET_PORT 10250
#define HIGHEST_PORT 65535
#define KUBELET_LIMIT_MS 10000
#define DIFFERENCES_SHOWN ((size_t)50)

static struct str direct_url(struct arena *arena, const struct kubelet_flags *flags)
{
    struct str port = str_format(arena, "%" PRId64, flags->port ? flags->port : KUBELET_PORT);
    return str_format(arena, "https://%s", url_authority(arena, flags->address, port).ptr);
}

static bool is_host(struct arena *arena, const struct kubelet_flags *flags)
{
    struct url url;
    struct ip_address address;
    return url_parse(direct_url(arena, flags), &url) && str_equal(url.host, flags->address) &&
           (!str_has_any_of(url.host, ":") || ip_parse(url.host, &address));
}

bool kubelet_check_flags(struct arena *arena, const struct source_options *options, struct err *err)
{
    const struct kubelet_flags *flags = &options->kubelet;
    if (!flags->is_queried)
        return !(flags->address.len || flags->port) ||
               err_set(err, ERR_USAGE, "--kubelet-address and --kubelet-port need --query-kubelet");
    if (options->node_names.len != 1)
        return err_set(err, ERR_USAGE, "--query-kubelet takes exactly one node");
    if (options->demo || options->files.len || options->watch || options->contexts.len ||
        options->all_contexts)
        return err_set(
            err, ERR_USAGE,
            "--query-kubelet cannot go with --from, --demo, --watch or several contexts");
    if (flags->port > HIGHEST_PORT)
        return err_set(err, ERR_USAGE, "--kubelet-port takes a number up to %d", HIGHEST_PORT);
    return !flags->address.len || is_host(arena, flags) ||
           err_set(err, ERR_USAGE, "--kubelet-address takes a host name or an IP address alone");
}

static struct str proxy_path(struct arena *arena, struct str node_name, int64_t port)
{
    struct buf path = {0};
    buf_add_text(&path, "/api/v1/nodes/");
    url_escape(&path, node_name, "-.");
    if (port)
        buf_format(&path, ":%" PRId64, port);
    buf_add_text(&path, "/proxy/pods");
    return buf_finish(&path, arena);
}

/* The kubelet gets the API server's credentials and CA, and none of its exemptions. */
static bool aim_at_kubelet(struct visit *visit, struct err *err)
{
    visit->flags.cluster.server = direct_url(visit->arena, &visit->options->kubelet);
    visit->flags.cluster.tls_server_name = (struct str){0};
    if (!visit_resolve(visit, err))
        return false;
    struct kube_target *target = &visit->target;
    target->cluster.insecure = visit->flags.cluster.insecure;
    target->user.username = target->user.password = (struct str){0};
    return !target->user.as.len ||
           err_set(err, ERR_CONFIG,
                   "a kubelet knows no impersonation; leave out --kubelet-address");
}

static bool is_of_node(struct arena *arena, const struct snapshot *kubelet, struct str node_name,
                       struct err *err)
{
    object_list pods = snapshot_sorted(arena, kubelet, KIND_POD);
    for (size_t i = 0; i < pods.len; i++) {
        const struct pod *pod = (const struct pod *)pods.items[i];
        if (!str_equal(pod->node_name, node_name))
            return err_set(err, ERR_DECODE, "it has pods of node \"%.*s\"",
                           STR_ARG(pod->node_name));
    }
    return true;
}

static bool list_pods(struct arena *arena, const struct source_options *options,
                      const struct read_set *read_set, struct snapshot *kubelet, struct err *err)
{
    struct str node_name = options->node_names.items[0];
    bool is_direct = options->kubelet.address.len;
    struct visit visit = {arena, options, .flags = options->connection};
    struct listing_query query = {
        .type = {KIND_POD, NULL},
        .path = is_direct ? STR("/pods") : proxy_path(arena, node_name, options->kubelet.port),
    };
    int64_t limit_ms = options->request_timeout_ms ? options->request_timeout_ms : KUBELET_LIMIT_MS;
    bool ok = (is_direct ? aim_at_kubelet(&visit, err) : visit_resolve(&visit, err)) &&
              visit_log_in(&visit, MIN(limit_ms, KUBELET_LIMIT_MS), err) &&
              visit_list(&visit, read_set, &query, kubelet, err);
    visit_end(&visit);
    return ok && is_of_node(arena, kubelet, node_name, err);
}

static void tell_differences(struct arena *arena, const struct read_set *read_set,
                             struct str node_name, struct snapshot *snapshot,
                             const struct snapshot *kubelet)
{
    if (snapshot_list(snapshot, POD_LIST).state != LIST_READ) {
        snapshot_warn(snapshot, "the API server's pods could not all be listed, so the kubelet's "
                                "were not compared with them");
        return;
    }
    str_list sentences = pod_differences(arena, read_set, node_name, snapshot, kubelet);
    for (size_t i = 0; i < MIN(sentences.len, DIFFERENCES_SHOWN); i++)
        snapshot_warn(snapshot, "%s", sentences.items[i].ptr);
    if (sentences.len > DIFFERENCES_SHOWN)
        snapshot_warn(snapshot, "the kubelet and the API server disagree on %zu more pods",
                      sentences.len - DIFFERENCES_SHOWN);
}

/* A pod that a scheduler has placed here and not yet bound stays: no kubelet can know of it. */
static void replace_pods(struct arena *arena, struct str node_name, struct snapshot *snapshot,
                         struct snapshot *kubelet)
{
    object_list pods = snapshot_sorted(arena, snapshot, KIND_POD);
    for (size_t i = 0; i < pods.len; i++)
        if (str_equal(((const struct pod *)pods.items[i])->node_name, node_name))
            snapshot_remove(snapshot, KIND_POD, pods.items[i]->key);
    pods = snapshot_sorted(arena, kubelet, KIND_POD);
    for (size_t i = 0; i < pods.len; i++)
        snapshot_put(snapshot, KIND_POD,
                     map_remove(&kubelet->objects[KIND_POD], pods.items[i]->key));
    snapshot_set_list(snapshot, POD_LIST, LIST_READ, STR(""));
    snapshot->pod_namespace = (struct str){0};
}

void read_kubelet(struct arena *arena, const struct source_options *options,
                  const struct read_set *read_set, snapshot_set snapshots)
{
    if (!options->kubelet.is_queried)
        return;
    struct str node_name = options->node_names.items[0];
    struct snapshot *snapshot = snapshots.items[0], kubelet = {0};
    if (!snapshot_node(snapshot, node_name) &&
        snapshot_list(snapshot, NODE_LIST).state == LIST_READ)
        return;

    /* Any pod shows whose kubelet has answered, and not only one with a GPU. */
    struct read_set every_pod = *read_set;
    every_pod.is_thorough = true;
    struct err err;
    if (list_pods(arena, options, &every_pod, &kubelet, &err)) {
        tell_differences(arena, read_set, node_name, snapshot, &kubelet);
        replace_pods(arena, node_name, snapshot, &kubelet);
    } else {
        snapshot_warn(
            snapshot,
            "the kubelet of %.*s could not be read, so these are the API server's pods: %s",
            STR_ARG(node_name), err.text);
    }
    snapshot_free(&kubelet);
}
