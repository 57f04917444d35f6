#include "placement/pod_term.h"

#include "model/eligibility.h"
#include "model/selector.h"

#define NAMESPACE_LIST "namespaces"
#define NAME_LABEL "kubernetes.io/metadata.name"

/* Every namespace has its name as a label, so that one needs no list. */
static bool reads_other_labels(const struct label_selector *wanted)
{
    FOR_EACH (const struct pair, label, wanted->labels)
        if (!str_is(label->key, NAME_LABEL))
            return true;
    FOR_EACH (const struct expression, expression, wanted->expressions)
        if (!str_is(expression->key, NAME_LABEL))
            return true;
    return false;
}

static bool any_reads_labels(pod_term_list terms)
{
    FOR_EACH (const struct pod_term, term, terms)
        if (reads_other_labels(&term->namespace_selector))
            return true;
    return false;
}

static bool repels_by_namespace(const struct pod *pod)
{
    return any_reads_labels(pod_constraints(pod)->anti_affinities);
}

static bool selects_namespaces(const struct pod *pod)
{
    return any_reads_labels(pod_constraints(pod)->affinities) || repels_by_namespace(pod);
}

const struct api_resource namespace_list = {NAMESPACE_LIST, "Namespace", "namespaces",
                                            PATTERNS("v1"),
                                            .kept_paths = PATTERNS("metadata/labels")};

const struct needs pod_term_needs = {.api_resources = {&namespace_list, 1},
                                     .is_invoked_by = selects_namespaces,
                                     .is_invoked_by_other_pod = repels_by_namespace};

const pair_list *namespace_labels(struct namespaces *namespaces, struct str name)
{
    pair_list *labels = map_get(&namespaces->labels, name);
    if (labels)
        return labels;
    const struct unstructured *object =
        snapshot_object(namespaces->snapshot, NAMESPACE_LIST, STR(""), name);
    if (!object && snapshot_list(namespaces->snapshot, NAMESPACE_LIST).state != LIST_READ)
        return NULL;

    struct arena *arena = namespaces->arena;
    const struct doc *body = object ? unstructured_body(arena, &object->meta) : NULL;
    name = str_copy(arena, name);
    labels = ARENA_NEW(arena, pair_list);
    VEC_PUSH(arena, labels, (struct pair){STR(NAME_LABEL), name});
    DOC_FOR_EACH (label, doc_get(body, "metadata.labels"))
        VEC_PUSH(arena, labels, (struct pair){label->key, doc_text(label)});
    map_put(&namespaces->labels, name, labels);
    return labels;
}

enum likelihood namespace_matches(struct namespaces *namespaces,
                                  const struct label_selector *wanted, struct str name)
{
    pair_list of_name = {&(struct pair){STR(NAME_LABEL), name}, 1};
    const pair_list *labels =
        reads_other_labels(wanted) ? namespace_labels(namespaces, name) : &of_name;
    return !labels ? PERHAPS : label_selector_matches(wanted, *labels) ? SURELY : SURELY_NOT;
}

static enum likelihood selects_namespace(struct namespaces *namespaces, const struct pod *owner,
                                         const struct pod_term *term, struct str name)
{
    const struct label_selector *wanted = &term->namespace_selector;
    if (!wanted->is_set && !term->namespaces.len)
        return str_equal(owner->meta.namespace, name) ? SURELY : SURELY_NOT;
    return str_list_has(term->namespaces, name) ? SURELY
                                                : namespace_matches(namespaces, wanted, name);
}

/* A key that the owner lacks says nothing. */
static bool has_value_of(struct str key, const struct pod *owner, const struct pod *other,
                         bool is_wanted)
{
    const struct str *own = pairs_find(owner->meta.labels, key);
    const struct str *value = pairs_find(other->meta.labels, key);
    return !own || (value && str_equal(*value, *own)) == is_wanted;
}

/* A selector's matchLabelKeys: whether the other pod has the owner's values for them. */
static bool shares_label_values(str_list keys, const struct pod *owner, const struct pod *other)
{
    FOR_EACH (const struct str, key, keys)
        if (!has_value_of(*key, owner, other, true))
            return false;
    return true;
}

/* The API server merges these keys into the selector once, as it creates the pod. */
static bool has_values(const struct pod_term *term, str_list keys, const struct pod *owner,
                       const struct pod *other, bool is_wanted)
{
    FOR_EACH (const struct str, key, keys) {
        bool is_merged = false;
        FOR_EACH (const struct expression, expression, term->selector.expressions)
            is_merged |= str_equal(expression->key, *key) && expression->values.len == 1;
        if (!is_merged && !has_value_of(*key, owner, other, is_wanted))
            return false;
    }
    return true;
}

enum likelihood term_selects(struct namespaces *namespaces, const struct pod *owner,
                             const struct pod_term *term, const struct pod *other)
{
    if (owner->is_abridged)
        return PERHAPS;
    if (!label_selector_matches(&term->selector, other->meta.labels) ||
        !has_values(term, term->match_keys, owner, other, true) ||
        !has_values(term, term->mismatch_keys, owner, other, false))
        return SURELY_NOT;
    return selects_namespace(namespaces, owner, term, other->meta.namespace);
}

struct str selector_subject(struct arena *arena, const struct label_selector *wanted)
{
    struct str text = label_selector_text(arena, wanted);
    return text.len ? str_format(arena, "pod with %s", text.ptr) : STR("pod");
}

void label_values_sign(const struct pod *owner, str_list keys, struct buf *signature)
{
    FOR_EACH (const struct str, key, keys) {
        const struct str *value = pairs_find(owner->meta.labels, *key);
        if (value)
            buf_format(signature, "%zu=%.*s", value->len, STR_ARG(*value));
        buf_add_char(signature, ',');
    }
}

void terms_sign(const struct pod *owner, pod_term_list terms, struct buf *signature)
{
    if (terms.len == 0)
        return;
    struct pod_constraints constraints = {.affinities = terms};
    struct pod read = {.meta.namespace = owner->meta.namespace, .constraints = &constraints};
    schema_fingerprint(&pod_schema, &read, signature);
    FOR_EACH (const struct pod_term, term, terms) {
        label_values_sign(owner, term->match_keys, signature);
        label_values_sign(owner, term->mismatch_keys, signature);
    }
}

bool spread_selects(const struct spread *spread, const struct pod *owner, const struct pod *other)
{
    return str_equal(owner->meta.namespace, other->meta.namespace) &&
           label_selector_matches(&spread->selector, other->meta.labels) &&
           shares_label_values(spread->match_keys, owner, other);
}

bool spread_includes(const struct spread *spread, const struct pod *owner, const struct node *node)
{
    return (str_is(spread->affinity_policy, "Ignore") || pod_selects_node(owner, node)) &&
           !(str_is(spread->taints_policy, "Honor") && untolerated_taint(owner, node, NULL));
}
