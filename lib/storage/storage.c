#include "storage/storage.h"

#include "model/decode_doc.h"
#include "model/quantity.h"

#define LEGACY_CLASS "volume.beta.kubernetes.io/storage-class"

/* The pod that has such a claim may be on any node. */
static bool is_for_one_pod(const struct unstructured *claim)
{
    return str_contains(claim->body, STR("\"" ONE_POD_MODE "\""));
}

/* A kept path cannot spell a key with a slash, so these end in patterns. */
static const struct api_resource lists[STORAGE_LIST_COUNT] = {
    [STORAGE_CLAIMS] = {"volume-claims", "PersistentVolumeClaim", "persistentvolumeclaims",
                        PATTERNS("v1"),
                        .kept_paths = PATTERNS(VOLUME_CLAIM_PATHS("spec"), "status/phase",
                                               "metadata/annotations/*bind-completed",
                                               "metadata/annotations/*selected-node",
                                               "metadata/annotations/*storage-class"),
                        .calls_for_all_pods = is_for_one_pod, .is_namespaced = true},
    [STORAGE_VOLUMES] = {"volumes", "PersistentVolume", "persistentvolumes", PATTERNS("v1"),
                         .kept_paths = PATTERNS(
                             "metadata/labels", "metadata/annotations/*storage-class",
                             "spec/accessModes", "spec/capacity/storage", "spec/claimRef/name*",
                             "spec/csi/driver", "spec/csi/volumeHandle", "spec/nodeAffinity",
                             "spec/storageClassName", "spec/volumeMode", ("spec/*/" PRESENCE),
                             "status/phase")},
    [STORAGE_CLASSES] = {"storage-classes", "StorageClass", "storageclasses",
                         PATTERNS("storage.k8s.io/v1"),
                         .kept_paths =
                             PATTERNS("provisioner", "volumeBindingMode", "allowedTopologies",
                                      "metadata/annotations/*is-default-class")},
    [STORAGE_DRIVERS] = {"csi-drivers", "CSIDriver", "csidrivers", PATTERNS("storage.k8s.io/v1"),
                         .kept_paths = PATTERNS("spec/storageCapacity")},
    [STORAGE_CAPACITIES] = {"csi-capacities", "CSIStorageCapacity", "csistoragecapacities",
                            PATTERNS("storage.k8s.io/v1"),
                            .kept_paths = PATTERNS("storageClassName", "nodeTopology", "capacity",
                                                   "maximumVolumeSize")},
    [STORAGE_NODES] = {"csi-nodes", "CSINode", "csinodes", PATTERNS("storage.k8s.io/v1"),
                       .kept_paths =
                           PATTERNS("spec/drivers/name", "spec/drivers/allocatable/count")},
    [STORAGE_ATTACHMENTS] = {"volume-attachments", "VolumeAttachment", "volumeattachments",
                             PATTERNS("storage.k8s.io/v1"),
                             .kept_paths =
                                 PATTERNS("spec/nodeName", "spec/source/persistentVolumeName")},
};

static bool has_claim(const struct pod *pod)
{
    FOR_EACH (const struct volume, volume, pod_constraints(pod)->volumes)
        if (volume->is_claimed || volume->is_ephemeral)
            return true;
    return false;
}

const struct needs storage_needs = {.api_resources = {lists, STORAGE_LIST_COUNT},
                                    .is_invoked_by = has_claim};

/* Kinds of disk that Kubernetes once served itself, and the CSI drivers that count them now. */
static const struct {
    const char *source, *provisioner, *driver;
} migrated[] = {
    {"awsElasticBlockStore", "kubernetes.io/aws-ebs", "ebs.csi.aws.com"},
    {"azureDisk", "kubernetes.io/azure-disk", "disk.csi.azure.com"},
    {"cinder", "kubernetes.io/cinder", "cinder.csi.openstack.org"},
    {"gcePersistentDisk", "kubernetes.io/gce-pd", "pd.csi.storage.gke.io"},
    {"portworxVolume", "kubernetes.io/portworx-volume", "pxd.portworx.com"},
    {"vsphereVolume", "kubernetes.io/vsphere-volume", "csi.vsphere.vmware.com"},
};

