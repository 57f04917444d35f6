#include "codec/ip.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>

#define IPV4_OFFSET 12

static const struct ip_address ipv4_prefix = {.bytes = {[10] = 0xFF, [11] = 0xFF}};

static bool is_ipv4(const struct ip_address *address)
{
    return memcmp(address, &ipv4_prefix, IPV4_OFFSET) == 0;
}

bool ip_parse(struct str text, struct ip_address *address)
{
    char terminated[INET6_ADDRSTRLEN] = "";
    if (text.len == 0 || text.len >= sizeof terminated || memchr(text.ptr, 0, text.len))
        return false;
    memcpy(terminated, text.ptr, text.len);

    *address = ipv4_prefix;
    return inet_pton(AF_INET, terminated, address->bytes + IPV4_OFFSET) == 1 ||
           inet_pton(AF_INET6, terminated, address->bytes) == 1;
}

bool ip_in_network(const struct ip_address *address, struct str network)
{
    struct str base_text, bits_text;
    struct ip_address base;
    int64_t bits;
    if (!str_cut(network, '/', &base_text, &bits_text) || !ip_parse(base_text, &base) ||
        !str_to_int(bits_text, &bits) || bits < 0 || bits > 128)
        return false;
    if (!str_has_any_of(base_text, ":"))
        bits += IPV4_OFFSET * INT64_C(8);
    if (bits > 128 || is_ipv4(address) != is_ipv4(&base))
        return false;

    for (int64_t bit = 0; bit < bits; bit++)
        if ((address->bytes[bit / 8] ^ base.bytes[bit / 8]) & (0x80 >> (bit % 8)))
            return false;
    return true;
}
