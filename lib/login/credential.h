/* What proves who we are, for as long as it is good. */
#ifndef LOGIN_CREDENTIAL_H
#define LOGIN_CREDENTIAL_H

#include "base/str.h"

struct credential {
    struct str token;
    struct str certificate_pem, key_pem;
    int64_t expires_at; /* Unix seconds; 0 for never */
};

#endif