void storage_free(struct storage *storage)
{
    for (enum storage_list list = 0; list < STORAGE_LIST_COUNT; list++)
        map_free(&storage->parsed[list]);
    map_free(&storage->local_volumes);
}

struct list_status storage_status(const struct storage *storage, enum storage_list list)
{
    return snapshot_list(storage->snapshot, lists[list].name);
}

const char *storage_resource(enum storage_list list)
{
    return lists[list].resource;
}

static object_list objects_of(const struct storage *storage, enum storage_list list)
{
    return snapshot_objects(storage->arena, storage->snapshot, lists[list].name);
}

typedef void *parser(struct storage *storage, const struct meta *meta, const struct doc *body);

static void *parse_once(struct storage *storage, enum storage_list list, struct str namespace,
                        struct str name, parser *parse)
{
    const struct unstructured *object =
        snapshot_object(storage->snapshot, lists[list].name, namespace, name);
    void *parsed = object ? map_get(&storage->parsed[list], object->meta.key) : NULL;
    if (object && !parsed) {
        parsed = parse(storage, &object->meta, unstructured_body(storage->arena, &object->meta));
        map_put(&storage->parsed[list], object->meta.key, parsed);
    }
    return parsed;
}

static const struct doc *annotation(const struct doc *body, const char *key)
{
    return doc_member(doc_get(body, "metadata.annotations"), str_from(key));
}

static void *parse_claim(struct storage *storage, const struct meta *meta, const struct doc *body)
{
    struct str phase = doc_text_at(body, "status.phase");
    struct volume_claim *claim = ARENA_NEW(storage->arena, struct volume_claim);
    *claim = (struct volume_claim){
        .key = pod_key(storage->arena, meta->namespace, meta->name),
        .name = meta->name,
        .selected_node = doc_text(annotation(body, "volume.kubernetes.io/selected-node")),
        .is_lost = str_is(phase, "Lost"),
        .is_terminating = meta->deleted_at,
        .is_new = !phase.len && !meta->created_at,
    };
    claim->is_malformed =
        !decode_part(storage->arena, &claim_spec_schema, doc_get(body, "spec"), &claim->spec);
    if (annotation(body, LEGACY_CLASS))
        claim->spec.class_name = doc_text(annotation(body, LEGACY_CLASS));
    claim->bytes = resource_amount(claim->spec.requests, STR("storage"));
    claim->is_bound =
        claim->spec.volume_name.len &&
        (annotation(body, "pv.kubernetes.io/bind-completed") || str_is(phase, "Bound"));
    return claim;
}

struct volume_claim *storage_claim(struct storage *storage, struct str namespace, struct str name)
{
    return parse_once(storage, STORAGE_CLAIMS, namespace, name, parse_claim);
}

static void *parse_volume(struct storage *storage, const struct meta *meta, const struct doc *body)
{
    struct arena *arena = storage->arena;
    const struct doc *spec = doc_get(body, "spec"), *reference = doc_get(spec, "claimRef");
    struct str phase = doc_text_at(body, "status.phase");
    struct persistent_volume *volume = ARENA_NEW(arena, struct persistent_volume);
    *volume = (struct persistent_volume){
        .class_name =
            str_or(doc_text(annotation(body, LEGACY_CLASS)), doc_text_at(spec, "storageClassName")),
        .mode = doc_text_at(spec, "volumeMode"),
        .driver = doc_text_at(spec, "csi.driver"),
        .handle = str_or(doc_text_at(spec, "csi.volumeHandle"), meta->name),
        .access_modes = doc_texts(arena, doc_get(spec, "accessModes")),
        .bytes = quantity_parse(doc_text_at(spec, "capacity.storage")),
        .is_available = str_is(phase, "Available") || (!phase.len && !meta->created_at),
        .is_terminating = meta->deleted_at,
    };
    if (reference)
        volume->claim_key =
            pod_key(arena, doc_text_at(reference, "namespace"), doc_text_at(reference, "name"));
    for (size_t i = 0; i < COUNT_OF(migrated); i++)
        if (doc_get(spec, migrated[i].source))
            volume->driver = str_from(migrated[i].driver);
    volume->labels = doc_pairs(arena, doc_get(body, "metadata.labels"));
    volume->is_malformed = !decode_part(arena, &node_selector_schema,
                                        doc_get(spec, "nodeAffinity.required"), &volume->affinity);
    return volume;
}

