#include "source/kubelet.h"

#include "source/pod_differences.h"

#include <inttypes.h>

#define KUBELET_PORT 10250
#define HIGHEST_PORT 65535
#define KUBELET_LIMIT_MS 10000
#define DIFFERENCES_SHOWN ((size_t)50)

struct kubelet {
    struct fleet *fleet;
    struct str node_name;
    struct connection_flags flags;
    struct kube_target target;
    struct read_set read_set;
    struct listing *listing; /* NULL once it is over */
};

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

bool kubelet_prepare(struct fleet *fleet, struct err *err)
{
    const struct source_options *options = &fleet->options;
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
    return !flags->address.len || is_host(fleet->arena, flags) ||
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

/* Dialled directly, the kubelet gets the API server's credentials and CA, and none of its
 * exemptions. */
static bool resolve(struct kubelet *kubelet, struct err *err)
{
    struct fleet *fleet = kubelet->fleet;
    struct kube_target *target = &kubelet->target;
    if (fleet->options.kubelet.address.len == 0)
        return target_resolve(fleet->arena, &fleet->config, &kubelet->flags, target, err);

    kubelet->flags.cluster.server = direct_url(fleet->arena, &fleet->options.kubelet);
    kubelet->flags.cluster.tls_server_name = (struct str){0};
    if (!target_resolve(fleet->arena, &fleet->config, &kubelet->flags, target, err))
        return false;
    target->cluster.insecure = kubelet->flags.cluster.insecure;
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
}

/* A refusal names nodes/proxy, which would also let the user run commands in any container. */
static const char *least_right(const struct kubelet *kubelet)
{
    return kubelet->fleet->options.kubelet.address.len
               ? "; from Kubernetes 1.33, the right to get nodes/pods is enough"
               : "; with --kubelet-address, the far safer right to get nodes/pods is enough";
}

static void warn_unread(const struct kubelet *kubelet, const struct err *failure)
{
    snapshot_warn(kubelet->fleet->snapshots->items[0],
                  "the kubelet of %.*s could not be read, so these are the API server's pods: %s%s",
                  STR_ARG(kubelet->node_name), failure->text,
                  failure->kind == ERR_FORBIDDEN ? least_right(kubelet) : "");
}

static void stop(void *context)
{
    struct kubelet *kubelet = context;
    listing_free(kubelet->listing);
    kubelet->listing = NULL;
}

static void on_listed(void *context, struct listing *listing, const struct err *failure)
{
    struct kubelet *kubelet = context;
    struct fleet *fleet = kubelet->fleet;
    struct snapshot *snapshot = fleet->snapshots->items[0], found = {0};
    struct err err;
    listing_commit(listing, &found);
    if (failure || !is_of_node(fleet->arena, &found, kubelet->node_name, &err)) {
        warn_unread(kubelet, failure ? failure : &err);
    } else {
        tell_differences(fleet->arena, fleet->read_set, kubelet->node_name, snapshot, &found);
        replace_pods(fleet->arena, kubelet->node_name, snapshot, &found);
    }
    snapshot_free(&found);
    stop(kubelet);
}

static void step(void *context, struct feed_status *status)
{
    const struct kubelet *kubelet = context;
    status->awaited = kubelet->listing ? kubelet->target.server.ptr : NULL;
}

static bool start(struct kubelet *kubelet, struct err *err)
{
    struct fleet *fleet = kubelet->fleet;
    const struct kubelet_flags *flags = &fleet->options.kubelet;
    int64_t timeout_ms = fleet->options.request_timeout_ms;
    int64_t limit_ms = timeout_ms ? MIN(timeout_ms, KUBELET_LIMIT_MS) : KUBELET_LIMIT_MS;
    struct client *client =
        resolve(kubelet, err) ? fleet_log_in(fleet, &kubelet->target, limit_ms, err) : NULL;
    if (!client)
        return false;

    /* Any pod shows whose kubelet has answered, and not only one with a GPU. */
    kubelet->read_set.is_thorough = true;
    struct listing_query query = {
        .type = {KIND_POD, NULL},
        .path = flags->address.len ? STR("/pods")
                                   : proxy_path(fleet->arena, kubelet->node_name, flags->port),
    };
    kubelet->listing =
        listing_start(client, &kubelet->read_set, &query,
                      (struct listing_handler){.done = on_listed, .context = kubelet});
    VEC_PUSH(fleet->arena, &fleet->feeds,
             (struct feed){step, NULL, stop, kubelet, fleet->snapshots->items[0]});
    return true;
}

bool kubelet_open(struct fleet *fleet, struct err *err)
{
    if (!fleet->options.kubelet.is_queried)
        return true;
    const struct snapshot *snapshot = fleet->snapshots->items[0];
    struct kubelet *kubelet = ARENA_NEW(fleet->arena, struct kubelet);
    *kubelet = (struct kubelet){fleet, fleet->options.node_names.items[0],
                                fleet->options.connection, .read_set = *fleet->read_set};
    bool may_exist = snapshot_node(snapshot, kubelet->node_name) ||
                     snapshot_list(snapshot, NODE_LIST).state != LIST_READ;
    if (may_exist && !start(kubelet, err))
        warn_unread(kubelet, err);
    return true;
}
