"""A seed's live cluster. It stands in for the kubelets, the ReplicaSet controller and the garbage collector.

The real controllers for quotas, budgets, volumes and claims run beside it. Each method returns once
they have caught up.
"""

from api import KINDS, Server, make, name_of, path_of, wait_for
from workloads import Workload

RESIZE_REFUSED = {"type": "PodResizePending", "status": "True", "reason": "Infeasible"}


def is_leaving(pod: dict) -> bool:
    return "deletionTimestamp" in pod["metadata"]


def is_in_scope(pod: dict, quota: dict) -> bool:
    """Only to tell when the quota's controller has counted all pods."""
    affinities = pod["spec"].get("affinity", {}).values()
    terms = [term for affinity in affinities for terms in affinity.values() for term in terms if "topologyKey" in term]
    name = pod["spec"].get("priorityClassName")
    holds = {
        "BestEffort": pod["status"]["qosClass"] == "BestEffort",
        "NotBestEffort": pod["status"]["qosClass"] != "BestEffort",
        "Terminating": "activeDeadlineSeconds" in pod["spec"],
        "NotTerminating": "activeDeadlineSeconds" not in pod["spec"],
        "CrossNamespacePodAffinity": any("namespaces" in term or "namespaceSelector" in term for term in terms),
        "PriorityClass": bool(name),
    }
    return all(holds[scope] for scope in quota["spec"].get("scopes", [])) and all(
        holds[term["scopeName"]] if term["operator"] == "Exists"
        else (name in term["values"]) == (term["operator"] == "In")
        for term in quota["spec"].get("scopeSelector", {}).get("matchExpressions", [])
    )


