/* A line for each node with what stands in a pod's way there. Of many nodes, those that have the
 * same in the way share a line, unless the look is wide. */
#ifndef RENDER_NODE_LINES_H
#define RENDER_NODE_LINES_H

#include "render/prose.h"

struct node_line {
    struct str name;
    unsigned obstacles;
    struct str text;
};

typedef VEC(struct node_line) node_line_list;

/* The nearest first. It sorts the list. */
void say_node_lines(struct prose *prose, node_line_list lines);

#endif
