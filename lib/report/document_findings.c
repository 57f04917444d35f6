#include "report/builder.h"
#include "report/document.h"

static void put_finding(struct builder to, const struct finding *finding)
{
    put_optional(to, "context", finding->context);
    put_text(to, "code", str_from(finding_kinds[finding->code].name));
    put_text(to, "severity", str_from(severity_name(finding->severity)));
    put_optional(to, "node", finding->node);
    put_optional(to, "pod", finding_pod_name(finding));
    put_text(to, "message", finding->message);
    put_text(to, "advice", str_from(finding_advice(finding)));
}

static void put_setup(struct builder to, const struct plugin_setup *setup)
{
    put_optional(to, "context", setup->context);
    put_text(to, "name", str_from(setup->plugin->name));
    put_text(to, "owner", setup->owner);
    put_texts(to, "nodeNames", setup->node_names);
    struct doc *settings = put_array(to, "settings");
    FOR_EACH (const struct plugin_setting, setting, setup->settings) {
        struct builder entry = add_object(to.arena, settings);
        put_text(entry, "name", setting->name);
        put_optional(entry, "value", setting->value);
        put_optional(entry, "source", setting->source);
    }
}

struct doc *document_findings(struct arena *arena, const struct ledger *ledger,
                              const struct findings *findings)
{
    struct builder to = {arena, document_begin(arena, "Findings", ledger)};
    struct doc *list = put_array(to, "findings");
    FOR_EACH (const struct finding, finding, findings->list)
        put_finding(add_object(arena, list), finding);
    put_texts(to, "notChecked", findings->not_checked);
    struct doc *plugins = put_array(to, "plugins");
    FOR_EACH (const struct plugin_setup, setup, findings->setups)
        put_setup(add_object(arena, plugins), setup);
    return to.object;
}
