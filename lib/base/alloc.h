/* Heap allocation that never fails: out of memory prints one line and ends the process.
 * So every size that comes from outside must meet a ceiling before it gets here. */
#ifndef BASE_ALLOC_H
#define BASE_ALLOC_H

#include "base/macros.h"

#include <stddef.h>

NEVER_NULL void *xmalloc(size_t size);
NEVER_NULL void *xcalloc(size_t count, size_t size);
NEVER_NULL void *xrealloc(void *block, size_t size);

/* Size arithmetic; an overflow counts as out of memory. */
size_t size_add(size_t a, size_t b);
size_t size_mul(size_t a, size_t b);

/* For libraries that report a failed allocation of their own. */
_Noreturn void die_out_of_memory(void);

#endif
