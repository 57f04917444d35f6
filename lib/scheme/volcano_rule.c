/* How Volcano's deviceshare plugin reads a vGPU pod. The choice of cards is in vgpu_fit.c. */
#include "model/quantity.h"
#include "scheme/rule_parts.h"
#include "scheme/vgpu_config.h"
#include "scheme/vgpu_fit.h"
#include "scheme/volcano.h"

static const struct vgpu_resources *resources_of(const struct books *books)
{
    return &((const struct vgpu_config *)books->state)->resources;
}

static struct amount mib_per_unit(const struct gpu_node *node)
{
    const struct vgpu_card *card = node->gpus.len ? node->gpus.items[0].own : NULL;
    return card ? card->mib_per_unit : AMOUNT_UNKNOWN;
}

static enum resource_role role_of(const struct books *books, struct str resource)
{
    return vgpu_resources_have(resources_of(books), resource) ? RESOURCE_RULED : RESOURCE_OTHER;
}

/* Unlike in HAMi, a percentage wins over memory. */
static struct vgpu_ask ask_of(struct vgpu_request request)
{
    struct vgpu_ask ask = {
        .count = MAX(saturated(request.count), 1),
        .percentage = saturated(request.percentage),
        .cores = saturated(request.cores),
    };
    if (ask.percentage == 0)
        ask.memory = saturated(request.memory);
    if (ask.percentage == 0 && ask.memory == 0)
        ask.percentage = VGPU_ALL;
    return ask;
}

static void read_demand(const struct books *books, struct demand *demand)
{
    struct arena *arena = books->arena;
    const struct pod *pod = demand->pod;
    struct vgpu_demand *own = ARENA_NEW(arena, struct vgpu_demand);
    FOR_EACH (const struct container, container, pod->containers) {
        struct vgpu_request request = vgpu_request_of(container, resources_of(books));
        if (request.wants_card)
            VEC_PUSH(arena, &own->asks, ask_of(request));
    }
    own->types.allowed = vgpu_listed(arena, pod, VGPU_USE_TYPE);
    if (own->types.allowed.len == 0)
        own->types.avoided = vgpu_listed(arena, pod, VGPU_AVOID_TYPE);
    own->uuids = (struct vgpu_selector){vgpu_listed(arena, pod, VOLCANO_USE_UUID),
                                        vgpu_listed(arena, pod, VOLCANO_AVOID_UUID)};
    own->modes = pairs_get(pod->meta.annotations, STR(VOLCANO_MODE));

    demand->own = own;
    demand->text = vgpu_describe(arena, own, AMOUNT_UNKNOWN);
    VEC_PUSH(arena, &demand->not_checked, STR(VOLCANO_NOT_CHECKED));
    if (vgpu_takes_several(own))
        VEC_PUSH(arena, &demand->not_checked,
                 STR("Volcano's deviceshare.SchedulePolicy, which is taken to be unset"));
}

static bool offers(const struct gpu_node *node, struct str resource)
{
    return node->node && quantity_of(node->node->allocatable, resource).value > 0;
}

static enum outcome place(const struct books *books, const struct demand *demand,
                          struct trial *trial)
{
    const struct vgpu_resources *resources = resources_of(books);
    if (!offers(trial->node, resources->memory) || !offers(trial->node, resources->cores))
        VEC_PUSH(trial->arena, &trial->not_checked,
                 STR("whether this release of Volcano uses a node that advertises no vGPU memory "
                     "or cores"));
    return vgpu_place(books, demand, trial);
}

static struct str missed_scheduler(const struct books *books, const struct demand *demand,
                                   const struct gpu_node *node)
{
    return missed_named_scheduler(
        books->arena, demand->pod, node, VOLCANO_SCHEDULER,
        pairs_find(demand->pod->meta.annotations, STR(VOLCANO_ALLOCATION)));
}

static struct str wrong_unit(const struct books *books, const struct demand *demand,
                             const struct gpu_node *node)
{
    return vgpu_wrong_unit(books->arena, demand->pod, node, resources_of(books),
                           mib_per_unit(node));
}

static struct node_lock lock(const struct books *books, const struct gpu_node *node)
{
    return vgpu_lock(books, node, PATTERNS(VOLCANO_LOCK));
}

static struct draft draft(const struct books *books, const struct gpu_node *node,
                          const struct wish *wish)
{
    struct draft draft = vgpu_draft(books->arena, wish, resources_of(books), mib_per_unit(node));
    draft.scheduler_name = STR(VOLCANO_SCHEDULER);
    return draft;
}

const struct rule volcano_rule = {
    .role_of = role_of,
    .read_demand = read_demand,
    .place = place,
    .missed_scheduler = missed_scheduler,
    .wrong_unit = wrong_unit,
    .lock = lock,
    .draft = draft,
};
