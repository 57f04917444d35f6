#include "model/startup.h"

/* The cluster autoscaler's --max-node-startup-time. Messages and docs spell it as 15 minutes. */
#define STARTUP_SECONDS (INT64_C(15) * 60)

bool startup_is_under_way(int64_t began_at, int64_t now)
{
    return began_at && began_at > now - STARTUP_SECONDS;
}

bool startup_is_overdue(int64_t began_at, int64_t now)
{
    return began_at && !startup_is_under_way(began_at, now);
}
