"""The model's cluster as the API server would list it, and its question as a command."""

import time
from collections.abc import Iterator
from pathlib import Path

import schemes
from model import App, Cards, Cluster, Node, Pod, Question

NOW = int(time.time())
HOST = "kubernetes.io/hostname"
OWNERS = {"stateful-set": "StatefulSet", "job": "Job", "daemon": "DaemonSet", "static": "Node", "bare": None}


def hours_ago(hours: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(NOW - hours * 3600))


def named(kind: str, version: str, name: str, **fields: object) -> dict:
    return {"apiVersion": version, "kind": kind, "metadata": {"name": name, "namespace": "ml", "uid": name}, **fields}


def node_object(node: Node) -> dict:
    metadata = {"name": node.name, "labels": {HOST: node.name, "zone": node.zone}}
    room = {"cpu": node.cpus, "memory": f"{node.ram_gib}Gi", "pods": 110}
    if node.cards:
        metadata["labels"] |= schemes.node_labels(node)
        metadata["annotations"] = schemes.node_annotations(node)
        room |= schemes.capacity(node)
    taints = [{"key": "team", "effect": "NoSchedule"}] * node.is_tainted
    return {"kind": "Node", "metadata": metadata, "spec": {"unschedulable": node.is_cordoned, "taints": taints},
            "status": {"capacity": room, "allocatable": room, "conditions": [{"type": "Ready", "status": "True"}]}}


def template(scheme: str, app: App) -> dict:
    labels, annotations = {"app": app.name}, {}
    resources = {"limits": {"cpu": app.cpus, "memory": f"{app.ram_gib}Gi"}}
    ports = [{"containerPort": 80, "hostPort": 80}] * app.has_port
    container = {"name": "main", "resources": resources, "ports": ports}
    tolerated = ["team"] * app.tolerates_taint + ["node.kubernetes.io/unschedulable"] * (app.sort == "ignores-cordon")
    spec = {"containers": [container], "priorityClassName": f"level{app.priority}",
            "tolerations": [{"key": key, "operator": "Exists"} for key in tolerated]}
    if app.gpus:
        resources["limits"] |= schemes.limits(scheme, app)
        annotations |= schemes.request_annotations(scheme, app)
        spec["schedulerName"] = schemes.SCHEDULERS.get(scheme, "default-scheduler")
    if app.gpus and scheme == "dra":
        resources["claims"] = [{"name": "gpus"}]
        spec["resourceClaims"] = [{"name": "gpus", "resourceClaimTemplateName": f"gpus-{app.gpus}"}]
    if app.zone:
        spec["nodeSelector"] = {"zone": app.zone}
    if app.keeps_apart:
        term = {"topologyKey": HOST, "labelSelector": {"matchLabels": {"app": app.name}}}
        spec["affinity"] = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}
    if app.sort == "job":
        spec["restartPolicy"] = "Never"
    if app.sort == "gang":
        labels["scheduling.x-k8s.io/pod-group"] = app.name
    if app.sort == "opted-out":
        annotations["karpenter.sh/do-not-disrupt"] = "true"
    if app.sort == "static":
        annotations["kubernetes.io/config.mirror"] = "hash"
    return {"metadata": {"labels": labels, "annotations": annotations}, "spec": spec}


def pod_objects(scheme: str, pod: Pod, node: Node | None = None, cards: Cards = ()) -> Iterator[dict]:
    app, item = pod.app, template(scheme, pod.app)
    metadata, spec, status = item["metadata"], item["spec"], {"phase": "Pending"}
    metadata |= {"name": pod.name, "namespace": "ml", "uid": pod.name, "creationTimestamp": hours_ago(pod.hours)}
    if kind := OWNERS.get(app.sort, "ReplicaSet"):
        version = {"Job": "batch/v1", "Node": "v1"}.get(kind, "apps/v1")
        metadata["ownerReferences"] = [
            {"apiVersion": version, "kind": kind, "name": app.name, "uid": app.name, "controller": True}]
    spec |= {"priority": app.priority, "preemptionPolicy": "Never"}
    if node:
        spec["nodeName"] = node.name
        status = {"phase": "Running", "startTime": hours_ago(pod.hours),
                  "conditions": [{"type": "Ready", "status": "True"}]}
    if cards:
        metadata["annotations"] |= schemes.card_annotations(node, app, cards)
        metadata["labels"] |= schemes.card_labels(node, app, cards)
    if "resourceClaims" in spec:
        status["resourceClaimStatuses"] = [{"name": "gpus", "resourceClaimName": pod.name}]
        claim = named("ResourceClaim", "resource.k8s.io/v1", pod.name, spec=schemes.claim_spec(app.gpus))
        claim["metadata"]["ownerReferences"] = [{"kind": "Pod", "name": pod.name, "uid": pod.name, "controller": True}]
        users = {"reservedFor": [{"resource": "pods", "name": pod.name, "uid": pod.name}]}
        yield claim | {"status": schemes.claim_status(node, cards) | users if node else {}}
    yield {"kind": "Pod", **item, "status": status}


def app_objects(scheme: str, app: App, replicas: int) -> Iterator[dict]:
    if app.budget is not None:
        yield named("PodDisruptionBudget", "policy/v1", app.name, spec={"selector": {"matchLabels": {"app": app.name}}},
                    status={"disruptionsAllowed": app.budget})
    if app.sort == "job":
        spec = {"parallelism": replicas, "backoffLimit": app.retries, "template": template(scheme, app)}
        yield named("Job", "batch/v1", app.name, spec=spec, status={"active": replicas})


def items(cluster: Cluster) -> Iterator[dict]:
    scheme, apps = cluster.scheme, [pod.app for pod in cluster.waiting]
    yield from schemes.cluster_companions(scheme)
    for priority in (-5, 0, 5, 9):
        yield {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": f"level{priority}"},
               "value": priority, "preemptionPolicy": "Never"}
    for node, load in cluster.layout.items():
        yield node_object(node)
        yield from schemes.node_companions(node, load) if node.cards else ()
        for pod, cards in sorted(load, key=lambda entry: entry[0].name):
            apps.append(pod.app)
            yield from pod_objects(scheme, pod, node, cards)
    for pod in cluster.waiting:
        yield from pod_objects(scheme, pod)
    for app in dict.fromkeys(apps):
        yield from app_objects(scheme, app, apps.count(app))


def manifest(scheme: str, question: Question) -> dict:
    spec = {"replicas": question.replicas, "selector": {"matchLabels": {"app": "wanted"}},
            "template": template(scheme, question.wanted)}
    return named("Deployment", "apps/v1", "wanted", spec=spec)


def arguments(question: Question, manifest_path: Path) -> list[str]:
    if question.goal == "drain":
        return [node.name for node in question.drained]
    if question.goal == "compact":
        return [] if question.max_moves is None else ["--max-moves", str(question.max_moves)]
    app = question.wanted
    memory = ["--memory", f"{app.gib}Gi"] if app.gib else []
    return {
        "flags": ["--gpus", str(app.gpus), *memory, "--replicas", str(question.replicas)],
        "manifest": ["-f", str(manifest_path)],
        "pod": ["ml/new-0"],
        "job": ["ml/job/wanted"],
    }[question.form]
