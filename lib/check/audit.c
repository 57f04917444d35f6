#include "check/audit.h"

#include "model/gaps.h"
#include "model/startup.h"

struct finding *audit_add(struct audit *audit, enum finding_code code, struct str node,
                          const struct pod *pod, const char *format, ...)
{
    struct finding finding = {
        .code = code,
        .severity = finding_kinds[code].severity,
        .context = audit->snapshot->context,
        .node = node,
        .pod = pod,
    };
    va_list args;
    va_start(args, format);
    finding.message = str_vformat(audit->arena, format, args);
    va_end(args);
    return VEC_PUSH(audit->arena, &audit->findings->list, finding);
}

void audit_skip(struct audit *audit, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str text = str_vformat(audit->arena, format, args);
    va_end(args);
    if (audit->names_contexts)
        text = gap_in_context(audit->arena, audit->snapshot->context, text);
    VEC_PUSH(audit->arena, &audit->findings->not_checked, text);
}

void audit_skip_nodes(struct audit *audit, str_list names, struct str reason)
{
    VEC_KEEP(struct str, name, &names, map_get(&audit->shown_names, *name));
    if (names.len)
        audit_skip(audit, "%s: %.*s", audit_name_nodes(audit, names).ptr, STR_ARG(reason));
}

struct str audit_name_nodes(const struct audit *audit, str_list names)
{
    return str_format(audit->scratch, "node%s %s", names.len == 1 ? "" : "s",
                      format_some(audit->scratch, names).ptr);
}

void audit_demote_if_starting(const struct audit *audit, struct finding *finding,
                              const struct node *node)
{
    if (node && startup_is_under_way(node->meta.created_at, audit->snapshot->now))
        finding->severity = SEVERITY_INFO;
}

/* While the driver is being installed, a plugin is expected to be absent or to crash. */
void audit_demote_plugin(const struct audit *audit, struct finding *finding)
{
    const struct gpu_node *node = map_get(&audit->nodes_by_name, finding->node);
    if (node && !node->scheme)
        audit_demote_if_starting(audit, finding, node->node);
}
