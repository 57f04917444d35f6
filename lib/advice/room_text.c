#include "advice/room_text.h"

#include "advice/make_room.h"
#include "codec/shell.h"
#include "text/units.h"

struct str peer_text(struct arena *arena, const struct pod *peer)
{
    return str_format(arena, "%.*s waits with the same priority, and may get the room instead.",
                      STR_ARG(peer->meta.key));
}

static struct str whom(const struct room *room)
{
    return room->has_fellows ? room->pod->meta.key : STR("it");
}

static struct str name_or_count(struct arena *arena, move_list moves)
{
    return moves.len == 1 ? moves.items[0].pod->meta.key : format_count(arena, moves.len, "pod");
}

static struct str remedy_by_moves(struct arena *arena, const struct room *room, move_list evicted)
{
    size_t moving = 0, waiting = 0;
    FOR_EACH (const struct move, move, evicted) {
        moving += move->outcome == MOVE_FITS;
        waiting += move->outcome == MOVE_WAITS;
    }
    const char *sequel = moving == evicted.len    ? ", which can move"
                         : waiting == evicted.len ? ", which would then wait"
                         : waiting                ? ", not all of which can move"
                                                  : "";
    struct str names = name_or_count(arena, evicted);
    return str_format(arena, "Wait, or make room for %.*s on %.*s: evict %.*s%s.",
                      STR_ARG(whom(room)), STR_ARG(room->node), STR_ARG(names), sequel);
}

struct str room_remedy(struct arena *arena, const struct diagnosis *diagnosis)
{
    const struct room *room = diagnosis->room;
    if (!room)
        return diagnosis->verdict == VERDICT_NOT_NOW && diagnosis_wants_room(diagnosis)
                   ? STR("Wait, or name the pod to 'plan room', which searches for room.")
                   : (struct str){0};
    move_list evicted = {0};
    FOR_EACH (const struct move, move, room->moves)
        if (move->outcome != MOVE_TERMINATING)
            VEC_PUSH(arena, &evicted, *move);

    if (room->moves.len && evicted.len == 0) {
        struct str names = name_or_count(arena, room->moves);
        return str_format(arena, "Wait for %.*s on %.*s to finish terminating.", STR_ARG(names),
                          STR_ARG(room->node));
    }
    if (room->preemption == PREEMPTION_YES)
        return STR("Wait: the scheduler will preempt pods of lower priority by itself.");
    if (evicted.len)
        return remedy_by_moves(arena, room, evicted);
    if (room->rival)
        return str_format(arena, "Wait, or add a node: room could go to %.*s first.",
                          STR_ARG(room->rival->meta.key));
    return (struct str){0};
}

static struct str outcome_text(struct arena *arena, const struct room *room,
                               const struct move *move)
{
    static const char *const texts[] = {
        [MOVE_UNKNOWN] = "may or may not fit elsewhere",
        [MOVE_NO_GPU] = "needs no GPU, and frees other resources",
        [MOVE_TERMINATING] = "is terminating already",
        [MOVE_FITS] = "could move to another card of this node",
        [MOVE_WAITS] = "would fit nowhere else for now",
    };
    if (move->new_node.len && !str_equal(move->new_node, room->node))
        return str_format(arena, "would fit on %.*s", STR_ARG(move->new_node));
    if (move->outcome == MOVE_WAITS && move->guard == GUARD_QUOTA)
        return STR("would fit only where other pods wait already");
    return str_from(texts[move->outcome]);
}

static void tell_moves(struct arena *arena, const struct room *room, struct room_text *text)
{
    text->heading = str_format(
        arena, "To make room for %.*s on %.*s%s, %s would have to leave%s:", STR_ARG(whom(room)),
        STR_ARG(room->node), room->preemption == PREEMPTION_YES ? " yourself" : "",
        format_count(arena, room->moves.len, "pod").ptr,
        room->is_cut_short ? " (not every choice was tried)" : "");
    FOR_EACH (const struct move, move, room->moves)
        str_list_add(arena, &text->moves, "%.*s%s %s", STR_ARG(move->pod->meta.key),
                     move->held_mib.value
                         ? str_format(arena, " (%s)", format_size(arena, move->held_mib).ptr).ptr
                         : "",
                     outcome_text(arena, room, move).ptr);
    if (room->needs_cordon)
        str_list_add(arena, &text->notes,
                     "Cordon %.*s until %s gone, or a replacement may take the room back.",
                     STR_ARG(room->node), room->moves.len == 1 ? "that pod is" : "they are");
    if (room->rival)
        VEC_PUSH(arena, &text->notes, peer_text(arena, room->rival));
    bool may_all_move = true;
    FOR_EACH (const struct move, move, room->moves)
        may_all_move &= move->outcome != MOVE_WAITS && move->outcome != MOVE_UNKNOWN;
    text->follow_up = (struct follow_up){
        may_all_move ? "For the commands" : "For a way that leaves no pod waiting",
        .words = str_format(arena, "plan room %s", shell_word(arena, room->pod->meta.key).ptr)};
}

static struct str passed_over_text(struct arena *arena, const struct passed_over *passed)
{
    str_list names = {0};
    FOR_EACH (const struct pod *const, pod, passed->pods)
        VEC_PUSH(arena, &names, (*pod)->meta.key);
    size_t more = passed->count - names.len;
    return str_format(arena, "%s%s (%s)", str_join(arena, names, ", ").ptr,
                      more ? str_format(arena, " and %zu more", more).ptr : "",
                      guard_phrase(passed->guard));
}

static void tell_why_none(struct arena *arena, const struct room *room, str_list *notes)
{
    if (room->is_cut_short)
        str_list_add(arena, notes, "The search for room ended before every choice was tried.");
    else if (room->rival)
        str_list_add(arena, notes, "%.*s is ahead of %.*s in the queue, and could take the room.",
                     STR_ARG(room->rival->meta.key), STR_ARG(whom(room)));
    else if (room->has_unjudged_nodes)
        str_list_add(arena, notes, "No eviction is known to let it in: not all could be checked.");
    else
        str_list_add(arena, notes, "No set of pods was found %s.",
                     room->passed_over.len ? "that may be evicted to make room"
                                           : "whose leaving would make room");
    str_list parts = {0};
    FOR_EACH (const struct passed_over, passed, room->passed_over)
        VEC_PUSH(arena, &parts, passed_over_text(arena, passed));
    if (parts.len)
        str_list_add(arena, notes, "Passed over: %s.", str_join(arena, parts, "; ").ptr);
}

struct room_text room_text(struct arena *arena, const struct diagnosis *diagnosis)
{
    struct room_text text = {0};
    const struct room *room = diagnosis->room;
    if (!room)
        return text;
    if (room->moves.len)
        tell_moves(arena, room, &text);
    else if (room->has_full_nodes && room->preemption != PREEMPTION_YES)
        tell_why_none(arena, room, &text.notes);
    if (room->preemption == PREEMPTION_DECLINED)
        str_list_add(arena, &text.notes,
                     "The scheduler does not preempt for it, since its preemptionPolicy is Never.");
    text.follow_up.context = diagnosis->whatif->snapshot->context;
    return text;
}