struct persistent_volume *storage_volume(struct storage *storage, struct str name)
{
    return parse_once(storage, STORAGE_VOLUMES, STR(""), name, parse_volume);
}

static void add_to_list(struct arena *arena, struct map *map, struct str key,
                        struct persistent_volume *volume)
{
    volume_list *list = map_get(map, key);
    if (!list) {
        list = ARENA_NEW(arena, volume_list);
        map_put(map, key, list);
    }
    VEC_PUSH(arena, list, volume);
}

static volume_list list_at(const struct map *map, struct str key)
{
    const volume_list *list = map_get(map, key);
    return list ? *list : (volume_list){0};
}

/* Empty unless its affinity names just one. */
static struct str host_of(const struct persistent_volume *volume)
{
    if (volume->affinity.terms.len == 1)
        FOR_EACH (const struct expression, each, volume->affinity.terms.items[0].labels)
            if (str_is(each->key, HOSTNAME_LABEL) && str_is(each->test, "In") &&
                each->values.len == 1)
                return each->values.items[0];
    return (struct str){0};
}

static void find_volumes(struct storage *storage, struct storage_class *of_class)
{
    object_list objects = objects_of(storage, STORAGE_VOLUMES);
    FOR_EACH (const struct meta *const, object, objects) {
        struct persistent_volume *volume = storage_volume(storage, (*object)->name);
        if (!volume || volume->is_terminating || !str_equal(volume->class_name, of_class->name))
            continue;
        const struct volume_claim *owner = NULL;
        struct str namespace, name, host = host_of(volume);
        if (str_cut(volume->claim_key, '/', &namespace, &name))
            owner = storage_claim(storage, namespace, name);
        if (volume->claim_key.len ? !owner || owner->is_bound : !volume->is_available)
            continue;
        /* One that is reserved for a claim bears on that claim on every node. */
        if (host.len && !owner)
            add_to_list(storage->arena, &storage->local_volumes,
                        pod_key(storage->arena, of_class->name, host), volume);
        else
            VEC_PUSH(storage->arena, &of_class->shared_volumes, volume);
    }
}

volume_list storage_local_volumes(struct storage *storage, const struct storage_class *of_class,
                                  const struct node *node)
{
    if (storage->local_volumes.len == 0)
        return (volume_list){0};
    struct arena scratch = {0};
    struct str host = pairs_get(node->meta.labels, STR(HOSTNAME_LABEL));
    volume_list volumes = list_at(&storage->local_volumes, pod_key(&scratch, of_class->name, host));
    arena_free(&scratch);
    return volumes;
}

static void find_capacities(struct storage *storage, struct storage_class *of_class)
{
    struct arena *arena = storage->arena;
    const struct unstructured *driver =
        snapshot_object(storage->snapshot, lists[STORAGE_DRIVERS].name, STR(""), of_class->driver);
    of_class->checks_capacity =
        driver &&
        doc_is_true(doc_get(unstructured_body(arena, &driver->meta), "spec.storageCapacity"));
    if (!of_class->checks_capacity)
        return;
    object_list objects = objects_of(storage, STORAGE_CAPACITIES);
    FOR_EACH (const struct meta *const, object, objects) {
        const struct doc *body = unstructured_body(arena, *object);
        struct str size =
            str_or(doc_text_at(body, "maximumVolumeSize"), doc_text_at(body, "capacity"));
        struct storage_capacity capacity = {.bytes = quantity_parse(size)};
        if (str_equal(doc_text_at(body, "storageClassName"), of_class->name) &&
            decode_part(arena, &label_selector_schema, doc_get(body, "nodeTopology"),
                        &capacity.topology))
            VEC_PUSH(arena, &of_class->capacities, capacity);
    }
}

