/* GPU nodes that lack the pod of a device plugin, and what keeps it away. */
#include "check/audit.h"
#include "codec/json.h"
#include "model/decode_doc.h"
#include "model/eligibility.h"
#include "model/gaps.h"
#include "workload/kind.h"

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
    str_list without_known_pod;
};

static void read_daemon_sets(struct survey *survey)
{
    struct audit *audit = survey->audit;
    struct list_status list = snapshot_list(audit->snapshot, DAEMON_SET_LIST);
    object_list objects = snapshot_objects(audit->scratch, audit->snapshot, DAEMON_SET_LIST);
    for (size_t i = 0; i < objects.len && survey->daemon_sets.len < MAX_DAEMON_SETS; i++) {
        const struct unstructured *object = (const struct unstructured *)objects.items[i];
        const struct pod *template = decode_pod_template(
            audit->scratch, doc_get(json_try_parse(audit->scratch, object->body), "spec.template"));
        struct daemon_set set = {
            plugin_of_pod(audit->plugins, template, object->meta.name),
            pod_key(audit->scratch, object->meta.namespace, object->meta.name),
            template,
        };
        if (set.plugin)
            VEC_PUSH(audit->scratch, &survey->daemon_sets, set);
    }

    const char *effect = "nothing tells which nodes the device plugins are meant for";
    survey->has_daemon_sets = list.state == LIST_READ;
    if (!survey->has_daemon_sets && audit->ledger->nodes.len)
        audit_skip(audit, "%s", gap_of_list(audit->scratch, list, "daemonsets", effect).ptr);
}

/* The DaemonSet controller pins each pod to its node by a field of its affinity. */
static struct str intended_node(const struct pod *pod)
{
    FOR_EACH (const struct node_term, term, pod_constraints(pod)->node_affinity.terms)
        FOR_EACH (const struct expression, field, term->fields)
            if (field->values.len == 1 && str_is(field->test, "In"))
                return field->values.items[0];
    return (struct str){0};
}

/* With plugin NULL, for any. */
static struct str served_key(struct arena *arena, struct str node, const struct plugin *plugin)
{
    return str_format(arena, "%.*s/%s", STR_ARG(node), plugin ? plugin->name : "");
}

static void index_pod(struct survey *survey, const struct plugin *plugin, const struct pod *pod)
{
    struct arena *scratch = survey->audit->scratch;
    if (pod->node_name.len == 0) {
        map_put(&survey->unscheduled, intended_node(pod), (void *)pod);
        return;
    }
    map_put(&survey->served, served_key(scratch, pod->node_name, plugin), survey);
    map_put(&survey->served, served_key(scratch, pod->node_name, NULL), survey);
}

/* The DaemonSet controller adds tolerations of its own. */
static str_list objections_to(struct arena *arena, const struct daemon_set *set,
                              const struct node *node)
{
    bool uses_host_network = pod_constraints(set->template)->uses_host_network;
    return eligibility_objections(
        arena, set->template, node,
        PATTERNS("node.kubernetes.io/*-pressure", "node.kubernetes.io/unschedulable",
                 uses_host_network ? "node.kubernetes.io/network-unavailable" : NULL));
}

/* By the nearest DaemonSet of that plugin, or with NULL of any. Empty if there is none. */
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
    const struct plugin *plugin = plugin_of_node(audit->plugins, node->node);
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
    audit_demote_plugin(audit, finding);
}

void audit_plugin_presence(struct audit *audit)
{
    struct survey survey = {.audit = audit};
    read_daemon_sets(&survey);
    FOR_EACH (const struct plugin_pod, each, audit->plugin_pods)
        index_pod(&survey, each->plugin, each->pod);
    if (snapshot_list(audit->snapshot, POD_LIST).state == LIST_READ) {
        FOR_EACH (const struct gpu_node, node, audit->ledger->nodes)
            check_presence(&survey, node);
    } else if (audit->ledger->nodes.len) {
        audit_skip(audit,
                   "not all pods are in sight, so a device plugin may be missing or failing");
    }

    audit_skip_nodes(audit, survey.without_known_pod,
                     STR("no pod of a known device plugin is in sight"));
    map_free(&survey.served);
    map_free(&survey.unscheduled);
}
