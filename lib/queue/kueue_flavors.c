#include "queue/kueue_flavors.h"

#include "model/eligibility.h"

/* Of the search for flavors that would do in an empty queue. Beyond it nothing is proved. */
#define MAX_STEPS 256

#define MAX_TOLERATIONS 64

/* Kueue holds a pod only against the keys that the flavor has. A term with none allows all. */
static struct node_selector affinity_within(struct arena *arena, const struct node_selector *wanted,
                                            pair_list labels)
{
    struct node_selector narrowed = {.is_set = wanted->terms.len};
    FOR_EACH (const struct node_term, term, wanted->terms) {
        struct node_term *copy = VEC_PUSH(arena, &narrowed.terms, (struct node_term){0});
        FOR_EACH (const struct expression, expression, term->labels)
            if (pairs_find(labels, expression->key))
                VEC_PUSH(arena, &copy->labels, *expression);
        narrowed.is_set &= copy->labels.len > 0;
    }
    return narrowed;
}

static bool suits(struct arena *arena, const struct flavor *flavor, const struct pod *pod)
{
    const struct pod_constraints *spec = pod_constraints(pod);
    pair_list labels = flavor->node.meta.labels;
    struct pod_constraints seen = {.node_affinity =
                                       affinity_within(arena, &spec->node_affinity, labels)};
    FOR_EACH (const struct pair, wanted, spec->node_selector)
        if (pairs_find(labels, wanted->key))
            VEC_PUSH(arena, &seen.node_selector, *wanted);
    VEC_PUSH_ALL(arena, &seen.tolerations, spec->tolerations);
    VEC_PUSH_ALL(arena, &seen.tolerations, flavor->tolerations);
    struct pod as_seen = {.constraints = &seen};
    return pod_selects_node(&as_seen, &flavor->node) &&
           !untolerated_taint(&as_seen, &flavor->node, NULL);
}

/* Pod sets that have no choice but the same flavor are summed, which makes for plainer words. */
static struct part *part_for(struct request *request, size_t first_own,
                             const struct resource_group *group, const struct pod *pod)
{
    const struct hierarchy *hierarchy = request->queue->queue->hierarchy;
    for (size_t i = first_own; i < request->parts.len; i++)
        if (request->parts.items[i].group == group)
            return &request->parts.items[i];

    flavor_list suitable = {0};
    FOR_EACH (const struct flavor *const, flavor, group->flavors)
        if (suits(hierarchy->scratch, *flavor, pod))
            VEC_PUSH(hierarchy->arena, &suitable, *flavor);
    FOR_EACH (struct part, part, request->parts)
        if (part->group == group && part->flavors.len == 1 && suitable.len == 1 &&
            part->flavors.items[0] == suitable.items[0])
            return part;
    return VEC_PUSH(hierarchy->arena, &request->parts, (struct part){group, .flavors = suitable});
}

void request_add(struct request *request, const struct pod *pod, basket total, int64_t count,
                 int64_t least_count)
{
    const struct hierarchy *hierarchy = request->queue->queue->hierarchy;
    struct arena *arena = hierarchy->arena;
    size_t first_own = request->parts.len;
    basket all = {0};
    basket_add_all(hierarchy->scratch, &all, total, count > 0);
    if (kueue_group_of(request->queue, STR("pods")) && !basket_get(all, STR("pods")).value)
        basket_add(hierarchy->scratch, &all, STR("pods"), quota_times(amount_of(ONE), count));

    FOR_EACH (const struct basket_entry, entry, all) {
        const struct resource_group *group = kueue_group_of(request->queue, entry->resource);
        struct str resource = str_copy(arena, entry->resource);
        if (!group) {
            request->uncovered = str_or(request->uncovered, resource);
            continue;
        }
        struct part *part = part_for(request, first_own, group, pod);
        struct amount each = amount_div(entry->amount, amount_of(count));
        basket_add(arena, &part->amounts, resource, entry->amount);
        basket_add(arena, &part->least, resource,
                   least_count < count ? quota_times(each, least_count) : entry->amount);
        part->has_gpus |= counts_gpus(hierarchy, resource);
        if (request->is_manifest &&
            !(part->templates.len && part->templates.items[part->templates.len - 1] == pod))
            VEC_PUSH(arena, &part->templates, pod);
    }
}

