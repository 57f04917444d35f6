/* IP addresses of either version. */
#ifndef CODEC_IP_H
#define CODEC_IP_H

#include "base/str.h"

/* IPv4 is held in its IPv6-mapped form. */
struct ip_address {
    unsigned char bytes[16];
};

MUST_CHECK bool ip_parse(struct str text, struct ip_address *address);

/* The network is written as in "10.0.0.0/8"; anything else contains nothing. */
bool ip_in_network(const struct ip_address *address, struct str network);

#endif
