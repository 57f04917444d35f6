/* A line for each node with what stands in a pod's way there. Of many nodes, those that have the
 * same in the way share a line, unless the look is wide. */
#ifndef RENDER_NODE_LINES_H
#define RENDER_NODE_LINES_H

#include "base/buf.h"
#include "render/look.h"

struct node_line {
    struct str name;
    unsigned obstacles;
    struct str text;
};

typedef VEC(struct node_line) node_line_list;

/* The nearest first. It sorts the list. */
void render_node_lines(struct buf *out, struct arena *arena, node_line_list lines,
                       const struct look *look);

#endif
