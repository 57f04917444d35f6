"""Nodes and workloads whose GPUs are whole cards of a device plugin, or devices of DRA."""

from api import KINDS, make

KINDS |= {
    "Deployment": ("apps/v1", "deployments"),
    "StatefulSet": ("apps/v1", "statefulsets"),
    "Job": ("batch/v1", "jobs"),
}
DRIVER = "gpu.nvidia.com"
WHOLE = "nvidia.com/gpu"
MOST_GPUS = 6  # of a node


class Objects:
    def __init__(self, scheme: str, namespace: str) -> None:
        self.is_dra, self.namespace = scheme == "dra", namespace

    def basics(self) -> list[dict]:
        items = [make("Namespace", self.namespace)]
        if self.is_dra:
            selectors = [{"cel": {"expression": f"device.driver == '{DRIVER}'"}}]
            items.append(make("DeviceClass", DRIVER, spec={"selectors": selectors}))
            for count in range(1, MOST_GPUS + 1):
                requests = [{"name": "gpus", "exactly": {"deviceClassName": DRIVER, "count": count}}]
                spec = {"spec": {"devices": {"requests": requests}}}
                items.append(make("ResourceClaimTemplate", f"gpus-{count}", self.namespace, spec=spec))
        return items

    def node(self, name: str, gpus: int) -> list[dict]:
        room = {"cpu": "16", "memory": "64Gi", "pods": "30"} | ({WHOLE: str(gpus)} if gpus and not self.is_dra else {})
        status = {"capacity": room, "conditions": [{"type": "Ready", "status": "True"}]}
        items = [make("Node", name, metadata={"labels": {"kubernetes.io/hostname": name}}, status=status)]
        if gpus and self.is_dra:
            devices = [{"name": f"gpu-{index}", "attributes": {"type": {"string": "gpu"}},
                        "capacity": {"memory": {"value": "16Gi"}}} for index in range(gpus)]
            pool = {"name": name, "generation": 1, "resourceSliceCount": 1}
            spec = {"driver": DRIVER, "nodeName": name, "pool": pool, "devices": devices}
            items.append(make("ResourceSlice", name, spec=spec))
        return items

    def pod_spec(self, gpus: int) -> dict:
        resources: dict = {"limits": {"cpu": "1"}}
        spec = {"containers": [{"name": "main", "image": "app", "resources": resources}]}
        if gpus and self.is_dra:
            resources["claims"] = [{"name": "gpus"}]
            spec["resourceClaims"] = [{"name": "gpus", "resourceClaimTemplateName": f"gpus-{gpus}"}]
        elif gpus:
            resources["limits"][WHOLE] = str(gpus)
        return spec

    def workload(self, kind: str, name: str, gpus: int, replicas: int) -> dict:
        labels = {"app": name}
        template = {"metadata": {"labels": labels}, "spec": self.pod_spec(gpus)}
        if kind == "Pod":
            return make(kind, name, self.namespace, **template)
        if kind == "Job":
            template["spec"]["restartPolicy"] = "Never"
            spec = {"completions": 100}
        else:
            spec = {"selector": {"matchLabels": labels}}
        return make(kind, name, self.namespace, spec=spec | size(kind, replicas) | {"template": template})

    def budget(self, name: str, unavailable: int) -> dict:
        spec = {"selector": {"matchLabels": {"app": name}}, "maxUnavailable": unavailable}
        return make("PodDisruptionBudget", name, self.namespace, spec=spec)


def size(kind: str, replicas: int) -> dict:
    return {"parallelism" if kind == "Job" else "replicas": replicas}
