#include "plan/steps.h"

#include "codec/shell.h"

/* `kubectl drain` chooses pods by label alone, so the one to evict gets this one. */
#define EVICT_LABEL "gpushare.inspect/evict"
#define MOST_LABEL_BYTES 63

/* On the pods that could be taken for the replacement that is waited for. */
#define OLD_LABEL "gpushare.inspect/old"

/* A Job waits up to six minutes before it replaces a pod. */
#define TIMEOUT "--timeout=15m"

/* A replacement has the same value of these as its pod. The first that is there tells the most. */
static const char *const kin_labels[] = {
    "statefulset.kubernetes.io/pod-name",
    "batch.kubernetes.io/controller-uid",
    "pod-template-hash",
    "app.kubernetes.io/name",
    "app",
};

/* What the steps do with one host. */
struct door {
    bool is_cordoned, was_cordoned;
    size_t bookings; /* the hops that are yet to come to it, and the room that is made on it */
};

static const char *word(const struct script *script, struct str text)
{
    return shell_word(script->board->arena, text).ptr;
}

/* kubectl would take a name that starts with a dash for a flag. */
static const char *name_word(const struct script *script, const char *kind, struct str name)
{
    return word(script, str_starts_with(name, STR("-"))
                            ? str_format(script->board->arena, "%s/%.*s", kind, STR_ARG(name))
                            : name);
}

PRINTF_LIKE(2, 3) static void add_step(struct script *script, const char *format, ...)
{
    struct arena scratch = {0};
    va_list args;
    va_start(args, format);
    struct str command = str_vformat(&scratch, format, args);
    va_end(args);
    str_list_add(script->board->arena, &script->plan->steps, "kubectl %.*s%.*s", STR_ARG(command),
                 STR_ARG(script->flags));
    arena_free(&scratch);
}

static struct door *door_of(const struct script *script, const struct host *host)
{
    return &script->doors[host->index];
}

static void add_name(const struct script *script, struct buf *names, const struct host *host)
{
    buf_format(names, " %s", name_word(script, "node", host->node->name));
}

static void add_step_for_all(struct script *script, const char *verb, struct buf *names)
{
    if (names->len)
        add_step(script, "%s%.*s", verb, STR_ARG(buf_view(names)));
    buf_free(names);
}

/* A cordon of the user's is none of ours to lift. */
static void note_cordon(const struct script *script, const struct host *host)
{
    struct door *door = door_of(script, host);
    door->is_cordoned = door->was_cordoned = !host->node->node || !host->node->node->unschedulable;
}

/* Adds the host to those of one command, unless it is cordoned already. */
static void cordon(const struct script *script, struct buf *names, const struct host *host)
{
    if (door_of(script, host)->is_cordoned)
        return;
    note_cordon(script, host);
    if (door_of(script, host)->is_cordoned)
        add_name(script, names, host);
}

static bool is_drained(const struct script *script, const struct host *host)
{
    return script->plan->goal == GOAL_DRAIN && host->is_closed;
}

static void book(struct script *script, const struct host *host, int64_t sign)
{
    door_of(script, host)->bookings += (size_t)sign;
    script->bookings += (size_t)sign;
}

struct script script_open(struct move_plan *plan, struct board *board, hop_list hops,
                          str_list kubectl_flags)
{
    struct script script = {
        plan, board, .doors = arena_array(board->arena, board->hosts.len, sizeof(struct door))};
    struct buf text = {0};
    FOR_EACH (const struct str, flag, kubectl_flags)
        buf_format(&text, " %s", word(&script, *flag));
    script.flags = buf_finish(&text, board->arena);
    script.minds_others = board->seats_mind_others;
    FOR_EACH (const struct hop, hop, hops) {
        script.minds_others |= hop->to && pod_minds_others(hop->tenant->pod);
        if (hop->to)
            book(&script, hop->to, 1);
    }
    FOR_EACH (const struct str, name, plan->room_nodes)
        book(&script, board_host(board, *name), 1);

    struct buf names = {0};
    FOR_EACH (const struct host, host, board->hosts)
        if (is_drained(&script, host))
            cordon(&script, &names, host);
    add_step_for_all(&script, "cordon", &names);
    return script;
}

/* Such a pod does no harm on any node that the plan has no further use for. */
static bool may_roam(const struct script *script, const struct tenant *tenant)
{
    return !tenant->needs_gpu && !script->minds_others;
}

/* One that stays on its node has no open node for a moment, and may preempt in that time. */
static bool may_be_preempted_on(const struct host *host, struct hop hop)
{
    if (hop.to != hop.tenant->host || board_is_closed_to(hop.tenant, host))
        return false;
    for (const struct pod_binding *other = host->node->pods; other; other = other->next)
        if (pod_constraints(other->pod)->priority < tenant_priority(hop.tenant))
            return true;
    return false;
}

static void cordon_others(struct script *script, struct hop hop)
{
    struct board *board = script->board;
    struct buf names = {0};
    size_t reach = board_reach(board, hop.tenant);
    bool roams = may_roam(script, hop.tenant);
    for (const struct host *host = board->hosts.items; host < board->hosts.items + reach; host++) {
        const struct door *door = door_of(script, host);
        if (!door->is_cordoned && host != hop.to && host != hop.tenant->host &&
            (!roams || door->bookings) &&
            (board_may_attract(board, hop.tenant, host) || may_be_preempted_on(host, hop)))
            cordon(script, &names, host);
    }
    add_step_for_all(script, "cordon", &names);
}

