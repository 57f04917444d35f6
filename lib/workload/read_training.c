/* The kinds for training: JobSet, Kubeflow's jobs, Volcano's, and Ray. */
#include "model/pod_group.h"
#include "workload/needs.h"
#include "workload/readers.h"

/* The job and the container of a runtime that a TrainJob's trainer overrides. */
#define TRAINER "node"

static struct pod *add_replicated_job(struct reading *reading, const struct doc *job,
                                      struct amount parallelism)
{
    const struct doc *spec = doc_get(job, "template.spec");
    int64_t each = parallelism.known ? parallelism.value : reading_parallelism(reading, spec);
    struct str name = doc_text_at(job, "name");
    int64_t replicas = reading_count(reading, job, "replicas", 1);
    DOC_FOR_EACH (status, reading_status(reading, "replicatedJobsStatus"))
        if (str_equal(doc_text_at(status, "name"), name))
            replicas = MAX(replicas - reading_count(reading, status, "succeeded", 0), 0);
    return reading_add_set(reading, name, doc_get(spec, "template"), replicas * each);
}

void read_job_set(struct reading *reading)
{
    reading->workload.is_suspended = doc_is_true(doc_get(reading->object, "spec.suspend"));
    reading->workload.is_finished = reading_condition(reading, PATTERNS("Completed", "Failed"));
    DOC_FOR_EACH (job, doc_get(reading->object, "spec.replicatedJobs"))
        add_replicated_job(reading, job, AMOUNT_UNKNOWN);
}

static const struct doc *runtime_of(struct reading *reading)
{
    const struct doc *reference = doc_get(reading->object, "spec.runtimeRef");
    struct str name = doc_text_at(reference, "name"), namespace = {0};
    const struct api_resource *list = &cluster_training_runtimes;
    if (str_is(doc_text_at(reference, "kind"), training_runtimes.kind)) {
        list = &training_runtimes;
        namespace = doc_text_at(reading->object, "metadata.namespace");
    }
    const struct unstructured *runtime =
        reading->snapshot ? snapshot_object(reading->snapshot, list->name, namespace, name) : NULL;
    if (runtime)
        return unstructured_body(reading->arena, &runtime->meta);
    reading->workload.doubt =
        str_format(reading->arena, "its %s %.*s is not known", list->kind, STR_ARG(name));
    return NULL;
}

static void merge_resources(struct reading *reading, pair_list *resources, const struct doc *more)
{
    DOC_FOR_EACH (resource, more)
        pairs_set(reading->arena, resources, (struct pair){resource->key, doc_text(resource)});
}

static void set_trainer_resources(struct reading *reading, struct pod *pod)
{
    const struct doc *resources = doc_get(reading->object, "spec.trainer.resourcesPerNode");
    FOR_EACH (struct container, container, pod->containers) {
        if (!str_is(container->name, TRAINER))
            continue;
        merge_resources(reading, &container->limits, doc_get(resources, "limits"));
        merge_resources(reading, &container->requests, doc_get(resources, "requests"));
    }
}

void read_train_job(struct reading *reading)
{
    struct workload *workload = &reading->workload;
    workload->is_suspended = doc_is_true(doc_get(reading->object, "spec.suspend"));
    workload->is_finished = reading_condition(reading, PATTERNS("Complete", "Failed"));
    workload->is_rigid = true;

    const struct doc *runtime = runtime_of(reading);
    int64_t nodes = reading_count(reading, reading->object, "spec.trainer.numNodes",
                                  reading_count(reading, runtime, "spec.mlPolicy.numNodes", 1));
    /* Even so its own resources tell that it wants GPUs. */
    if (!runtime) {
        struct pod *pod = reading_add_set(reading, STR(TRAINER), NULL, nodes);
        VEC_PUSH(reading->arena, &pod->containers, (struct container){.name = STR(TRAINER)});
        set_trainer_resources(reading, pod);
    }
    DOC_FOR_EACH (job, doc_get(runtime, "spec.template.spec.replicatedJobs")) {
        if (str_is(doc_text_at(job, "name"), TRAINER))
            set_trainer_resources(reading, add_replicated_job(reading, job, amount_of(nodes)));
        else
            add_replicated_job(reading, job, AMOUNT_UNKNOWN);
    }
}

static int64_t count_pods(const struct workload *workload)
{
    int64_t count = 0;
    FOR_EACH (const struct pod_set, set, workload->sets)
        count += set->count;
    return count;
}

static void add_replica_specs(struct reading *reading, const struct doc *roles)
{
    bool is_mpi = str_is(roles->key, "mpiReplicaSpecs");
    DOC_FOR_EACH (role, roles) {
        const struct doc *status =
            doc_member(reading_status(reading, "replicaStatuses"), role->key);
        int64_t replicas =
            reading_count(reading, role, "replicas", is_mpi && str_is(role->key, "Worker") ? 0 : 1);
        reading_add_set(reading, role->key, doc_get(role, "template"),
                        replicas - reading_count(reading, status, "succeeded", 0));
    }
}

