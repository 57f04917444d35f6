#include "analysis/audit.h"

struct finding *audit_add(struct audit *audit, enum finding_code code, struct str node,
                          const struct pod *pod, const char *format, ...)
{
    const struct node *object = snapshot_node(audit->snapshot, node);
    struct finding finding = {
        .code = code,
        .severity = finding_kinds[code].severity,
        .context = audit->snapshot->context,
        .node = node,
        .node_labels = object ? object->meta.labels : (pair_list){0},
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
    struct str context = audit->snapshot->context;
    if (audit->names_contexts && context.len)
        text = str_format(audit->arena, "context %.*s: %.*s", STR_ARG(context), STR_ARG(text));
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

bool audit_is_young(const struct audit *audit, const struct meta *object)
{
    return object->created_at && object->created_at > audit->snapshot->now - STARTUP_SECONDS;
}

void audit_excuse_if_young(const struct audit *audit, struct finding *finding,
                           const struct node *node)
{
    if (node && audit_is_young(audit, &node->meta))
        finding->severity = SEVERITY_INFO;
}
