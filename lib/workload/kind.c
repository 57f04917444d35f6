#include "workload/kind.h"

#include "model/owners.h"
#include "workload/readers.h"

#define REFUSALS CONDITIONS, MESSAGE_OF("ReplicaFailure")
#define REPLICA_PATHS "spec/replicas", TEMPLATE("spec/template")
#define JOB_UID_LABELS "controller-uid", "batch.kubernetes.io/controller-uid"
#define JOB_NAME_LABELS "job-name", "batch.kubernetes.io/job-name"

#define POLICIES(spec) (spec "/policies/action"), (spec "/policies/event*")

#define RAY_PATHS(spec)                                                                            \
    (spec "/suspend"), TEMPLATE(spec "/*/template"), (spec "/workerGroupSpecs/*eplicas"),          \
        (spec "/workerGroupSpecs/groupName"), (spec "/workerGroupSpecs/numOfHosts"),               \
        (spec "/workerGroupSpecs/suspend")

/* A job's other pods are counted too, and those that need no GPU may be on any node. */
static bool has_pods_beside_gpus(const struct unstructured *object);

static pod_list templates_of(struct arena *arena, const struct unstructured *object);

#define LIST(name, kind, resource, versions, ...)                                                  \
    {                                                                                              \
        name, kind, resource, versions,                                                            \
            .kept_paths = PATTERNS("metadata/uid", __VA_ARGS__), .keeps_labels = true,             \
            .is_namespaced = true, .is_owner = true, .calls_for_all_pods = has_pods_beside_gpus,   \
            .templates = templates_of                                                              \
    }

#define KUBEFLOW_JOB(name, kind, versions)                                                         \
    LIST(name, kind, name, versions, "spec/elasticPolicy/minReplicas", "spec/enableDynamicWorker", \
         "spec/runPolicy/suspend", "spec/runPolicy/schedulingPolicy/queue",                        \
         "spec/runPolicy/schedulingPolicy/minAvailable", "spec/*ReplicaSpecs/*/replicas",          \
         TEMPLATE("spec/*ReplicaSpecs/*/template"), CONDITIONS,                                    \
         "status/replicaStatuses/*/succeeded"),                                                    \
        .read = read_kubeflow_job, .name_labels = PATTERNS("training.kubeflow.org/job-name")

