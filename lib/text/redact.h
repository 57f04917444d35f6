/* Takes what identifies an account or a person out of text that is to be passed on. */
#ifndef TEXT_REDACT_H
#define TEXT_REDACT_H

#include "base/map.h"

#define REDACTED "[hidden]"

/* For another program's message: hides ARNs and their like, e-mail addresses, the hosts and queries
 * of URLs, IPv4 addresses with a port, and the names of users, accounts, projects and
 * subscriptions. */
struct str redact_message(struct arena *arena, struct str text);

/* Numbers that stand for texts of which only the sameness matters. Set the arena. */
struct aliases {
    struct arena *arena;
    struct map numbers;
};

/* From 1, in the order of first use. */
size_t alias_of(struct aliases *aliases, struct str text);

void aliases_free(struct aliases *aliases);

#endif
