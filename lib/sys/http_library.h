/* Whether the libcurl that was loaded will do. The build asks too, but a program may be run with
 * another libcurl than it was built with. */
#ifndef SYS_HTTP_LIBRARY_H
#define SYS_HTTP_LIBRARY_H

#include "base/err.h"

/* Call it before http_new: where libcurl has several TLS libraries, this chooses among them. */
MUST_CHECK bool http_library_check(struct err *err);

#endif
