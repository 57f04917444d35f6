#include "plan/blockers.h"

#include "plan/conclude.h"

/* To tell apart the reasons for which pods find no node. The rest simply have no room. */
#define EFFORT(nodes) (100000 + 100 * (int64_t)(nodes))

struct hindrance {
    enum guard guard;
    struct str detail;
    bool is_final; /* whichever other pods moved */
};

/* What the other nodes said. */
struct survey {
    struct leeway leeway;
    struct attempt nearest;
    const struct pod *rival;
    bool is_rival_certain, has_open_node;
    const struct host *contested;
    const struct host *foreign; /* it has room, and another processor */
};

static struct str guard_detail(struct arena *arena, const struct tenant *tenant, enum guard guard)
{
    static const char *const verbs[GUARD_COUNT] = {[GUARD_PRIORITY] = "is ",
                                                   [GUARD_SAME_JOB] = "is ",
                                                   [GUARD_PINNED] = "is ",
                                                   [GUARD_GANG] = "is ",
                                                   [GUARD_OPTED_OUT] = "has "};
    if (guard == tenant->guard && tenant->objection.len)
        return tenant->objection;
    if (guard == GUARD_BUDGET)
        return STR("is under a disruption budget that allows no more evictions");
    return str_format(arena, "%s%s", verbs[guard] ? verbs[guard] : "", guard_phrase(guard));
}

static void add_blocked(struct move_plan *plan, struct arena *arena, const struct tenant *tenant,
                        struct hindrance hindrance)
{
    struct plan_entry *entry = VEC_PUSH(arena, &plan->blocked, entry_of(tenant));
    entry->guard = hindrance.guard;
    entry->detail = hindrance.detail;
}

void plan_block(struct move_plan *plan, struct board *board, const struct tenant *tenant,
                enum guard guard)
{
    add_blocked(plan, board->arena, tenant,
                (struct hindrance){guard, .detail = guard_detail(board->arena, tenant, guard)});
}

static void survey_host(struct survey *survey, struct board *board, struct tenant *tenant,
                        struct host *host)
{
    struct attempt attempt = schedule_try(board->whatif, host->node, tenant->replacement, NULL);
    leeway_note(&survey->leeway, &attempt);
    survey->has_open_node |= !(attempt.obstacles & (OBSTACLES_CLOSED | OBSTACLE_VOLUME));
    if (attempt.obstacles &&
        (!survey->nearest.node || attempt.obstacles < survey->nearest.obstacles))
        survey->nearest = attempt;
    if (attempt.obstacles || survey->is_rival_certain)
        return;
    survey->foreign = host_runs_images_of(host, tenant->home) ? survey->foreign : host;
    size_t mark = board_mark(board);
    board->rival = NULL;
    survey->is_rival_certain = board_hop(board, (struct hop){tenant, host}) == GUARD_QUOTA;
    board_undo(board, mark);
    survey->contested = board->rival ? host : survey->contested;
    survey->rival = board->rival ? board->rival : survey->rival;
}

static struct str nearest_text(struct board *board, const struct attempt *nearest)
{
    if (!nearest->node || nearest->obstacles & OBSTACLE_KIND)
        return nearest->node ? STR(": no other node offers such GPUs") : STR("");
    str_list reasons = schedule_reasons(board->whatif, board->arena, nearest);
    return str_format(board->arena, ": on %.*s, %s", STR_ARG(nearest->node->name),
                      str_join(board->arena, reasons, "; ").ptr);
}

static struct hindrance hindrance_of(struct board *board, struct tenant *tenant)
{
    struct survey survey = {0};
    if (!effort_is_left(&board->effort))
        return (struct hindrance){GUARD_NO_ROOM, .detail = str_from(guard_phrase(GUARD_NO_ROOM))};
    board->effort.spent += (int64_t)board_reach(board, tenant);
    for (size_t i = 0; i < board_reach(board, tenant); i++)
        if (!board->hosts.items[i].is_closed && !board->hosts.items[i].is_deleted &&
            &board->hosts.items[i] != tenant->host)
            survey_host(&survey, board, tenant, &board->hosts.items[i]);
    if (survey.rival)
        return (struct hindrance){
            survey.is_rival_certain ? GUARD_QUOTA : GUARD_UNCHECKED,
            .detail =
                str_format(board->arena, "%s lose its place on %.*s to %.*s, which waits",
                           survey.is_rival_certain ? "would" : "might",
                           STR_ARG(survey.contested->node->name), STR_ARG(survey.rival->meta.key))};
    if (survey.foreign)
        return (struct hindrance){
            GUARD_UNCHECKED,
            .detail = str_format(board->arena, "fits on %.*s, but its images may not run on %.*s",
                                 STR_ARG(survey.foreign->node->name),
                                 STR_ARG(survey.foreign->architecture))};

    bool is_in_doubt = survey.nearest.node && attempt_outcome(&survey.nearest) == OUTCOME_UNKNOWN;
    enum guard guard = is_in_doubt                                  ? GUARD_UNCHECKED
                       : leeway_is_none(survey.leeway, tenant->pod) ? GUARD_PINNED
                                                                    : GUARD_NO_ROOM;
    return (struct hindrance){guard,
                              str_format(board->arena, "%s%s",
                                         guard_detail(board->arena, tenant, guard).ptr,
                                         nearest_text(board, &survey.nearest).ptr),
                              .is_final = !survey.has_open_node};
}

bool plan_block_rest(struct move_plan *plan, struct board *board, tenant_list tenants)
{
    struct map by_shape = {0};
    bool is_final = false;
    board_grant(board, EFFORT(board->hosts.len));
    FOR_EACH (struct tenant *const, each, tenants) {
        struct tenant *tenant = *each;
        enum guard guard = tenant->has_moved ? GUARD_NONE : permit_of(&board->permits, tenant);
        if (guard != GUARD_NONE)
            plan_block(plan, board, tenant, guard);
        is_final |= guard != GUARD_NONE;
        if (guard != GUARD_NONE || tenant->has_moved)
            continue;
        struct str key = pointer_key(&tenant->shape);
        struct hindrance *known = map_get(&by_shape, key);
        if (!known) {
            map_put(&by_shape, key, known = ARENA_NEW(board->arena, struct hindrance));
            *known = hindrance_of(board, tenant);
        }
        add_blocked(plan, board->arena, tenant, *known);
        is_final |= known->is_final;
    }
    map_free(&by_shape);
    return is_final;
}
