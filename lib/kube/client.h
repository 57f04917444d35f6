/* Sends GET requests to one API server: it queues them, logs in, keeps to the rate cap, and retries
 * what is worth it. Nothing blocks but a login, so several clients can share one loop:
 *
 *     while (waiting)
 *         http_wait(http, NULL, 0, client_dispatch(client));
 */
#ifndef KUBE_CLIENT_H
#define KUBE_CLIENT_H

#include "base/err.h"
#include "base/log.h"
#include "kube/link.h"
#include "login/renewal.h"
#include "login/target.h"
#include "sys/http.h"

struct client;
struct call;

struct client_options {
    const char *user_agent;
    int64_t request_timeout_ms; /* for a request with its retries; 0 for the default limits */
    double qps;                 /* 0 for no cap */
    int64_t burst;
    bool is_lasting; /* it serves watches: see renewal.h, and a failed login is not final */
    struct log log;
};

/* Any of these may start and cancel calls. */
struct call_handler {
    /* A 200 reply begins. After a retry it begins again, and what came before is void. A call
     * that gets only one try may leave it NULL. */
    void (*begin)(void *context, const struct http_response *response);
    bool (*data)(void *context, struct str chunk, struct err *err);
    /* The body has ended. Failing with ERR_TRUNCATED asks for a retry. */
    bool (*end)(void *context, struct err *err);
    /* The outcome, once: failure is NULL for success. The call is gone after. */
    void (*done)(void *context, const struct err *failure);
    void *context;

    /* Optional. The server has too many requests, and this one is to go again at that time. */
    void (*put_off)(void *context, int64_t until_ms);
};

struct call_request {
    struct str path; /* with its query */
    const char *accept;
    str_list headers;      /* further ones, as for http.h; they must outlive the call */
    int64_t limit_ms;      /* if not 0, the time that it may take, even in silence */
    int64_t not_before_ms; /* a monotonic time */
    bool is_optional;      /* it must not hold up the report, so it gives up sooner */
    bool is_watch;   /* the server is asked to end it in time, and it is retried only after a 401 */
    bool is_relayed; /* to a pod or Service: it gets one try, and a 401 says nothing of our login */
    struct call_handler handler;

    /* Optional. It words the error for any reply but the answer, in place of refusal.h. */
    void (*explain)(void *handler_context, long status, struct str body, struct err *err);
};

/* Logs in too. The target must outlive the client. NULL on failure. */
struct client *client_new(struct http *http, const struct kube_target *target,
                          const struct client_options *options, struct err *err);
void client_free(struct client *client);

void client_set_login_hooks(struct client *client, struct login_hooks hooks);

/* Copies the path. */
struct call *client_call(struct client *client, const struct call_request *request);

/* No handler of the call runs after this. */
void client_cancel(struct call *call);

/* Sends what may go out now. Returns the monotonic time by which to call it again. */
int64_t client_dispatch(struct client *client);

const struct link *client_link(const struct client *client);
double client_qps(const struct client *client);

/* True if the link is narrow, and the kubeconfig allows gzip. */
bool client_compresses(const struct client *client);

/* The server, for messages. */
struct str client_server(const struct client *client);
const struct log *client_log(const struct client *client);

#endif
