/* How HAMi and Volcano choose cards: container by container, each seeing what the earlier took. */
#ifndef SCHEME_VGPU_FIT_H
#define SCHEME_VGPU_FIT_H

#include "scheme/vgpu/books.h"

/* Adds the demand's pod to the books and charges their quota, if it fits. If not, the books stay
 * as they are, and their trial is given the reasons. */
enum outcome vgpu_fit(struct vgpu_books *books);

#endif
