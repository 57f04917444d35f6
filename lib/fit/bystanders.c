#include "fit/bystanders.h"

/* The waiting pods that get the same answer on every node. */
struct likeness {
    const struct pod_info *info;
    int64_t count;
    bool fits; /* on a node that an old pod leaves; only then are they counted */
};

typedef VEC(struct likeness *) likeness_list;

struct scene {
    struct whatif *whatif;
    struct map own; /* the submissions' pods, by key */
    node_refs vacated;
    int64_t least_priority; /* of the new pods */
};

static void add_own(struct scene *scene, pod_list pods, bool *is_vacated)
{
    FOR_EACH (const struct pod *const, pod, pods) {
        struct node_info *node = whatif_node(scene->whatif, (*pod)->node_name);
        map_put(&scene->own, (*pod)->meta.key, scene);
        if (node && !is_vacated[node->index])
            VEC_PUSH(scene->whatif->arena, &scene->vacated, node);
        if (node)
            is_vacated[node->index] = true;
    }
}

static struct scene set_scene(struct whatif *whatif, submission_list submissions)
{
    struct scene scene = {whatif, .least_priority = INT64_MAX};
    bool *is_vacated = arena_array(whatif->arena, whatif->nodes.len, sizeof *is_vacated);
    FOR_EACH (struct submission *const, submission, submissions) {
        add_own(&scene, (*submission)->old, is_vacated);
        add_own(&scene, (*submission)->leaving, is_vacated);
        FOR_EACH (const struct role, role, (*submission)->roles)
            scene.least_priority =
                MIN(scene.least_priority, pod_constraints(role->info->pod)->priority);
    }
    return scene;
}

/* One of lower priority would be preempted again, and a nominated one has its room already. */
static bool competes(const struct scene *scene, const struct pod *pod)
{
    return pod->node_name.len == 0 && !map_get(&scene->own, pod->meta.key) &&
           pod_constraints(pod)->gates.len == 0 && pod_progress(pod)->nominated_node.len == 0 &&
           pod_constraints(pod)->priority >= scene->least_priority;
}

static pod_list find_waiting(const struct scene *scene, const struct jobs *jobs,
                             const struct queues *queues)
{
    pod_list waiting = {0};
    FOR_EACH (struct job *const, job, jobs->all)
        FOR_EACH (const struct pod *const, pod, (*job)->pods)
            if (scene->vacated.len && competes(scene, *pod) &&
                queues_ticket(queues, *job)->standing != STANDING_NEVER)
                VEC_PUSH(scene->whatif->arena, &waiting, *pod);
    return waiting;
}

static bool fits_where_vacated(const struct scene *scene, const struct pod_info *pod)
{
    FOR_EACH (struct node_info *const, node, scene->vacated)
        if (obstacles_outcome(schedule_try(scene->whatif, *node, pod, NULL).obstacles) !=
            OUTCOME_REFUSED)
            return true;
    return false;
}

static likeness_list group_waiting(const struct scene *scene, pod_list waiting)
{
    struct whatif *whatif = scene->whatif;
    struct map by_signature = {0};
    likeness_list groups = {0};
    FOR_EACH (const struct pod *const, pod, waiting) {
        struct pod_info *info = whatif_pod(whatif, *pod);
        info->is_group_judged = true;
        struct str signature = schedule_signature(whatif, whatif->arena, info);
        struct likeness *group = map_get(&by_signature, signature);
        if (!group) {
            group = *VEC_PUSH(whatif->arena, &groups, ARENA_NEW(whatif->arena, struct likeness));
            *group =
                (struct likeness){info, .fits = !info->binding && fits_where_vacated(scene, info)};
            map_put(&by_signature, signature, group);
        }
        group->count += group->fits;
    }
    map_free(&by_signature);
    return groups;
}

const struct pod *bystanders_join(struct race *race, submission_list submissions,
                                  const struct jobs *jobs, const struct queues *queues)
{
    struct whatif *whatif = race->whatif;
    struct scene scene = set_scene(whatif, submissions);
    size_t mark = whatif_mark(whatif);
    race_remove_old(race, NULL);
    likeness_list groups = group_waiting(&scene, find_waiting(&scene, jobs, queues));
    whatif_undo(whatif, mark);
    map_free(&scene.own);

    struct lane lane = {0};
    FOR_EACH (struct likeness *const, group, groups)
        for (int64_t i = 0; i < (*group)->count; i++)
            VEC_PUSH(whatif->arena, &lane.old, (struct old_pod){(*group)->info, .waits = true});
    if (lane.old.len == 0)
        return NULL;
    lane.pod = lane.old.items[0].info;
    lane.kept = (int64_t)lane.old.len;
    VEC_PUSH(whatif->arena, &race->lanes, lane);
    return lane.pod->pod;
}