/* A flavor that does not list a resource has none of it, and may not borrow any. */
static struct bound bound_in(const struct request *request, const struct flavor *flavor,
                             struct str resource)
{
    struct allotment *allotment = allotment_of(request->queue->queue, resource, flavor->name);
    return allotment->is_stated
               ? kueue_bound(allotment)
               : (struct bound){allotment, amount_of(0), amount_of(0), .left = amount_of(0)};
}

/* The state of the search: a flavor for each of the first parts. */
struct search {
    const struct request *request;
    const struct flavor **chosen;
    int steps;
};

static bool is_within_maximum(const struct search *search, size_t last)
{
    const struct part *parts = search->request->parts.items;
    FOR_EACH (const struct basket_entry, entry, parts[last].least) {
        struct amount sum = amount_of(0);
        for (size_t i = 0; i <= last; i++)
            if (search->chosen[i] == search->chosen[last])
                sum = quota_add(sum, basket_get(parts[i].least, entry->resource));
        if (amount_exceeds(sum,
                           bound_in(search->request, search->chosen[last], entry->resource).most))
            return false;
    }
    return true;
}

static bool could_ever_fit(struct search *search, size_t next)
{
    if (next >= search->request->parts.len || search->steps++ > MAX_STEPS)
        return true;
    FOR_EACH (const struct flavor *const, flavor, search->request->parts.items[next].flavors) {
        search->chosen[next] = *flavor;
        if (is_within_maximum(search, next) && could_ever_fit(search, next + 1))
            return true;
    }
    return false;
}

/* The first resource, GPUs before others, of which the flavor could never give enough. */
static struct bound worst_bound(const struct request *request, const struct part *part,
                                const struct flavor *flavor)
{
    struct bound worst = {0};
    FOR_EACH (const struct basket_entry, entry, part->least) {
        struct bound bound = bound_in(request, flavor, entry->resource);
        if (amount_exceeds(entry->amount, bound.most) && (!worst.at || bound.at->is_gpu))
            worst = bound;
    }
    return worst;
}

static void rule_out_part(struct ticket *ticket, const struct request *request,
                          const struct part *part)
{
    struct bound best = {0};
    FOR_EACH (const struct flavor *const, flavor, part->flavors) {
        struct bound bound = worst_bound(request, part, *flavor);
        if (!bound.at)
            return;
        if (!best.at || amount_exceeds(bound.most, best.most))
            best = bound;
    }
    if (!best.at) {
        ticket_object(ticket, STANDING_NEVER, "no flavor suits it",
                      "no flavor of ClusterQueue %.*s suits its pods' selectors and tolerations",
                      STR_ARG(request->queue->queue->name));
        return;
    }
    best.proviso = part->flavors.len > 1          ? ", and a pod set takes one flavor"
                   : part->group->flavors.len > 1 ? ", the only one that suits its pods"
                                                  : NULL;
    struct amount least = basket_get(part->least, best.at->resource);
    ticket_weigh(ticket, best, least, least);
}

static void rule_out(struct ticket *ticket, const struct request *request)
{
    const struct queue *queue = request->queue->queue;
    struct arena *scratch = queue->hierarchy->scratch;
    struct search search = {request,
                            .chosen = arena_array(scratch, request->parts.len, sizeof(void *))};
    bool is_possible = request->parts.len < 2 || could_ever_fit(&search, 0);
    if (request->uncovered.len)
        ticket_object(ticket, STANDING_NEVER, "resource not covered",
                      "ClusterQueue %.*s has no quota for %.*s", STR_ARG(queue->name),
                      STR_ARG(request->uncovered));
    FOR_EACH (const struct part, part, request->parts)
        rule_out_part(ticket, request, part);
    if (!is_possible)
        ticket_object(
            ticket, STANDING_NEVER, "exceeds its queue",
            "its pod sets together need more than the flavors of ClusterQueue %.*s can give",
            STR_ARG(queue->name));
}

