/* Tells why a search has found no devices. */
#ifndef SCHEME_DRA_REFUSAL_H
#define SCHEME_DRA_REFUSAL_H

#include "scheme/dra/search.h"

/* Gives the trial at least one reason. */
void dra_explain_refusal(struct dra_search *search, struct trial *trial);

/* The trial's card that a device is part of, or NULL. */
struct gpu *dra_gpu_of(const struct trial *trial, const struct dra_device *device);

#endif
