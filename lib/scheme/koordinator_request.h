/* Koordinator's resources, and what a pod asks for with them. */
#ifndef SCHEME_KOORDINATOR_REQUEST_H
#define SCHEME_KOORDINATOR_REQUEST_H

#include "base/doc.h"
#include "scheme/rule.h"

#define KOORDINATOR_SCHEDULER "koord-scheduler"
#define KOORDINATOR_PREFIX "koordinator.sh/"
#define KOORDINATOR_ALLOCATION "scheduling.koordinator.sh/device-allocated"
#define KOORDINATOR_PER_GPU 100

/* The patterns of all of them, deprecated ones included. It ends in NULL. */
extern const char *const koordinator_resources[];

/* What is not stated is 0, and what is malformed or negative is unknown. */
struct koordinator_amounts {
    struct amount cores, ratio; /* percent of one card's compute, and of its memory */
    struct amount bytes;
};

struct koordinator_request {
    struct amount gpu_count; /* 0 if the pod asks for none; unknown if the scheduler would refuse */
    struct koordinator_amounts per_gpu;
};

struct koordinator_amounts koordinator_amounts_of(pair_list resources);

/* The same of a JSON object, whose values may be strings or numbers. */
struct koordinator_amounts koordinator_amounts_in(struct arena *arena, const struct doc *resources);

/* A whole NVIDIA GPU counts too, since the scheduler takes it from the same cards. */
struct koordinator_request koordinator_request_of(const struct pod *pod);

/* Whether the pod asks for one of Koordinator's own resources. */
bool koordinator_is_named_by(const struct pod *pod);

/* The memory, which is derived from the ratio where it is not stated. */
struct amount koordinator_bytes(struct koordinator_amounts amounts, struct amount card_bytes);

/* The names of the containers that ask for a GPU. */
str_list koordinator_containers(struct arena *arena, const struct pod *pod);

extern const struct rule koordinator_rule;

#endif
