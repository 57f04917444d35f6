/* Device plugins: a pod that is failing, a GPU node that has none, and how they are set up. */
#include "analysis/audit.h"
#include "analysis/eligibility.h"
#include "base/buf.h"
#include "codec/json.h"
#include "model/decode_doc.h"

#include <inttypes.h>

/* Far more than any cluster has. Each is tried on every node that lacks a pod. */
#define MAX_DAEMON_SETS 256

struct daemon_set {
    const struct plugin *plugin;
    struct str name; /* with its namespace */
    const struct pod *template;
};

struct survey {
    struct audit *audit;
    bool has_daemon_sets; /* the list was read */
    VEC(struct daemon_set) daemon_sets;
    struct map served;      /* by served_key */
    struct map unscheduled; /* plugin pods that wait, by the node that they are for */
    struct map setups;      /* positions among the findings' setups */
    struct map configs;     /* by plugin */
    str_list without_status, without_known_pod;
};

static void read_daemon_sets(struct survey *survey)
{
    struct audit *audit = survey->audit;
    struct list_status list = snapshot_list(audit->snapshot, DAEMON_SET_LIST);
    object_list objects = snapshot_side_list(audit->scratch, audit->snapshot, DAEMON_SET_LIST);
    for (size_t i = 0; i < objects.len && survey->daemon_sets.len < MAX_DAEMON_SETS; i++) {
        const struct side_object *object = (const struct side_object *)objects.items[i];
        const struct pod *template = decode_pod_template(
            audit->scratch, doc_get(json_try_parse(audit->scratch, object->body), "spec.template"));
        struct daemon_set set = {
            plugin_of_pod(template, object->meta.name),
            pod_key(audit->scratch, object->meta.namespace, object->meta.name),
            template,
        };
        if (set.plugin)
            VEC_PUSH(audit->scratch, &survey->daemon_sets, set);
    }

    const char *loss = "so nothing tells which nodes the device plugins are meant for";
    survey->has_daemon_sets = list.state == LIST_READ;
    if (survey->has_daemon_sets || audit->ledger.nodes.len == 0)
        return;
    if (list.state == LIST_UNREAD)
        audit_skip(audit, "the input holds no daemonsets, %s", loss);
    else if (list.state == LIST_FORBIDDEN)
        audit_skip(audit, "you lack the right to list daemonsets, %s", loss);
    else
        audit_skip(audit, "daemonsets could not be listed, %s: %.*s", loss, STR_ARG(list.reason));
}

static struct str owner_name(const struct pod *pod)
{
    FOR_EACH (const struct owner, owner, pod->meta.owners)
        if (str_is(owner->kind, "DaemonSet"))
            return owner->name;
    return pod->meta.name;
}

/* The DaemonSet controller pins each pod to its node by a field of its affinity. */
static struct str intended_node(const struct pod *pod)
{
    FOR_EACH (const struct node_term, term, pod_constraints(pod)->node_terms)
        FOR_EACH (const struct node_expression, field, term->fields)
            if (field->values.len == 1 && str_is(field->test, "In"))
                return field->values.items[0];
    return (struct str){0};
}

/* Empty if it is sound, or may yet come up. */
static struct str container_failure(struct arena *arena, const struct container_status *status)
{
    struct buf text = {0};
    if (status->waiting_reason.len &&
        !str_matches_any(status->waiting_reason, PATTERNS("ContainerCreating", "PodInitializing")))
        buf_format(&text, "is in %.*s", STR_ARG(status->waiting_reason));
    else if (status->has_terminated && status->exit_code)
        buf_format(&text, "has exited with status %" PRId64, status->exit_code);
    else
        return (struct str){0};

    if (status->restart_count > 0)
        buf_format(&text, " after %s",
                   format_count(arena, (size_t)status->restart_count, "restart").ptr);
    if (status->has_terminated_before && !status->has_terminated)
        buf_format(&text, "; it last exited with status %" PRId64, status->last_exit_code);
    if (status->last_reason.len && !status->has_terminated && !str_is(status->last_reason, "Error"))
        buf_format(&text, " (%.*s)", STR_ARG(status->last_reason));
    return buf_finish(&text, arena);
}

/* While the driver is being installed, a plugin is expected to be absent or to crash. */
static void excuse_if_starting(const struct audit *audit, struct finding *finding)
{
    const struct gpu_node *node = map_get(&audit->nodes_by_name, finding->node);
    if (node && !node->scheme)
        audit_excuse_if_young(audit, finding, node->node);
}

static void report_unhealthy(struct audit *audit, const struct pod *pod, struct str evidence)
{
    struct finding *finding =
        audit_add(audit, FINDING_PLUGIN_UNHEALTHY, pod->node_name, pod, "%.*s", STR_ARG(evidence));
    excuse_if_starting(audit, finding);
}