static void uncordon(struct script *script, const struct host *host)
{
    if (door_of(script, host)->is_cordoned)
        add_step(script, "uncordon %s", name_word(script, "node", host->node->name));
    door_of(script, host)->is_cordoned = false;
}

static bool is_no_letter_or_digit(char c)
{
    return !ascii_is_alphanumeric(c);
}

/* The label has a value of the pod's own, so that one left by steps that failed evicts nobody. */
static void evict(struct script *script, const struct tenant *tenant)
{
    const struct meta *pod = &tenant->pod->meta;
    const struct node_info *node = tenant->host->node;
    struct str value = str_after(pod->name, pod->name.len - MIN(pod->name.len, MOST_LABEL_BYTES));
    str_take_while(&value, is_no_letter_or_digit);
    const char *label =
        word(script, str_format(script->board->arena, EVICT_LABEL "=%.*s", STR_ARG(value)));
    add_step(script, "label pod %s -n %s %s", name_word(script, "pod", pod->name),
             word(script, pod->namespace), label);
    add_step(script, "drain %s --pod-selector %s --delete-emptydir-data%s",
             name_word(script, "node", node->name), label,
             node_is_ready(node->node) ? "" : " --skip-wait-for-delete-timeout=1");
    note_cordon(script, tenant->host);
}

static struct pair kin_label(const struct pod *pod)
{
    for (size_t i = 0; i < COUNT_OF(kin_labels); i++) {
        struct pair label = {str_from(kin_labels[i]),
                             pairs_get(pod->meta.labels, str_from(kin_labels[i]))};
        if (label.value.len)
            return label;
    }
    return (struct pair){0};
}

static bool hosts_kin(const struct host *host, const struct pod *pod, struct pair label)
{
    for (const struct pod_binding *other = host->node->pods; other; other = other->next)
        if (!other->is_removed && other->pod != pod &&
            str_equal(other->pod->meta.namespace, pod->meta.namespace) &&
            str_equal(pairs_get(other->pod->meta.labels, label.key), label.value))
            return true;
    return false;
}

/* The words that select the replacement once it has a node, and no pod before that. */
static struct str select_replacement(struct script *script, struct hop hop)
{
    struct arena *arena = script->board->arena;
    const struct pod *pod = hop.tenant->pod;
    struct pair label = kin_label(pod);
    bool roams = may_roam(script, hop.tenant), needs_marks = roams || hosts_kin(hop.to, pod, label);
    str_list terms = {0};
    if (label.key.len)
        str_list_add(arena, &terms, "%.*s=%.*s", STR_ARG(label.key), STR_ARG(label.value));
    if (needs_marks)
        VEC_PUSH(arena, &terms, STR("!" OLD_LABEL));
    struct str fields =
        str_format(arena, "spec.nodeName%s=%.*s%s", roams ? "!" : "",
                   STR_ARG(roams ? STR("") : hop.to->node->name),
                   needs_marks ? "" : ",status.phase!=Failed,status.phase!=Succeeded");
    struct str words = str_format(arena, "pods -n %s%s%s --field-selector %s",
                                  word(script, pod->meta.namespace), terms.len ? " -l " : "",
                                  terms.len ? word(script, str_join(arena, terms, ",")) : "",
                                  word(script, fields));
    if (needs_marks)
        add_step(script, "label %.*s " OLD_LABEL "=true", STR_ARG(words));
    script->has_marked |= needs_marks;
    return words;
}

static void await_deletion(struct script *script, const struct tenant *tenant)
{
    const struct meta *pod = &tenant->pod->meta;
    const struct node_info *node = tenant->home->node;
    struct str fields = str_format(script->board->arena, "metadata.name=%.*s,spec.nodeName=%.*s",
                                   STR_ARG(pod->name), STR_ARG(node->name));
    if (node_is_ready(node->node))
        add_step(script, "wait pods -n %s --field-selector %s --for=delete " TIMEOUT,
                 word(script, pod->namespace), word(script, fields));
}

/* The cordon keeps off a StatefulSet's next pod of that name. One that is stuck should hold up no
 * move that can do without its room. */
static void see_off(struct script *script, struct tenant *tenant)
{
    struct buf names = {0};
    cordon(script, &names, tenant->host);
    add_step_for_all(script, "cordon", &names);
    if (door_of(script, tenant->host)->bookings)
        await_deletion(script, tenant);
    else
        VEC_PUSH(script->board->arena, &script->awaited, tenant);
}

void script_add(struct script *script, struct hop hop)
{
    if (!hop.to) {
        see_off(script, hop.tenant);
        return;
    }
    book(script, hop.to, -1);
    bool is_last =
        may_roam(script, hop.tenant) && script->bookings == door_of(script, hop.to)->bookings;
    cordon_others(script, hop);
    if (hop.to != hop.tenant->host)
        uncordon(script, hop.to);
    struct str replacement = is_last ? STR("") : select_replacement(script, hop);
    evict(script, hop.tenant);
    uncordon(script, hop.to);
    if (!is_last)
        add_step(script, "wait %.*s --for=create " TIMEOUT, STR_ARG(replacement));
}

void script_close(struct script *script)
{
    FOR_EACH (struct tenant *const, tenant, script->awaited)
        await_deletion(script, *tenant);
    if (script->has_marked)
        add_step(script, "label pods -A -l " OLD_LABEL " " OLD_LABEL "-");
    struct buf names = {0};
    FOR_EACH (const struct host, host, script->board->hosts) {
        if (!door_of(script, host)->was_cordoned || is_drained(script, host))
            continue;
        add_name(script, &names, host);
        script->plan->cordon_count++;
    }
    add_step_for_all(script, "uncordon", &names);
}
