"""Adds Kueue's queues and jobs to a benchmark cluster of whole GPUs, and knows where each job stands.

Each queue has a namespace, and 8 GPUs of quota that two running Jobs use up. Ten queues make a
cohort. The waiting Jobs differ in size, and their priorities fix their order.
"""

import random
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from fill_cluster import STARTED, Api, Shape, digest, make_status

DEFINE_KINDS = Path(__file__).resolve().parent.parent / "tools" / "define-kinds"
KUEUE = "kueue.x-k8s.io/v1beta2"
GPU = "nvidia.com/gpu"
QUOTA, RUNNING_PER_QUEUE, WAITING_PER_QUEUE, QUEUES_PER_COHORT = 8, 2, 50, 10


def queue_name(number: int) -> str:
    return f"queue-{number:03}"


def waiting_job(queue: int, position: int) -> str:
    return f"job-{queue:03}-{position:02}"


def create(api: Api, kind: str, namespace: str | None, metadata: dict, **body: dict) -> dict:
    scope = f"/namespaces/{namespace}" if namespace else ""
    item = {"apiVersion": KUEUE, "kind": kind, "metadata": metadata, **body}
    return api.send("POST", f"/apis/{KUEUE}{scope}/{kind.lower()}s", item)


def condition(kind: str, status: str, reason: str, message: str) -> dict:
    return {"type": kind, "status": status, "reason": reason, "message": message, "lastTransitionTime": STARTED}


def make_template(rng: random.Random, gpus: int) -> dict:
    container = {
        "name": "main",
        "image": f"registry.example/train:{rng.randrange(100)}",
        "args": ["--epochs", str(rng.randrange(100)), "--data", f"/data/{digest(rng)[:12]}"],
        "env": [{"name": f"SETTING_{n}", "value": digest(rng)[:20]} for n in range(8)],
        "resources": {"limits": {"cpu": f"{rng.randrange(1000, 8000)}m", "memory": "32Gi", GPU: str(gpus)}},
    }
    tolerations = [{"key": GPU, "operator": "Exists"}]
    return {"spec": {"containers": [container], "restartPolicy": "Never", "tolerations": tolerations}}


def workload_status(queue: str, gpus: int, is_admitted: bool) -> dict:
    total = {GPU: str(gpus)}
    if not is_admitted:
        message = f"couldn't assign flavors to pod set main: insufficient unused quota for {GPU} in flavor default"
        conditions = [condition("QuotaReserved", "False", "Pending", message)]
        return {"conditions": conditions, "resourceRequests": [{"name": "main", "resources": total}]}
    assignment = {"name": "main", "count": 1, "flavors": {GPU: "default"}, "resourceUsage": total}
    return {
        "admission": {"clusterQueue": queue, "podSetAssignments": [assignment]},
        "conditions": [condition(kind, "True", kind, "It has its quota") for kind in ("QuotaReserved", "Admitted")],
    }


def add_job(api: Api, queue: str, name: str, priority: int, pods: int, gpus: int, node: str | None) -> None:
    rng = random.Random(name)
    metadata = {"name": name, "labels": {"kueue.x-k8s.io/queue-name": "main"}}
    spec = {"parallelism": pods, "completions": pods, "suspend": not node, "template": make_template(rng, gpus)}
    job = api.send("POST", f"/apis/batch/v1/namespaces/{queue}/jobs", {"metadata": metadata, "spec": spec})
    uid, template = job["metadata"]["uid"], job["spec"]["template"]
    owners = [{"apiVersion": "batch/v1", "kind": "Job", "name": name, "uid": uid, "controller": True}]

    metadata = {"name": f"job-{name}-{uid[:5]}", "labels": {"kueue.x-k8s.io/job-uid": uid}, "ownerReferences": owners}
    pod_sets = [{"name": "main", "count": pods, "template": template}]
    spec = {"active": True, "queueName": "main", "priority": priority, "podSets": pod_sets}
    create(api, "Workload", queue, metadata, spec=spec, status=workload_status(queue, pods * gpus, bool(node)))
    if node:
        metadata = {"name": f"{name}-0", "labels": template["metadata"]["labels"], "ownerReferences": owners}
        path = f"/api/v1/namespaces/{queue}/pods"
        api.send("POST", path, {"metadata": metadata, "spec": template["spec"] | {"nodeName": node}})
        api.send("PATCH", f"{path}/{name}-0/status", make_status(rng, "Running"))


def add_queue(api: Api, shape: Shape, number: int) -> None:
    name = queue_name(number)
    flavors = [{"name": "default", "resources": [{"name": GPU, "nominalQuota": str(QUOTA)}]}]
    spec = {
        "cohortName": f"cohort-{number // QUEUES_PER_COHORT:02}",
        "namespaceSelector": {},
        "resourceGroups": [{"coveredResources": [GPU], "flavors": flavors}],
    }
    usage = [{"name": "default", "resources": [{"name": GPU, "total": str(QUOTA)}]}]
    status = {
        "conditions": [condition("Active", "True", "Ready", "Can admit new workloads")],
        "flavorsReservation": usage,
        "flavorsUsage": usage,
        "pendingWorkloads": WAITING_PER_QUEUE,
        "reservingWorkloads": RUNNING_PER_QUEUE,
        "admittedWorkloads": RUNNING_PER_QUEUE,
    }
    api.send("POST", "/api/v1/namespaces", {"metadata": {"name": name}})
    create(api, "ClusterQueue", None, {"name": name}, spec=spec, status=status)
    create(api, "LocalQueue", name, {"name": "main"}, spec={"clusterQueue": name}, status=status)

    node = f"node-{number * shape.gpu_node_every:05}"
    for index in range(RUNNING_PER_QUEUE):
        add_job(api, name, f"running-{number:03}-{index}", 0, 1, QUOTA // RUNNING_PER_QUEUE, node)
    for position in range(1, WAITING_PER_QUEUE + 1):
        add_job(api, name, waiting_job(number, position), -position, 1 + position % 3, 2 ** (position % 4), None)


def fill_queues(folder: Path, shape: Shape) -> None:
    subprocess.run([DEFINE_KINDS, folder, KUEUE.split("/")[0]], check=True)
    api = Api(folder)
    create(api, "ResourceFlavor", None, {"name": "default"}, spec={})
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: add_queue(api, shape, number), range(shape.queues)))
