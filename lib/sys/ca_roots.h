/* Where the machine keeps the certificate authorities that it trusts. */
#ifndef SYS_CA_ROOTS_H
#define SYS_CA_ROOTS_H

/* Paths as OpenSSL takes them. Either may be NULL. */
struct ca_roots {
    const char *bundle; /* one file of certificates */
    const char *folder; /* certificates named by their hashes; several folders are joined by ':' */
};

/* built_in is where the TLS library expects them. That holds only on the distribution that built
 * it, so the places of others are tried too. As in Go, $SSL_CERT_FILE and $SSL_CERT_DIR each
 * replace only their own kind of source. The result points into built_in, the environment or
 * constants. */
struct ca_roots ca_roots_find(struct ca_roots built_in);

#endif
