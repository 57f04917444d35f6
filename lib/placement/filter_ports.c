/* kube-scheduler's NodePorts. */
#include "placement/filter.h"

#include <inttypes.h>

struct host_port {
    int64_t number;
    struct str protocol, address; /* no address: all of the node's */
};

typedef VEC(struct host_port) host_port_list;

/* An init container's ports are free again once it has ended, unless it is a sidecar. */
static void add_ports(struct arena *arena, host_port_list *ports, const struct pod *pod,
                      const struct container *container)
{
    FOR_EACH (const struct port, port, container->ports) {
        struct host_port host = {pod_host_port(pod, port), str_or(port->protocol, STR("TCP")),
                                 str_is(port->host_ip, "0.0.0.0") ? STR("") : port->host_ip};
        if (host.number > 0)
            VEC_PUSH(arena, ports, host);
    }
}

static host_port_list host_ports(struct arena *arena, const struct pod *pod)
{
    host_port_list ports = {0};
    FOR_EACH (const struct container, container, pod->init_containers)
        if (str_is(container->restart_policy, "Always"))
            add_ports(arena, &ports, pod, container);
    FOR_EACH (const struct container, container, pod->containers)
        add_ports(arena, &ports, pod, container);
    return ports;
}

static const void *prepare(struct whatif *whatif, struct arena *arena, const struct pod_info *pod)
{
    (void)whatif;
    host_port_list *ports = ARENA_NEW(arena, host_port_list);
    *ports = host_ports(arena, pod->pod);
    return ports->len ? ports : NULL;
}

static bool clash(const struct host_port *a, const struct host_port *b)
{
    return a->number == b->number && str_equal(a->protocol, b->protocol) &&
           (!a->address.len || !b->address.len || str_equal(a->address, b->address));
}

static void check_port(struct cycle *cycle, const struct host_port *wanted,
                       const struct pod_binding *other)
{
    bool is_abridged = other->pod->is_abridged || cycle->attempt.pod->pod->is_abridged;
    host_port_list ports = host_ports(cycle->arena, other->pod);
    FOR_EACH (const struct host_port, taken, ports) {
        if (is_abridged && taken->number == wanted->number)
            CYCLE_DOUBT(cycle, STR("the snapshot's format lacks the protocols of host ports"));
        else if (clash(wanted, taken))
            CYCLE_REJECT(cycle, OBSTACLE_CLASH,
                         str_format(cycle->arena, "its host port %" PRId64 " is taken by %s",
                                    wanted->number, binding_text(cycle->arena, other).ptr));
        if (cycle->attempt.obstacles)
            return;
    }
}

static void check(struct cycle *cycle)
{
    const struct attempt *attempt = &cycle->attempt;
    FOR_EACH_NEIGHBOUR(other, attempt->node, attempt->pod)
    FOR_EACH (const struct host_port, wanted, *(const host_port_list *)cycle->state)
        if (!attempt->obstacles)
            check_port(cycle, wanted, other);
}

static void sign(struct whatif *whatif, const struct pod_info *pod, struct buf *signature)
{
    host_port_list ports = host_ports(&whatif->scratch, pod->pod);
    FOR_EACH (const struct host_port, port, ports)
        buf_format(signature, "%" PRId64 "/%.*s@%.*s,", port->number, STR_ARG(port->protocol),
                   STR_ARG(port->address));
}

const struct filter_plugin filter_ports = {check, "port", true, sign, .prepare = prepare};