static size_t report_failures(struct audit *audit, const struct pod *pod,
                              container_status_list statuses)
{
    size_t count = 0;
    FOR_EACH (const struct container_status, status, statuses) {
        struct str failure = container_failure(audit->scratch, status);
        count += failure.len > 0;
        if (failure.len)
            report_unhealthy(audit, pod,
                             str_format(audit->scratch, "its container %.*s %s",
                                        STR_ARG(status->name), failure.ptr));
    }
    return count;
}

/* With no failure to show, a pod is given as long to come up as a node is. */
static void check_health(struct survey *survey, const struct pod *pod)
{
    struct audit *audit = survey->audit;
    const struct pod_progress *progress = pod_progress(pod);
    if (report_failures(audit, pod, pod->init_statuses) +
            report_failures(audit, pod, progress->statuses) ||
        audit_is_young(audit, &pod->meta))
        return;
    const struct condition *ready = condition_find(progress->conditions, "Ready");
    if (str_is(pod->phase, "Pending") && pod->meta.created_at)
        report_unhealthy(audit, pod, STR("it is over 15 minutes old, and has not started"));
    else if (ready && str_is(ready->status, "False") && ready->changed_at &&
             ready->changed_at <= audit->snapshot->now - STARTUP_SECONDS)
        report_unhealthy(audit, pod, STR("it has not been ready for over 15 minutes"));
    else if (progress->statuses.len == 0)
        VEC_PUSH(audit->scratch, &survey->without_status, pod->node_name);
}

static const struct vgpu_config *config_of(struct survey *survey, const struct plugin *plugin)
{
    if (!plugin->config_scheme)
        return NULL;
    struct str key = str_from(plugin->name);
    if (!map_get(&survey->configs, key))
        map_put(&survey->configs, key,
                (void *)vgpu_config_read(&survey->audit->office->books,
                                         &plugin->config_scheme->needs,
                                         &(struct vgpu_resources){0}));
    return map_get(&survey->configs, key);
}

static void record_setup(struct survey *survey, const struct plugin *plugin, const struct pod *pod)
{
    struct audit *audit = survey->audit;
    plugin_setup_list *setups = &audit->findings->setups;
    str_list traits = {0};
    VEC_PUSH(audit->scratch, &traits,
             pod_key(audit->scratch, pod->meta.namespace, owner_name(pod)));
    FOR_EACH (const struct container, container, pod->containers)
        VEC_PUSH(audit->scratch, &traits, str_join(audit->scratch, container->args, " "));
    struct str key = str_join(audit->scratch, traits, " ");

    size_t *position = map_get(&survey->setups, key);
    if (!position) {
        position = ARENA_NEW(audit->scratch, size_t);
        *position = setups->len;
        map_put(&survey->setups, key, position);
        struct plugin_setup setup = {
            audit->snapshot->context,
            plugin,
            str_copy(audit->arena, traits.items[0]),
            .settings = plugin_settings(audit->arena, plugin, pod, config_of(survey, plugin)),
        };
        VEC_PUSH(audit->arena, setups, setup);
    }
    VEC_PUSH(audit->arena, &setups->items[*position].node_names, pod->node_name);
}

/* Some manifests put the plugin on every node, where it fails for want of a GPU. */
static bool was_sent_there(const struct pod *pod)
{
    FOR_EACH (const struct pair, wanted, pod_constraints(pod)->node_selector)
        if (!str_matches_any(wanted->key, PATTERNS("*kubernetes.io/os", "*kubernetes.io/arch")))
            return true;
    return false;
}

/* With plugin NULL, for any. */
static struct str served_key(struct arena *arena, struct str node, const struct plugin *plugin)
{
    return str_format(arena, "%.*s/%s", STR_ARG(node), plugin ? plugin->name : "");
}

static void survey_pod(struct survey *survey, const struct plugin *plugin, const struct pod *pod)
{
    struct audit *audit = survey->audit;
    if (pod->node_name.len == 0) {
        map_put(&survey->unscheduled, intended_node(pod), (void *)pod);
        return;
    }
    map_put(&survey->served, served_key(audit->scratch, pod->node_name, plugin), survey);
    map_put(&survey->served, served_key(audit->scratch, pod->node_name, NULL), survey);
    bool is_on_gpu_node = map_get(&audit->nodes_by_name, pod->node_name);
    const struct node *node = snapshot_node(audit->snapshot, pod->node_name);
    if (pod_is_terminating(pod))
        return;
    if (map_get(&audit->shown_names, pod->node_name))
        record_setup(survey, plugin, pod);
    /* A kubelet that is down no longer updates its pods. */
    if (node ? node_is_ready(node) && (is_on_gpu_node || was_sent_there(pod)) : is_on_gpu_node)
        check_health(survey, pod);
}

static void survey_pods(struct survey *survey)
{
    const struct audit *audit = survey->audit;
    object_list pods = snapshot_sorted(audit->scratch, audit->snapshot, KIND_POD);
    for (size_t i = 0; i < pods.len; i++) {
        const struct pod *pod = (const struct pod *)pods.items[i];
        const struct plugin *plugin = plugin_of_pod(pod, owner_name(pod));
        if (plugin)
            survey_pod(survey, plugin, pod);
    }
}

