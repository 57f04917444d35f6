#include "kube/spot_check.h"

#include "base/alloc.h"

#include <stdlib.h>

/* Each costs the server a tenth of a millisecond. Of so many nodes, one reports every 12 s. */
#define SPOT_CHECK_ITEMS 25

#define PLACE_MAX_BYTES KIB /* no valid name comes near it */

struct spot_check {
    struct arena arena;
    const struct plan *plan;
    struct listing_query query;
    struct listing *listing;
    bool is_of_pods;
    struct str node_name; /* whose pods alone were asked for, if any */
    struct str namespace; /* that the page is of, if any */

    struct str_set places; /* of the page's objects, but for finished pods */
    struct buf last_place;
    int64_t newest; /* the version of any that was asked for */
};

/* Lists come in the order of this text. */
static struct str place_of(struct arena *arena, const struct meta *object)
{
    return str_slice(pod_key(arena, object->namespace, object->name), 0, PLACE_MAX_BYTES);
}

static void sight(void *context, const struct decoded_item *item)
{
    struct spot_check *check = context;
    const struct pod *pod = check->is_of_pods ? (const struct pod *)item->object : NULL;
    /* A server that ignores the limit must not fill the memory. */
    if (check->places.map.len == SPOT_CHECK_ITEMS)
        return;
    struct arena scratch = {0};
    buf_set(&check->last_place, place_of(&scratch, item->object));
    arena_free(&scratch);
    if (pod && pod_is_finished(pod))
        return;
    str_set_add(&check->places, buf_view(&check->last_place));
    if (!pod || !check->node_name.len || str_equal(pod->node_name, check->node_name))
        check->newest = MAX(check->newest, version_number(item->version));
}

static void on_done(void *context, struct listing *listing, const struct err *failure);

static void request(struct spot_check *check)
{
    const struct plan *plan = check->plan;
    struct listing_query query = check->query;
    if (check->namespace.len)
        query.path = resource_path(&check->arena, "v1", check->namespace, "pods");
    struct listing_handler handler = {.done = on_done, .context = check, .sight = sight};
    check->listing = listing_start(plan->client, plan->read_set, &query, handler);
}

/* A namespace that does not fill its page is too small a sample. */
static void on_done(void *context, struct listing *listing, const struct err *failure)
{
    struct spot_check *check = context;
    if (!check->namespace.len || failure || listing_state(listing)->has_more)
        return;
    listing_free(listing);
    str_set_free(&check->places);
    check->namespace = (struct str){0};
    request(check);
}

struct spot_check *spot_check_start(const struct planned_list *list, const struct str *node_name,
                                    struct str namespace)
{
    struct spot_check *check = xmalloc(sizeof *check);
    *check = (struct spot_check){.plan = list->plan, .is_of_pods = list == list->plan->pods};
    check->query = plan_query(&check->arena, list, list->version, node_name);
    check->query.is_consistent = true;
    check->query.only_first = SPOT_CHECK_ITEMS;
    if (check->is_of_pods) {
        /* For a selector, the server would go through etcd's pods until it has enough. */
        check->query.field_selector = (struct str){0};
        check->node_name = str_copy(&check->arena, node_name ? *node_name : STR(""));
        check->namespace = str_copy(&check->arena, namespace);
    }
    request(check);
    return check;
}

static bool is_gone(const void *context, const struct meta *object)
{
    const struct spot_check *check = context;
    if ((check->is_of_pods && pod_is_finished((const struct pod *)object)) ||
        (check->namespace.len && !str_equal(object->namespace, check->namespace)))
        return false;
    bool has_all =
        !listing_state(check->listing)->has_more && check->places.map.len < SPOT_CHECK_ITEMS;
    struct arena scratch = {0};
    struct str place = place_of(&scratch, object);
    bool is_missed = (has_all || str_compare(place, buf_view(&check->last_place)) <= 0) &&
                     !str_set_has(&check->places, place);
    arena_free(&scratch);
    return is_missed;
}

enum spot_finding spot_check_judge(const struct spot_check *check, struct str version,
                                   const struct delta_queue *held)
{
    const struct listing_state *page = listing_state(check->listing);
    if (!page->is_done || page->failure)
        return page->is_done ? SPOT_FAILED : SPOT_PENDING;
    /* What gives a list no number is not the API server's cache. */
    int64_t cached = version_number(version);
    if (cached == 0 || cached >= version_number(page->version))
        return SPOT_CURRENT;
    return check->newest > cached || delta_queue_has_any(held, is_gone, check) ? SPOT_BEHIND
                                                                               : SPOT_CURRENT;
}

const struct listing_state *spot_check_state(const struct spot_check *check)
{
    return listing_state(check->listing);
}

void spot_check_free(struct spot_check *check)
{
    if (!check)
        return;
    listing_free(check->listing);
    str_set_free(&check->places);
    buf_free(&check->last_place);
    arena_free(&check->arena);
    free(check);
}