// clang-format off
static const struct workload_kind kinds[] = {
    {LIST("deployments", "Deployment", "deployments", PATTERNS("apps/v1"), REPLICA_PATHS, REFUSALS,
          "spec/paused", "status/replicas"),
     PATTERNS("deploy"), read_replicas, PATTERNS("pod-template-hash"),
     .child_kinds = PATTERNS("ReplicaSet")},
    {{"replica-sets", "ReplicaSet", "replicasets", PATTERNS("apps/v1"),
      .kept_paths = PATTERNS("metadata/uid", REPLICA_PATHS, REFUSALS),
      .label_selector = "!pod-template-hash", /* those of Deployments are many, and add nothing */
      .keeps_labels = true, .is_namespaced = true, .is_owner = true, .templates = templates_of},
     PATTERNS("rs"), .read = read_replicas},
    {LIST("stateful-sets", "StatefulSet", "statefulsets", PATTERNS("apps/v1"), REPLICA_PATHS,
          "spec/ordinals/start", "status/updateRevision", "spec/volumeClaimTemplates/metadata/name",
          VOLUME_CLAIM_PATHS("spec/volumeClaimTemplates/spec")),
     PATTERNS("sts"), read_stateful_set,
     .generated_labels = PATTERNS("controller-revision-hash", "statefulset.kubernetes.io/pod-name",
                                  "apps.kubernetes.io/pod-index")},
    {LIST(DAEMON_SET_LIST, "DaemonSet", "daemonsets", PATTERNS("apps/v1"), TEMPLATE("spec/template"),
          "status/desiredNumberScheduled"),
     PATTERNS("ds"), read_daemon_set, .generated_labels = PATTERNS("controller-revision-hash")},
    {LIST("jobs", "Job", "jobs", PATTERNS("batch/v1"), JOB_PATHS("spec"), "spec/suspend",
          "spec/manualSelector", "spec/backoffLimit*", "spec/podFailurePolicy/rules/action",
          "spec/podFailurePolicy/rules/onPodConditions/type", CONDITIONS, "status/succeeded",
          "status/failed*"),
     .read = read_job, PATTERNS(JOB_UID_LABELS), PATTERNS(JOB_NAME_LABELS)},
    {LIST("cron-jobs", "CronJob", "cronjobs", PATTERNS("batch/v1"),
          JOB_PATHS("spec/jobTemplate/spec")),
     PATTERNS("cj"), read_cron_job, PATTERNS(JOB_UID_LABELS, JOB_NAME_LABELS),
     .child_kinds = PATTERNS("Job"), .defers_to_children = true},

    {LIST("job-sets", "JobSet", "jobsets", PATTERNS("jobset.x-k8s.io/v1alpha2"), "spec/suspend",
          REPLICATED_JOB_PATHS("spec"), CONDITIONS, "status/replicatedJobsStatus/name",
          "status/replicatedJobsStatus/succeeded"),
     .read = read_job_set, .name_labels = PATTERNS("jobset.sigs.k8s.io/jobset-name"),
     .job_label = "jobset.sigs.k8s.io/jobset-name",
     .child_kinds = PATTERNS("Job"), .starts_in_steps = true, .defers_to_children = true},
    {LIST("train-jobs", "TrainJob", "trainjobs", PATTERNS("trainer.kubeflow.org/v1alpha1"),
          "spec/suspend", "spec/runtimeRef/kind", "spec/runtimeRef/name", "spec/trainer/numNodes",
          "spec/trainer/resourcesPerNode", CONDITIONS),
     .read = read_train_job, .child_kinds = PATTERNS("JobSet", "Job"), .defers_to_children = true},
    {KUBEFLOW_JOB("pytorchjobs", "PyTorchJob", PATTERNS("kubeflow.org/v1"))},
    {KUBEFLOW_JOB("tfjobs", "TFJob", PATTERNS("kubeflow.org/v1"))},
    {KUBEFLOW_JOB("jaxjobs", "JAXJob", PATTERNS("kubeflow.org/v1"))},
    {KUBEFLOW_JOB("paddlejobs", "PaddleJob", PATTERNS("kubeflow.org/v1"))},
    {KUBEFLOW_JOB("xgboostjobs", "XGBoostJob", PATTERNS("kubeflow.org/v1"))},
    {KUBEFLOW_JOB("mpijobs", "MPIJob", PATTERNS("kubeflow.org/v2beta1", "kubeflow.org/v1")),
     .child_kinds = PATTERNS("Job")},
    {LIST("volcano-jobs", "Job", "jobs", PATTERNS("batch.volcano.sh/v1alpha1"), "spec/queue",
          "spec/minAvailable", "spec/schedulerName", "spec/tasks/name", "spec/tasks/replicas",
          "spec/tasks/minAvailable", TEMPLATE("spec/tasks/template"), "status/state/phase",
          "status/taskStatusCount/*/phase", POLICIES("spec"), POLICIES("spec/tasks")),
     PATTERNS("vcjob", "vj"), read_volcano_job, .name_labels = PATTERNS("volcano.sh/job-name")},
    {LIST("ray-clusters", "RayCluster", "rayclusters", PATTERNS("ray.io/v1"), RAY_PATHS("spec"),
          REFUSALS),
     .read = read_ray_cluster, .name_labels = PATTERNS("ray.io/cluster")},
    {LIST("ray-jobs", "RayJob", "rayjobs", PATTERNS("ray.io/v1"), "spec/suspend",
          RAY_PATHS("spec/rayClusterSpec"), "spec/clusterSelector", "spec/submissionMode",
          TEMPLATE("spec/submitterPodTemplate"), "status/jobDeploymentStatus"),
     .read = read_ray_job, .child_kinds = PATTERNS("RayCluster", "Job"), .defers_to_children = true},
    {LIST("ray-services", "RayService", "rayservices", PATTERNS("ray.io/v1"), "spec/suspend",
          RAY_PATHS("spec/rayClusterConfig")),
     .read = read_ray_service, .child_kinds = PATTERNS("RayCluster"), .defers_to_children = true},

    {LIST("leader-worker-sets", "LeaderWorkerSet", "leaderworkersets",
          PATTERNS("leaderworkerset.x-k8s.io/v1"), "spec/replicas",
          "spec/leaderWorkerTemplate/size", TEMPLATE("spec/leaderWorkerTemplate/*Template")),
     PATTERNS("lws"), read_leader_worker_set,
     .name_labels = PATTERNS("leaderworkerset.sigs.k8s.io/name"),
     .job_label = "leaderworkerset.sigs.k8s.io/name", .child_kinds = PATTERNS("StatefulSet", "Pod")},
    {LIST("notebooks", "Notebook", "notebooks", PATTERNS("kubeflow.org/v1"),
          TEMPLATE("spec/template")),
     .read = read_notebook, .name_labels = PATTERNS("notebook-name"), .job_label = "notebook-name",
     .child_kinds = PATTERNS("StatefulSet")},
    {LIST("inference-services", "InferenceService", "inferenceservices",
          PATTERNS("serving.kserve.io/v1beta1"), "spec/*/minReplicas", "spec/*/*/resources",
          "spec/*/containers/name", "spec/*/nodeSelector", "spec/*/affinity/*/required*",
          "spec/*/tolerations", "spec/*/schedulerName", "spec/*/*ClassName"),
     PATTERNS("isvc"), read_inference_service,
     .name_labels = PATTERNS("serving.kserve.io/inferenceservice"),
     .job_label = "serving.kserve.io/inferenceservice",
     .child_kinds = PATTERNS("Deployment", "Revision"), .defers_to_children = true},
};
// clang-format on

