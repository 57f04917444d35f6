/* Koordinator's Reservations. One is scheduled like a pod, and then holds its cards for the pods
 * that its owners select. What these take of it counts as theirs, and the rest as reserved. */
#ifndef SCHEME_SHARES_KOORDINATOR_RESERVATION_H
#define SCHEME_SHARES_KOORDINATOR_RESERVATION_H

#include "scheme/scheme.h"
#include "scheme/shares/koordinator_request.h"

#define KOORD_RESERVATION_LIST "koordinator-reservations"

/* Of pods. */
#define KOORD_TAKEN_FROM "scheduling.koordinator.sh/reservation-allocated"
#define KOORD_AFFINITY "scheduling.koordinator.sh/reservation-affinity"
#define KOORD_EXACT_MATCH "scheduling.koordinator.sh/exact-match-reservation"

extern const char *const koord_reservation_paths[];

/* What else a Reservation holds of its node: cpu and memory. */
#define KOORD_HOST_RESOURCE_COUNT 2
extern const struct str koord_host_resources[KOORD_HOST_RESOURCE_COUNT];

/* One that has a node, and has not ended. */
struct koord_reservation {
    struct str node, name;
    uint64_t number; /* from 1: the `part` of a card_grant that comes out of it */
    struct koord_allocation allocation;
    bool is_for_gpus;
    bool is_restricted; /* its pods get no more of its cards than it holds */
    bool is_for_one;    /* it ends once a pod has taken from it */

    /* Private. */
    const struct doc *body;
    pair_list labels;
    VEC(struct koord_owner) owners;
};

/* The scheme's prepare. */
const void *koord_reservations_read(const struct scheme_handle *handle);

bool koord_reservations_are_known(const struct scheme_handle *handle);
bool koord_has_reservations(const struct scheme_handle *handle);

struct koord_booked {
    int64_t index;
    struct measures held;
};

/* A Reservation on its node. */
struct koord_booking {
    const struct koord_reservation *reservation;
    pod_list pods; /* that have taken from it */
    struct amount host_left[KOORD_HOST_RESOURCE_COUNT];
    VEC(struct koord_booked) cards; /* for the caller to fill in */
};

typedef VEC(struct koord_booking) koord_booking_list;

struct koord_bookings {
    koord_booking_list list;
    struct amount host_free[KOORD_HOST_RESOURCE_COUNT]; /* if there are any: what no pod requests */
};

NEVER_NULL struct koord_bookings *koord_bookings_of(const struct scheme_handle *handle,
                                                    const struct gpu_node *node);

bool koord_booking_has(const struct koord_booking *booking, const struct gpu *gpu);

/* What it still holds of the card, after the card's shares and a trial's earlier grants. */
struct measures koord_booking_left(const struct koord_booking *booking, const struct gpu *gpu,
                                   const struct card_grant *grants);

/* Whether it is for one pod, and has had that. */
bool koord_booking_is_spent(const struct koord_booking *booking, const struct card_grant *grants);

/* A pod's right to a Reservation, the least first. */
enum koord_right {
    KOORD_NO_RIGHT,
    KOORD_MAY_OWN, /* it depends on what is not evaluated */
    KOORD_OWNS,
    KOORD_IGNORES, /* the pod is labelled to be placed as if there were none */
};

struct koord_entitlement {
    const struct koord_reservation *reservation;
    enum koord_right right;
};

struct koord_access {
    bool ignores_all;
    bool is_required; /* the pod has a reservation affinity, and so goes nowhere else */
    VEC(struct koord_entitlement) entitlements;
    struct str likeness;
};

struct koord_access koord_access_of(const struct demand *demand);
enum koord_right koord_right_to(const struct koord_access *access,
                                const struct koord_booking *booking);

#endif
