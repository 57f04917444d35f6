/* A node's cards as the scheduler has them in its books, which is not always what their pods hold.
 */
#ifndef SCHEME_VGPU_BOOKS_H
#define SCHEME_VGPU_BOOKS_H

#include "scheme/vgpu/account.h"
#include "scheme/vgpu/demand.h"

struct vgpu_load {
    struct gpu *gpu;
    struct measures used;
    struct mig_layout layout;
};

struct vgpu_books {
    struct trial *trial;
    const struct vgpu_demand *demand;
    struct vgpu_load *loads; /* in step with the node's cards */
    size_t len;
    struct measures quota_left;
};

/* With the pods that were added to the node. The books start with no quota. */
struct vgpu_books vgpu_books_open(struct trial *trial, const struct vgpu_demand *demand);

/* The same, without the replicas of the demand's pod, whose number is returned. */
size_t vgpu_books_open_before(struct vgpu_books *books, struct trial *trial,
                              const struct vgpu_demand *demand);

struct vgpu_books vgpu_books_copy(const struct vgpu_books *books);

/* Grants what has been added to the books since they were as before. */
void vgpu_books_grant(const struct vgpu_books *books, const struct vgpu_books *before);

/* Sorts positions among the cards into the order in which they are tried for a container. */
void vgpu_books_sort(const struct vgpu_books *books, const struct vgpu_ask *ask, size_t *order);

/* How full the node is, by HAMi's measure. */
float vgpu_books_score(const struct vgpu_books *books);

#endif