const workload_kind_list workload_kinds = {kinds, COUNT_OF(kinds)};

const struct workload_kind *workload_kind_of(struct str api_version, struct str kind)
{
    struct owner type = {api_version, .kind = kind};
    FOR_EACH (const struct workload_kind, row, workload_kinds)
        if (owner_is_of(&type, &row->list))
            return row;
    return NULL;
}

bool workload_kind_is_called(const struct workload_kind *kind, struct str word)
{
    struct str name, group, own_group, version;
    str_cut(word, '.', &name, &group);
    str_cut(str_from(kind->list.api_versions[0]), '/', &own_group, &version);
    if (!str_equal_ignoring_case(group, own_group) && str_strip_prefix(&group, version))
        str_strip_prefix(&group, STR("."));
    if (group.len && !str_equal_ignoring_case(group, own_group))
        return false;
    for (const char *const *short_name = kind->short_names; short_name && *short_name; short_name++)
        if (str_equal_ignoring_case(name, str_from(*short_name)))
            return true;
    return str_equal_ignoring_case(name, str_from(kind->list.kind)) ||
           str_equal_ignoring_case(name, str_from(kind->list.resource));
}

bool workload_kind_makes(const struct workload_kind *kind, const struct workload_kind *other)
{
    struct str name = str_from(other->list.kind);
    return str_matches_any(name, kind->child_kinds) && workload_kind_of(STR(""), name) == other;
}

struct workload workload_of_object(struct arena *arena, const struct meta *object)
{
    struct owner type = owner_of_object(object);
    struct reading reading = {arena, .kind = workload_kind_of(type.api_version, type.kind)};
    if (!reading.kind)
        return (struct workload){0};
    reading.object = unstructured_body(arena, object);
    return workload_read(reading);
}

static pod_list templates_of(struct arena *arena, const struct unstructured *object)
{
    struct workload workload = workload_of_object(arena, &object->meta);
    pod_list templates = {0};
    FOR_EACH (const struct pod_set, set, workload.sets)
        if (set->count && !workload.is_finished)
            VEC_PUSH(arena, &templates, set->pod);
    return templates;
}

bool pod_may_want_gpus(const struct pod *pod)
{
    return marks_pod(&(struct marks){PATTERNS("*"), .claims = true}, pod);
}

static bool has_pods_beside_gpus(const struct unstructured *object)
{
    /* Kubernetes' own kinds have one template, and are too many to read twice. */
    if (str_matches_any(object->api_version, PATTERNS("apps/*", "batch/*")))
        return false;
    struct arena scratch = {0};
    struct workload workload = workload_of_object(&scratch, &object->meta);
    size_t with_gpus = 0;
    FOR_EACH (const struct pod_set, set, workload.sets)
        with_gpus += pod_may_want_gpus(set->pod);
    arena_free(&scratch);
    return !workload.is_finished && with_gpus && with_gpus < workload.sets.len;
}
