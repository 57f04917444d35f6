/* What stands in a pod's way on each node: in a few lines, each for the nodes that have one reason,
 * or if the look is wide in a line for each node. */
#ifndef RENDER_NODE_LINES_H
#define RENDER_NODE_LINES_H

#include "render/prose.h"

struct node_line {
    struct str name;
    unsigned obstacles;
    struct str text;
    int64_t nearness; /* among nodes with the same obstacles, the greatest comes first */
};

typedef VEC(struct node_line) node_line_list;

/* The nearest first. It sorts the list. */
void say_node_lines(struct prose *prose, node_line_list lines);

#endif
