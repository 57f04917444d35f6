/* The product's names and version. The Makefile reads the version from here. */
#ifndef BASE_VERSION_H
#define BASE_VERSION_H

#define PROGRAM "kubectl-inspect-gpushare"
#define INVOCATION "kubectl inspect gpushare"
#define VERSION "0.1.0"

#endif