void read_kubeflow_job(struct reading *reading)
{
    struct workload *workload = &reading->workload;
    const struct doc *spec = doc_get(reading->object, "spec");
    workload->is_suspended = doc_is_true(doc_get(spec, "runPolicy.suspend"));
    workload->is_finished = reading_condition(reading, PATTERNS("Succeeded", "Failed"));
    workload->is_rigid =
        !doc_get(spec, "elasticPolicy") && !doc_is_true(doc_get(spec, "enableDynamicWorker"));
    DOC_FOR_EACH (member, spec)
        if (str_ends_with(member->key, STR("ReplicaSpecs")))
            add_replica_specs(reading, member);

    const struct doc *policy = doc_get(spec, "runPolicy.schedulingPolicy");
    workload->queue = doc_text_at(policy, "queue");
    if (workload->sets.len && pod_has_batch_scheduler(workload->sets.items[0].pod))
        workload->min_members = amount_of(
            reading_count(reading, policy, "minAvailable", MIN(count_pods(workload), INT32_MAX)));
}

void read_volcano_job(struct reading *reading)
{
    struct workload *workload = &reading->workload;
    const struct doc *spec = doc_get(reading->object, "spec");
    struct str phase = doc_text(reading_status(reading, "state.phase"));
    workload->is_suspended = str_matches(phase, "Abort*"); /* as `vcctl job suspend` leaves it */
    workload->is_finished = str_matches_any(phase, PATTERNS("Complet*", "Terminat*", "Failed"));
    workload->queue = str_or(doc_text_at(spec, "queue"), STR("default"));

    int64_t least = 0;
    DOC_FOR_EACH (task, doc_get(spec, "tasks")) {
        struct str name = doc_text_at(task, "name");
        const struct doc *status = doc_member(reading_status(reading, "taskStatusCount"), name);
        int64_t replicas = reading_count(reading, task, "replicas", 0);
        int64_t ended = reading_count(reading, status, "phase.Succeeded", 0) +
                        reading_count(reading, status, "phase.Failed", 0);
        struct pod *pod =
            reading_add_set(reading, name, doc_get(task, "template"), replicas - ended);
        pod->scheduler_name =
            str_or(pod->scheduler_name, str_or(doc_text_at(spec, "schedulerName"), STR("volcano")));
        least += reading_count(reading, task, "minAvailable", replicas);
    }
    int64_t stated = reading_count(reading, spec, "minAvailable", 0);
    workload->min_members = amount_of(stated ? stated : least);
}

static void add_ray_cluster(struct reading *reading, const struct doc *spec)
{
    reading->workload.is_suspended |= doc_is_true(doc_get(spec, "suspend"));
    reading_add_set(reading, STR("head"), doc_get(spec, "headGroupSpec.template"), 1);
    DOC_FOR_EACH (group, doc_get(spec, "workerGroupSpecs")) {
        int64_t replicas = reading_count(reading, group, "replicas", 0);
        int64_t least = reading_count(reading, group, "minReplicas", 0);
        int64_t most = reading_count(reading, group, "maxReplicas", INT32_MAX);
        int64_t hosts = reading_count(reading, group, "numOfHosts", 1);
        if (!doc_is_true(doc_get(group, "suspend")))
            reading_add_set(reading, doc_text_at(group, "groupName"), doc_get(group, "template"),
                            MIN(MAX(replicas, least), most) * hosts);
    }
}

void read_ray_cluster(struct reading *reading)
{
    add_ray_cluster(reading, doc_get(reading->object, "spec"));
}

void read_ray_service(struct reading *reading)
{
    reading->workload.is_suspended = doc_is_true(doc_get(reading->object, "spec.suspend"));
    add_ray_cluster(reading, doc_get(reading->object, "spec.rayClusterConfig"));
}

void read_ray_job(struct reading *reading)
{
    const struct doc *spec = doc_get(reading->object, "spec");
    reading->workload.is_suspended = doc_is_true(doc_get(spec, "suspend"));
    reading->workload.is_finished = str_matches_any(
        doc_text(reading_status(reading, "jobDeploymentStatus")), PATTERNS("Complete", "*Failed"));
    if (doc_get(spec, "rayClusterSpec") && !doc_first(doc_get(spec, "clusterSelector")))
        add_ray_cluster(reading, doc_get(spec, "rayClusterSpec"));

    const struct doc *submitter = doc_get(spec, "submitterPodTemplate");
    if (!str_matches_any(doc_text_at(spec, "submissionMode"), PATTERNS("", "K8sJobMode")))
        return;
    if (submitter)
        reading_add_set(reading, STR("submitter"), submitter, 1);
    else
        reading_add_helper(reading, STR("submitter"));
}
