#include "scheme/account.h"

#include "scheme/gpu_labels.h"
#include "scheme/notices.h"

/* A node with its pods, before it is known to have GPUs. */
struct site {
    struct str name;
    pod_list pods, bystanders;
};

struct site_index {
    struct map by_name;
    str_list names;
    pod_list unbound;
};

static struct site *site_of(struct arena *arena, struct site_index *index, struct str name)
{
    struct site *site = map_get(&index->by_name, name);
    if (!site) {
        site = ARENA_NEW(arena, struct site);
        site->name = name;
        map_put(&index->by_name, name, site);
        VEC_PUSH(arena, &index->names, name);
    }
    return site;
}

static const struct keeper *keeper_requested_by(const struct office *office, const struct pod *pod)
{
    FOR_EACH (const struct keeper, keeper, office->keepers)
        if (keeper->scheme->is_requested_by(&keeper->books, pod))
            return keeper;
    return NULL;
}

const struct keeper *office_keeper_of(const struct office *office, const struct gpu_node *node)
{
    const struct keeper *chosen = NULL;
    enum claim strongest = CLAIM_NONE;
    FOR_EACH (const struct keeper, keeper, office->keepers) {
        enum claim claim = keeper->scheme->claim(&keeper->books, node);
        if (claim > strongest) {
            strongest = claim;
            chosen = keeper;
        }
    }
    return chosen;
}

/* Two device plugins on one node hand out the same cards, and neither knows of the other. */
static void notice_foreign_pods(const struct office *office, const struct keeper *keeper,
                                struct gpu_node *node)
{
    struct arena scratch = {0};
    holding_list holdings = gpu_node_holdings(&scratch, node);
    size_t next = 0; /* both lists are in the order of their pods */
    for (size_t i = 0; i < node->pods.len; i++) {
        const struct pod *pod = node->pods.items[i];
        size_t first = next;
        while (next < holdings.len && holdings.items[next].share->pod == pod)
            next++;
        if (next > first || !keeper_requested_by(office, pod) ||
            keeper->scheme->is_requested_by(&keeper->books, pod))
            continue;
        node->may_hold_more = true;
        ledger_notice(office->books.ledger, NOTICE_SUSPICIOUS_REQUEST, node, pod,
                      "it asks for a GPU in a way that %s does not book, and was not counted",
                      node->scheme);
    }
    arena_free(&scratch);
}

static void account_with(const struct office *office, const struct keeper *keeper,
                         struct gpu_node *node)
{
    node->scheme = keeper->scheme->name;
    keeper->scheme->account(&keeper->books, node);
    node->may_hold_more |= sides_are_missing(&office->books, keeper->scheme);
    notice_foreign_pods(office, keeper, node);
}

/* If a list that marks nodes could not be read, the GPUs may well be up, and offered there. */
static void account_labelled(const struct office *office, struct gpu_node *node,
                             const struct pair *label)
{
    node->gpus_are_down = !missing_discovery(office->books.snapshot);
    if (node->gpus_are_down)
        ledger_notice(office->books.ledger, NOTICE_GPU_NOT_READY, node, NULL,
                      "it has the label %.*s=%.*s, and offers no GPU", STR_ARG(label->key),
                      STR_ARG(label->value));
}

/* Most nodes have no GPUs and only bystanders. Those have no say in whose a node is, so they are
 * looked at only once it is known to be a GPU node. */
static void admit_bystanders(struct arena *arena, struct gpu_node *node, pod_list bystanders)
{
    for (size_t i = 0; i < bystanders.len; i++)
        VEC_PUSH(arena, &node->pods, bystanders.items[i]);
    if (bystanders.len)
        pods_sort(node->pods);
}