/* The DaemonSet controller adds tolerations for these. */
static bool is_always_tolerated(const struct pod *template, const struct taint *taint)
{
    return str_matches_any(taint->key, PATTERNS("node.kubernetes.io/*-pressure",
                                                "node.kubernetes.io/unschedulable")) ||
           (pod_constraints(template)->uses_host_network &&
            str_is(taint->key, "node.kubernetes.io/network-unavailable"));
}

static str_list objections_to(struct arena *arena, const struct daemon_set *set,
                              const struct node *node)
{
    struct node seen = *node;
    seen.taints.items = NULL;
    seen.taints.len = 0;
    FOR_EACH (const struct taint, taint, node->taints)
        if (!is_always_tolerated(set->template, taint))
            VEC_PUSH(arena, &seen.taints, *taint);
    return eligibility_objections(arena, set->template, &seen);
}

/* By the DaemonSet that comes nearest, of that plugin or with NULL of any. Empty if there is none.
 */
static struct str explain_absence(const struct survey *survey, const struct plugin *plugin,
                                  const struct node *node)
{
    struct arena *arena = survey->audit->scratch;
    const struct pod *waiting = map_get(&survey->unscheduled, node->meta.name);
    if (waiting) {
        const struct condition *refusal =
            condition_find(pod_progress(waiting)->conditions, "PodScheduled");
        struct str reason = refusal ? refusal->message : STR("");
        return str_format(arena, "its pod %.*s waits to be scheduled%s%.*s",
                          STR_ARG(waiting->meta.key), reason.len ? ": " : "", STR_ARG(reason));
    }

    const struct daemon_set *nearest = NULL;
    str_list fewest = {0};
    FOR_EACH (const struct daemon_set, set, survey->daemon_sets) {
        if (plugin && set->plugin != plugin)
            continue;
        str_list objections = objections_to(arena, set, node);
        if (!nearest || objections.len < fewest.len) {
            nearest = set;
            fewest = objections;
        }
    }
    if (!nearest)
        return (struct str){0};
    if (fewest.len == 0)
        return str_format(arena, "DaemonSet %.*s allows the node, and has no pod there",
                          STR_ARG(nearest->name));
    return str_format(arena, "DaemonSet %.*s passes the node over: %s", STR_ARG(nearest->name),
                      str_join(arena, fewest, ", and ").ptr);
}

/* A node that offers its GPUs may have a plugin that is not known here, so it takes a DaemonSet to
 * show that a pod is missing. Empty if nothing shows it. */
static struct str evidence_of_absence(const struct survey *survey, const struct gpu_node *node,
                                      const struct plugin *plugin)
{
    bool is_expected =
        plugin ? plugin->needs_pod || node->gpus_are_down : node->gpus_are_down && !node->scheme;
    if (!is_expected)
        return (struct str){0};
    struct str evidence = explain_absence(survey, plugin, node->node);
    if (evidence.len || !node->gpus_are_down || !survey->has_daemon_sets)
        return evidence;
    return str_format(survey->audit->scratch, "the cluster has no DaemonSet of %s%s device plugin",
                      plugin ? "the " : "any known", plugin ? plugin->name : "");
}

/* On a node that works any plugin will do, since another's marks may be left over. */
static void check_presence(struct survey *survey, const struct gpu_node *node)
{
    struct audit *audit = survey->audit;
    if (!node->node || !node_is_ready(node->node))
        return;
    const struct plugin *plugin = plugin_of_node(node->node);
    if (map_get(&survey->served,
                served_key(audit->scratch, node->name, node->gpus_are_down ? plugin : NULL)))
        return;
    struct str evidence = evidence_of_absence(survey, node, plugin);
    if (evidence.len == 0) {
        VEC_PUSH(audit->scratch, &survey->without_known_pod, node->name);
        return;
    }
    struct finding *finding =
        audit_add(audit, FINDING_PLUGIN_MISSING, node->name, NULL, "%.*s", STR_ARG(evidence));
    excuse_if_starting(audit, finding);
}

void audit_plugins(struct audit *audit)
{
    struct survey survey = {.audit = audit};
    read_daemon_sets(&survey);
    survey_pods(&survey);
    if (snapshot_list(audit->snapshot, POD_LIST).state == LIST_READ) {
        FOR_EACH (const struct gpu_node, node, audit->ledger.nodes)
            check_presence(&survey, node);
    } else if (audit->ledger.nodes.len) {
        audit_skip(audit,
                   "not all pods are in sight, so a device plugin may be missing or failing");
    }

    audit_skip_nodes(audit, survey.without_known_pod,
                     STR("no pod of a known device plugin is in sight"));
    audit_skip_nodes(audit, survey.without_status,
                     STR("the device plugin's pod reports no state of its containers"));
    map_free(&survey.served);
    map_free(&survey.unscheduled);
    map_free(&survey.setups);
    map_free(&survey.configs);
}