static struct node_selector parse_topologies(struct arena *arena, const struct doc *terms)
{
    struct node_selector selector = {.is_set = doc_first(terms)};
    DOC_FOR_EACH (term, terms) {
        expression_list labels = {0};
        DOC_FOR_EACH (each, doc_get(term, "matchLabelExpressions"))
            VEC_PUSH(arena, &labels,
                     (struct expression){doc_text_at(each, "key"), STR("In"),
                                         doc_texts(arena, doc_get(each, "values"))});
        VEC_PUSH(arena, &selector.terms, (struct node_term){.labels = labels});
    }
    return selector;
}

static struct str driver_of(struct str provisioner)
{
    for (size_t i = 0; i < COUNT_OF(migrated); i++)
        if (str_is(provisioner, migrated[i].provisioner))
            return str_from(migrated[i].driver);
    return str_is(provisioner, "kubernetes.io/no-provisioner") ? STR("") : provisioner;
}

static void *parse_class(struct storage *storage, const struct meta *meta, const struct doc *body)
{
    struct storage_class *parsed = ARENA_NEW(storage->arena, struct storage_class);
    *parsed = (struct storage_class){
        .name = meta->name,
        .driver = driver_of(doc_text_at(body, "provisioner")),
        .waits_for_consumer =
            str_is(doc_text_at(body, "volumeBindingMode"), "WaitForFirstConsumer"),
        .topologies = parse_topologies(storage->arena, doc_get(body, "allowedTopologies")),
    };
    if (parsed->waits_for_consumer) {
        find_volumes(storage, parsed);
        find_capacities(storage, parsed);
    }
    return parsed;
}

/* Of several, the API server takes the newest. */
static const struct storage_class *find_default_class(struct storage *storage)
{
    const struct meta *newest = NULL;
    object_list objects = objects_of(storage, STORAGE_CLASSES);
    FOR_EACH (const struct meta *const, object, objects) {
        const struct doc *body = unstructured_body(storage->arena, *object);
        DOC_FOR_EACH (mark, doc_get(body, "metadata.annotations"))
            if (str_is(doc_text(mark), "true") &&
                (!newest || (*object)->created_at > newest->created_at))
                newest = *object;
    }
    return newest ? parse_once(storage, STORAGE_CLASSES, STR(""), newest->name, parse_class) : NULL;
}

const struct storage_class *storage_class_of(struct storage *storage,
                                             const struct volume_claim *claim)
{
    if (claim->spec.class_name.ptr || !claim->is_new)
        return parse_once(storage, STORAGE_CLASSES, STR(""), claim->spec.class_name, parse_class);
    if (!storage->has_sought_default)
        storage->default_class = find_default_class(storage);
    storage->has_sought_default = true;
    return storage->default_class;
}

static void *parse_drivers(struct storage *storage, const struct meta *meta, const struct doc *body)
{
    (void)meta;
    const struct doc *drivers = doc_get(body, "spec.drivers");
    return drivers ? doc_new_alias(storage->arena, drivers) : doc_new(storage->arena, DOC_ARRAY);
}

struct amount storage_attach_limit(struct storage *storage, struct str node, struct str driver)
{
    DOC_FOR_EACH (entry, parse_once(storage, STORAGE_NODES, STR(""), node, parse_drivers))
        if (str_equal(doc_text_at(entry, "name"), driver))
            return doc_int(doc_get(entry, "allocatable.count"));
    return AMOUNT_UNKNOWN;
}

static void find_attachments(struct storage *storage)
{
    object_list objects = objects_of(storage, STORAGE_ATTACHMENTS);
    FOR_EACH (const struct meta *const, object, objects) {
        const struct doc *spec = doc_get(unstructured_body(storage->arena, *object), "spec");
        struct persistent_volume *volume =
            storage_volume(storage, doc_text_at(spec, "source.persistentVolumeName"));
        if (volume)
            add_to_list(storage->arena, &storage->parsed[STORAGE_ATTACHMENTS],
                        doc_text_at(spec, "nodeName"), volume);
    }
}

volume_list storage_attached(struct storage *storage, struct str node)
{
    if (!storage->has_attachments)
        find_attachments(storage);
    storage->has_attachments = true;
    return list_at(&storage->parsed[STORAGE_ATTACHMENTS], node);
}
