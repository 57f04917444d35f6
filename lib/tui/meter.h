/* A bar in which each pod's share stands out from its neighbours, by colour or else by texture. */
#ifndef TUI_METER_H
#define TUI_METER_H

#include "table/load.h"
#include "tui/canvas.h"

struct meter {
    share_list shares;
    enum measure measure; /* the first that is known */
    bool is_unhealthy;
    bool may_hold_more; /* so the rest is not known to be free */
    struct amount allocated, total;
    struct amount used; /* of the whole, if that is measured */
};

struct meter meter_of_gpu(const struct gpu_node *node, const struct gpu *gpu);

/* For a node whose pods name no card. */
struct meter meter_of_node(struct arena *arena, const struct gpu_node *node);

/* Both fill the strip. What is allocated beyond the shares, as under a filter, is faint. */
void meter_draw(struct strip strip, const struct meter *meter);
void meter_draw_plain(struct strip strip, const struct meter *meter, enum ink ink);

/* One cell, as the share looks in the meter of its list. */
void meter_put_swatch(struct strip *strip, share_list shares, const struct share *share);

#endif