/* How many copies of the part it has quota for, besides what the ticket takes already. */
static int64_t copies_within(const struct ticket *ticket, const struct request *request,
                             const struct part *part, const struct flavor *flavor, bool may_borrow)
{
    int64_t copies = INT64_MAX;
    FOR_EACH (const struct basket_entry, entry, part->amounts) {
        struct bound bound = bound_in(request, flavor, entry->resource);
        struct amount own = quota_excess(bound.at->guaranteed, bound.used);
        struct amount left = quota_excess(may_borrow ? bound.left : amount_min(bound.left, own),
                                          ticket_charged(ticket, bound.at));
        copies = MIN(copies, amount_div(left, entry->amount).value);
    }
    return copies;
}

static void tell_shortage(struct ticket *ticket, const struct request *request,
                          const struct part *part, int64_t copies)
{
    FOR_EACH (const struct flavor *const, flavor, part->flavors) {
        if (worst_bound(request, part, *flavor).at)
            continue;
        FOR_EACH (const struct basket_entry, entry, part->amounts) {
            struct bound bound = bound_in(request, *flavor, entry->resource);
            ticket_weigh(
                ticket, bound, amount_of(0),
                quota_add(ticket_charged(ticket, bound.at), quota_times(entry->amount, copies)));
        }
    }
}

/* Returns the copies that are left. */
static int64_t assign(struct ticket *ticket, const struct request *request, const struct part *part,
                      int64_t copies, bool may_borrow, flavor_list *chosen)
{
    struct queue *queue = request->queue->queue;
    FOR_EACH (const struct flavor *const, each, part->flavors) {
        const struct flavor *flavor = *each;
        int64_t taken = copies_within(ticket, request, part, flavor, may_borrow);
        taken = MIN(taken, copies);
        if (taken == 0)
            continue;
        FOR_EACH (const struct basket_entry, entry, part->amounts)
            ticket_charge(ticket,
                          (struct charge){allotment_of(queue, entry->resource, flavor->name),
                                          .amount = quota_times(entry->amount, taken)});
        if (part->has_gpus)
            VEC_PUSH(queue->hierarchy->scratch, chosen, flavor);
        FOR_EACH (const struct pod *const, template, part->templates)
            VEC_PUSH(queue->hierarchy->arena, &ticket->flavorings,
                     (struct flavoring){*template, flavor->node.meta.labels});
        copies -= taken;
    }
    return copies;
}

flavor_list request_weigh(struct ticket *ticket, const struct request *request, int64_t copies)
{
    flavor_list chosen = {0};
    rule_out(ticket, request);
    FOR_EACH (const struct part, part, request->parts) {
        int64_t left = copies;
        if (request->queue->avoids_borrowing)
            left = assign(ticket, request, part, left, false, &chosen);
        left = assign(ticket, request, part, left, true, &chosen);
        if (left)
            tell_shortage(ticket, request, part, left);
        FOR_EACH (const struct flavor *const, flavor, part->flavors)
            ticket_tolerate(ticket, *flavor);
    }
    return chosen;
}

void ticket_tolerate(struct ticket *ticket, const struct flavor *flavor)
{
    FOR_EACH (const struct toleration, toleration, flavor->tolerations)
        if (ticket->tolerations.len < MAX_TOLERATIONS)
            VEC_PUSH(ticket->grounds->hierarchy->arena, &ticket->tolerations, *toleration);
}

static bool has_labels_of(const struct flavor *flavor, const struct flavor *other)
{
    FOR_EACH (const struct pair, label, other->node.meta.labels)
        if (!str_equal(pairs_get(flavor->node.meta.labels, label->key), label->value))
            return false;
    return true;
}

bool ticket_select(struct ticket *ticket, flavor_list flavors)
{
    FOR_EACH (const struct flavor *const, flavor, flavors)
        if (*flavor != flavors.items[0] &&
            !(has_labels_of(*flavor, flavors.items[0]) && has_labels_of(flavors.items[0], *flavor)))
            return false;
    if (flavors.len)
        ticket->node_selector = flavors.items[0]->node.meta.labels;
    return true;
}
