#include "fit/room.h"

#include "fit/ample.h"
#include "fit/search.h"
#include "room/together.h"

static bool looks_at_others(const struct pod_info *pod)
{
    const struct pod_constraints *spec = pod_constraints(pod->pod);
    return spec->affinities.len || spec->spreads.len;
}

/* Without the rules under which another pod can make a node fit. */
static const struct pod_info *relaxed(const struct race *race, const struct pod_info *info)
{
    if (!looks_at_others(info))
        return info;
    struct pod *pod = pod_variant(race->whatif->arena, info->pod);
    pod->constraints->affinities.len = pod->constraints->spreads.len = 0;
    return pod_info_of_new(race->whatif, pod);
}

/* A lane's own pod comes last of its batches. */
static batch_list batches_of(const struct race *race)
{
    batch_list batches = {0};
    FOR_EACH (const struct lane, lane, race->lanes) {
        int64_t plain = lane->count;
        FOR_EACH (const struct pod_info *const, first, lane->firsts) {
            if (*first == lane->pod)
                continue;
            VEC_PUSH(race->whatif->arena, &batches, (struct batch){*first, .count = 1});
            plain--;
        }
        VEC_PUSH(race->whatif->arena, &batches, (struct batch){lane->pod, .count = plain});
    }
    return batches;
}

/* With all old pods gone. */
static struct together place_at_best(const struct race *race, int64_t wanted, int64_t *placed)
{
    struct whatif *whatif = race->whatif;
    batch_list batches = batches_of(race);
    size_t mark = whatif_mark(whatif), lane = 0;
    race_remove_old(race, NULL);
    struct together together = place_together(whatif, batches, 0);
    bool is_relaxed = false, has_others = batches.len > 1 || whatif_mark(whatif) > mark;
    FOR_EACH (struct batch, batch, batches) {
        placed[lane] += batch->placed;
        lane += batch->pod == race->lanes.items[lane].pod;
        is_relaxed |= looks_at_others(batch->pod);
        batch->pod = relaxed(race, batch->pod);
    }
    /* Such pods may fit in an order, or beside old pods, that was not tried. */
    if (is_relaxed && has_others && together.most < wanted)
        together.most = place_together(whatif, batches, 0).most;
    whatif_undo(whatif, mark);
    return together;
}

static void note_stall(struct room_ruling *ruling, const struct lane *lane, int64_t placed,
                       struct str objection)
{
    ruling->stalled = lane;
    ruling->stalled_at = placed;
    ruling->objection = objection;
}

/* Among others that have many choices, a rollout may be seen to stall even with all their room. */
static bool one_stalls_alone(const struct race *race, struct room_ruling *ruling)
{
    int64_t effort = SEARCH_EFFORT / MAX((int64_t)race->lanes.len / 2, 1);
    for (size_t i = 0; race->lanes.len > 1 && i < race->lanes.len; i++) {
        struct lane *lane = &race->lanes.items[i];
        if (ruling->is_sure[i] || lane->count == 0 || lane->old.len == 0 || lane->is_worst_case ||
            looks_at_others(lane->pod))
            continue;
        size_t mark = whatif_mark(race->whatif);
        race_remove_old(race, lane);
        struct endings alone =
            search_endings(&(struct race){race->whatif, {lane, 1}, race->is_hidden}, effort, false);
        whatif_undo(race->whatif, mark);
        if (alone.are_all && !alone.may_finish) {
            ruling->placed[i] = alone.best.placed[0];
            note_stall(ruling, lane, alone.best.placed[0], alone.best.reason);
            return true;
        }
    }
    return false;
}

static enum room_finding play_out(const struct race *race, bool fits_at_best,
                                  struct room_ruling *ruling)
{
    bool has_old = false, is_worst_case = false;
    FOR_EACH (const struct lane, lane, race->lanes) {
        has_old |= lane->old.len > 0;
        is_worst_case |= lane->is_worst_case;
    }
    struct endings endings =
        search_endings(race, SEARCH_EFFORT, fits_at_best && !has_old && !race->is_hidden);
    if (endings.are_all && !endings.may_stall)
        return ROOM_FOR_ALL;
    if (endings.may_stall) {
        const struct lane *lane = endings.best.lane;
        note_stall(ruling, lane, endings.best.placed[lane - race->lanes.items],
                   endings.best.reason);
    }
    bool never_finishes = endings.are_all && !is_worst_case;
    if (never_finishes || (race->is_hidden && !endings.may_finish))
        ruling->placed = endings.best.placed;
    if (never_finishes)
        return has_old ? ROOM_STALLS : ROOM_LACKING;
    if (!endings.may_finish && one_stalls_alone(race, ruling))
        return ROOM_STALLS;
    for (size_t i = 0; endings.may_finish && i < race->lanes.len; i++)
        ruling->placed[i] = race->lanes.items[i].count;
    if (endings.has_unknown_node)
        return ROOM_UNREAD;
    return endings.may_stall && (endings.may_finish || is_worst_case) ? ROOM_MAY_STALL
                                                                      : ROOM_UNPROVEN;
}

static enum room_finding find_room(const struct race *race, bool is_one_gang,
                                   struct room_ruling *ruling)
{
    int64_t wanted = 0;
    FOR_EACH (const struct lane, lane, race->lanes) {
        wanted += lane->count;
        is_one_gang &= lane->old.len == 0 && !race->is_hidden;
    }
    if (wanted == 0)
        return ROOM_FOR_ALL;
    struct together best = place_at_best(race, wanted, ruling->placed);
    if ((is_one_gang && best.placed == wanted) || room_is_ample(race, ruling->is_sure))
        return ROOM_FOR_ALL;
    /* That placement knows of no filter, so only the search can count for the nodes shown. */
    enum room_finding finding = best.most >= wanted || race->is_hidden
                                    ? play_out(race, best.placed == wanted, ruling)
                                    : ROOM_LACKING;
    return best.most < wanted ? ROOM_LACKING : finding;
}

struct room_ruling room_rule(const struct race *race, bool is_one_gang)
{
    struct arena *arena = race->whatif->arena;
    struct room_ruling ruling = {.placed = arena_array(arena, race->lanes.len, sizeof(int64_t)),
                                 .is_sure = arena_array(arena, race->lanes.len, sizeof(bool))};
    ruling.finding = find_room(race, is_one_gang, &ruling);
    for (size_t i = 0; i < race->lanes.len; i++) {
        ruling.is_sure[i] |= ruling.finding == ROOM_FOR_ALL;
        if (ruling.is_sure[i] && ruling.finding != ROOM_LACKING)
            ruling.placed[i] = race->lanes.items[i].count;
    }
    return ruling;
}