static void account_site(const struct office *office, const struct site *site)
{
    const struct books *books = &office->books;
    const struct snapshot *snapshot = books->snapshot;
    pods_sort(site->pods);
    struct gpu_node node = {
        .context = snapshot->context,
        .name = site->name,
        .now = snapshot->now,
        .node = snapshot_node(snapshot, site->name),
        .pods = site->pods,
    };
    /* A pod on a node that is gone holds nothing. */
    if (!node.node && snapshot_list(snapshot, NODE_LIST).state == LIST_READ)
        return;

    node.may_hold_more = notice_defects(books, &node) || !node.node ||
                         snapshot_list(snapshot, POD_LIST).state != LIST_READ;
    const struct keeper *keeper = office_keeper_of(office, &node);
    const struct pair *label = node.node && !keeper ? gpu_label_of(node.node) : NULL;
    if (!keeper && !label)
        return;

    admit_bystanders(books->arena, &node, site->bystanders);
    if (keeper)
        account_with(office, keeper, &node);
    else
        account_labelled(office, &node, label);
    ledger_settle(&node);
    notice_card_states(books, &node);
    VEC_PUSH(books->arena, &books->ledger->nodes, node);
}

struct gpu_node office_account_as(const struct office *office, const struct keeper *keeper,
                                  const struct gpu_node *node)
{
    struct gpu_node afresh = {node->context, node->name, node->now,
                              node->node,    node->pods, .may_hold_more = node->may_hold_more};
    account_with(office, keeper, &afresh);
    ledger_settle(&afresh);
    return afresh;
}

struct str pod_charged_node(const struct pod *pod)
{
    struct str name = pod->node_name;
    for (const struct scheme *const *scheme = schemes; *scheme && name.len == 0; scheme++)
        if ((*scheme)->reserved_node)
            name = (*scheme)->reserved_node(pod);
    return name;
}

static void account_unbound(const struct office *office, const struct pod *pod)
{
    const struct books *books = &office->books;
    notice_unbound_defect(books, pod);
    struct waiting_pod waiting = {books->snapshot->context, books->snapshot->now, .pod = pod};
    FOR_EACH (const struct keeper, keeper, office->keepers)
        if (keeper->scheme->is_requested_by(&keeper->books, pod))
            VEC_PUSH(books->arena, &waiting.schemes, str_from(keeper->scheme->name));
    if (waiting.schemes.len && !pod_is_terminating(pod))
        VEC_PUSH(books->arena, &books->ledger->waiting, waiting);
}

static struct office open_office(struct books books)
{
    struct office office = {.books = books};
    for (const struct scheme *const *scheme = schemes; *scheme; scheme++) {
        struct keeper *keeper =
            VEC_PUSH(books.arena, &office.keepers, (struct keeper){*scheme, books});
        if ((*scheme)->prepare)
            keeper->books.state = (*scheme)->prepare(&books);
    }
    return office;
}

static struct site_index index_sites(struct arena *arena, const struct snapshot *snapshot)
{
    struct site_index index = {0};
    size_t cursor = 0;
    for (const struct node *node; (node = map_next(&snapshot->objects[KIND_NODE], &cursor));)
        site_of(arena, &index, node->meta.name);

    cursor = 0;
    for (const struct pod *pod; (pod = map_next(&snapshot->objects[KIND_POD], &cursor));) {
        struct str node_name = pod_charged_node(pod);
        if (node_name.len) {
            struct site *site = site_of(arena, &index, node_name);
            pod_list *pods = pod->is_bystander ? &site->bystanders : &site->pods;
            VEC_PUSH(arena, pods, pod);
        }
        if (pod->node_name.len == 0)
            VEC_PUSH(arena, &index.unbound, pod);
    }
    VEC_SORT(&index.names, str_compare_items);
    pods_sort(index.unbound);
    return index;
}

const struct office *account(struct ledger *ledger, const struct snapshot *snapshot,
                             str_list node_names, const struct scheme_options *options)
{
    struct books books = {ledger, &ledger->arena, snapshot, options, NULL};
    struct office *office = ARENA_NEW(books.arena, struct office);
    *office = open_office(books);
    size_t first_node = ledger->nodes.len;
    notice_unread_lists(&books);
    ledger->more_may_wait |= node_names.len || snapshot_list(snapshot, POD_LIST).state != LIST_READ;

    struct site_index sites = index_sites(books.arena, snapshot);
    for (size_t i = 0; i < sites.unbound.len && node_names.len == 0; i++)
        account_unbound(office, sites.unbound.items[i]);
    FOR_EACH (const struct str, name, sites.names)
        if (node_names.len == 0 || str_list_has(node_names, *name))
            account_site(office, map_get(&sites.by_name, *name));
    notice_unread_sides(&books, first_node);
    map_free(&sites.by_name);
    return office;
}