class Cluster:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.kinds: set[str] = set()
        self.pod_count = 0
        self.workload_of: dict[str, Workload] = {}  # by the name of a pod
        self.owners: dict[str, dict] = {}  # by the name of a workload

    def add(self, items: list[dict]) -> None:
        for item in items:
            self.kinds.add(item["kind"])
            self.server.create(item, tolerated=409)

    def items(self, kind: str) -> list[dict]:
        """Spares the request where the cluster can have none."""
        return self.server.items(kind) if kind in self.kinds else []

    def pods(self) -> list[dict]:
        return self.server.items("Pod")

    def lagging(self) -> str | None:
        """What a controller has yet to bring up to date."""
        pods = self.pods()
        for quota in self.items("ResourceQuota"):
            counted = [pod for pod in pods if pod["metadata"]["namespace"] == quota["metadata"]["namespace"]]
            if quota["status"].get("used", {}).get("pods") != str(sum(is_in_scope(pod, quota) for pod in counted)):
                return path_of(quota)
        for budget in self.items("PodDisruptionBudget"):
            status = budget["status"]
            healthy = [
                pod for pod in pods
                if pod["metadata"]["namespace"] == budget["metadata"]["namespace"]
                and budget["spec"]["selector"]["matchLabels"].items() <= pod["metadata"]["labels"].items()
                and pod["status"]["phase"] == "Running" and not is_leaving(pod)
            ]
            if "observedGeneration" not in status or status["currentHealthy"] != len(healthy):
                return path_of(budget)
        for claim in self.items("PersistentVolumeClaim"):
            if "volumeName" in claim["spec"] and claim["status"]["phase"] != "Bound":
                return path_of(claim)
        for volume in self.items("PersistentVolume"):
            if volume["status"]["phase"] == "Pending":
                return path_of(volume)
        return self.lagging_claim(pods)

    def lagging_claim(self, pods: list[dict]) -> str | None:
        uids = {pod["metadata"]["uid"] for pod in pods}
        if "DeviceClass" in self.kinds:
            for claim in self.server.items("ResourceClaim"):
                if is_leaving(claim) or any(user["uid"] not in uids for user in claim["status"].get("reservedFor", [])):
                    return path_of(claim)
        for pod in pods:
            templates = [claim for claim in pod["spec"].get("resourceClaims", []) if "resourceClaimName" not in claim]
            if len(templates) != len(pod["status"].get("resourceClaimStatuses", [])):
                return path_of(pod)
            for volume in pod["spec"].get("volumes", []) if "nodeName" not in pod["spec"] else []:
                claim = make("PersistentVolumeClaim", f"{name_of(pod)}-{volume['name']}", pod["metadata"]["namespace"])
                if "ephemeral" in volume and self.server.call("GET", path_of(claim), tolerated=404)["kind"] == "Status":
                    return path_of(claim)
        return None

    def settle(self) -> None:
        try:
            wait_for("the controllers", lambda: not self.lagging())
        except TimeoutError as error:
            raise TimeoutError(f"{error}: {self.lagging()}") from None

    def launch(self, workload: Workload) -> dict:
        """One more pod of it. Raises Refused if the API server does not admit that."""
        self.add(workload.companions)
        metadata = workload.pod_metadata()
        if workload.has_controller:
            if workload.name not in self.owners:
                self.owners[workload.name] = self.server.create(workload.replica_set())
            owner = self.owners[workload.name]
            metadata["ownerReferences"] = [{
                "apiVersion": "apps/v1", "kind": "ReplicaSet", "name": name_of(owner),
                "uid": owner["metadata"]["uid"], "controller": True,
            }]
        self.pod_count += 1
        name = f"pod-{self.pod_count:03}-{workload.name}"
        pod = self.server.create(make("Pod", name, workload.namespace, metadata, spec=workload.spec))
        self.workload_of[name] = workload
        self.settle()
        return pod

    def run(self, pod: dict) -> None:
        ready = {"type": "Ready", "status": "True"}
        self.server.set_status(pod, {"phase": "Running", "conditions": [*pod["status"]["conditions"], ready]})

    def report_resize(self, pod: dict, cpu: str, is_infeasible: bool) -> None:
        """As a kubelet does while the container has other resources than the spec's."""
        requests = pod["spec"]["containers"][0]["resources"].get("requests", {}) | {"cpu": cpu}
        container = {"name": "main", "image": "none", "imageID": "", "ready": True, "restartCount": 0,
                     "state": {"running": {}}, "allocatedResources": requests, "resources": {"requests": requests}}
        conditions = self.server.get(pod)["status"]["conditions"] + [RESIZE_REFUSED] * is_infeasible
        self.server.set_status(pod, {"containerStatuses": [container], "conditions": conditions})

    def cordon(self, node: str, is_on: bool) -> None:
        self.server.call("PATCH", path_of(make("Node", node)), {"spec": {"unschedulable": is_on}})

    def terminate(self, pod: dict) -> None:
        self.server.call("DELETE", path_of(pod))

    def evict(self, pod: dict) -> None:
        """Raises Refused if a budget forbids it."""
        names = {key: pod["metadata"][key] for key in ("name", "namespace")}
        eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": names}
        self.server.call("POST", f"{path_of(pod)}/eviction", eviction)

    def remove(self, pods: list[dict]) -> None:
        """Ends them at once, with what they own."""
        uids = {pod["metadata"]["uid"] for pod in pods}
        for pod in pods:
            self.server.delete(pod)
        for kind, field in (("ResourceClaim", "resourceClaims"), ("PersistentVolumeClaim", "volumes")):
            for item in self.server.items(kind) if any(field in pod["spec"] for pod in pods) else []:
                if any(owner["uid"] in uids for owner in item["metadata"].get("ownerReferences", [])):
                    self.server.delete(item)
        self.settle()

    def clear(self) -> None:
        """Namespaces stay, as no controller is there to empty them."""
        for kind in KINDS:
            for item in self.server.items(kind) if kind != "Namespace" else []:
                if not name_of(item).startswith("system-"):
                    self.server.delete(item)
        wait_for("the claims to go", lambda: not self.server.items("ResourceClaim"))
