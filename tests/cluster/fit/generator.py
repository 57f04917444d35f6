"""Random nodes and pods with whole, MIG and DRA GPUs. A seed's pods select only that seed's nodes.

They keep clear of two faults of kube-scheduler 1.34, which later releases have mended. It checks a
capacity against the wrong device of a slice, so a cluster with shareable cards has one to a node.
And it leaks the counters of a tainted device, so a partitionable card is never tainted.
"""

from random import Random

DRIVER = "gpu.nvidia.com"
ATTRIBUTES = f"device.attributes['{DRIVER}']"
READY = {"type": "Ready", "status": "True"}
DRA_VERSION = "resource.k8s.io/v1"
WHOLE = "nvidia.com/gpu"
MIG = ["nvidia.com/mig-1g.5gb", "nvidia.com/mig-3g.20gb"]
ZONES = ["a", "b", "c"]
MODELS = ["NVIDIA L4", "NVIDIA A100"]
TEAMS = ["vision", "speech"]


def cel(expression: str) -> dict:
    return {"cel": {"expression": expression}}


def device_classes() -> list[dict]:
    return [
        {
            "apiVersion": DRA_VERSION,
            "kind": "DeviceClass",
            "metadata": {"name": f"{kind}.nvidia.com"},
            "spec": {"selectors": [cel(f"device.driver == '{DRIVER}' && {ATTRIBUTES}.type == '{kind}'")]},
        }
        for kind in ("gpu", "mig")
    ]


def device(name: str, gib: int, **attributes: str) -> dict:
    return {
        "name": name,
        "attributes": {key: {"string": value} for key, value in attributes.items()},
        "capacity": {"memory": {"value": f"{gib}Gi"}},
    }


def quarters(first: int, count: int) -> dict:
    """The counters of so many quarters of a card of 40 GiB."""
    return {"memory": {"value": f"{10 * count}Gi"}, **{f"q{i}": {"value": "1"} for i in range(first, first + count)}}


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.namespace = f"seed-{seed}"
        self.offered: list[str] = []
        self.has_shares = self.chance(0.35)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def card(self, index: int, uuid: str) -> tuple[list[dict], list[dict]]:
        """Its devices and its counter sets."""
        name, model = f"gpu-{index}", self.random.choice(MODELS)
        form = "shareable" if self.has_shares else self.random.choice(["plain", "partitionable"])
        whole = device(name, 24 if form == "plain" else 40, type="gpu", uuid=uuid, productName=model)
        if form != "partitionable" and self.chance(0.2):
            whole["taints"] = [{"key": "example.com/faulty", "value": "fan", "effect": "NoSchedule"}]
        if form == "shareable":
            whole["allowMultipleAllocations"] = True
            whole["capacity"]["memory"]["requestPolicy"] = self.random.choice([
                {"default": "8Gi", "validRange": {"min": "8Gi", "step": "4Gi", "max": "24Gi"}},
                {"default": "10Gi", "validValues": ["10Gi", "20Gi"]},
                None,
            ])
        if form != "partitionable":
            return [whole], []

        whole["consumesCounters"] = [{"counterSet": name, "counters": quarters(0, 4)}]
        devices = [whole]
        for first, count in [(0, 2), (2, 2), (0, 1), (3, 1)]:
            piece = device(f"{name}-mig-{first}-{count}", 10 * count, type="mig", parentUUID=uuid, productName=model)
            devices.append({**piece, "consumesCounters": [{"counterSet": name, "counters": quarters(first, count)}]})
        self.random.shuffle(devices)
        return devices, [{"name": name, "counters": quarters(0, 4)}]

    def slice(self, node: str) -> dict:
        count = 1 if self.has_shares else self.random.randint(1, 6)
        cards = [self.card(index, f"GPU-{node}-{index}") for index in range(count)]
        spec = {
            "driver": DRIVER,
            "nodeName": node,
            "pool": {"name": node, "generation": 1, "resourceSliceCount": 1},
            "devices": [item for devices, _ in cards for item in devices],
            "sharedCounters": [item for _, sets in cards for item in sets],
        }
        return {"apiVersion": DRA_VERSION, "kind": "ResourceSlice", "metadata": {"name": node}, "spec": spec}

    def node(self, name: str, kind: str) -> dict:
        pick = self.random
        room = {"cpu": pick.choice(["7500m", "16", "64"]), "memory": "128Gi", "pods": pick.choice(["6", "30", "30"])}
        for resource in {"whole": [WHOLE], "mig": [WHOLE, *MIG], "dra": []}[kind]:
            room[resource] = str(pick.randint(1, 8))
        allocatable = dict(room)
        if kind == "whole" and self.chance(0.2):
            allocatable[WHOLE] = str(int(room[WHOLE]) - 1)
        effect = pick.choice(["NoSchedule", "NoExecute", "PreferNoSchedule"])
        labels = {"seed": self.namespace, "name": name, "zone": pick.choice(ZONES), "rack": str(pick.randint(1, 9))}
        return {
            "kind": "Node",
            "metadata": {"name": name, "labels": labels},
            "spec": {
                "unschedulable": self.chance(0.1),
                "taints": [{"key": "team", "value": pick.choice(TEAMS), "effect": effect}] if self.chance(0.3) else [],
            },
            "status": {"capacity": room, "allocatable": allocatable, "conditions": [READY]},
        }

    def cluster(self) -> tuple[list[dict], list[dict]]:
        """Its nodes and its slices."""
        self.offered = [self.random.choice(["whole", "mig", "dra", "dra"]) for _ in range(self.random.randint(4, 7))]
        names = {f"{self.namespace}-{kind}-{number}": kind for number, kind in enumerate(self.offered)}
        slices = [self.slice(name) for name, kind in names.items() if kind == "dra"]
        return [self.node(name, kind) for name, kind in names.items()], slices

    def pod(self, name: str, spec: dict) -> dict:
        metadata = {"name": name, "namespace": self.namespace}
        return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}

    def canary(self, node: dict) -> dict:
        """A pod that asks for nothing, and goes to that node whatever its state."""
        return self.pod("canary", {
            "nodeSelector": {"name": node["metadata"]["name"]},
            "tolerations": [{"operator": "Exists"}],
            "containers": [{"name": "main", "image": "none"}],
        })

    def expression(self) -> dict:
        return self.random.choice([
            {"key": "zone", "operator": "In", "values": self.random.sample(ZONES, 2)},
            {"key": "zone", "operator": "NotIn", "values": [self.random.choice(ZONES)]},
            {"key": "rack", "operator": self.random.choice(["Gt", "Lt"]), "values": [str(self.random.randint(3, 7))]},
            {"key": "spot", "operator": "DoesNotExist"},
        ])

    def constraints(self) -> dict:
        spec: dict = {"nodeSelector": {"seed": self.namespace}}
        if self.chance(0.6):
            spec["tolerations"] = [self.random.choice([
                {"operator": "Exists"},
                {"key": "team", "operator": "Exists", "effect": "NoSchedule"},
                {"key": "team", "value": self.random.choice(TEAMS)},
            ])]
        if self.chance(0.4):
            terms = [
                {"matchExpressions": [self.expression() for _ in range(self.random.randint(1, 2))]}
                for _ in range(self.random.randint(1, 2))
            ]
            required = {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}
            spec["affinity"] = {"nodeAffinity": required}
        return spec

    def option(self) -> dict:
        pick = self.random
        option: dict = {"deviceClassName": DRIVER if self.has_shares or self.chance(0.5) else "mig.nvidia.com"}
        count = 1 if self.has_shares else pick.choice([1, 1, 2])
        option |= {"allocationMode": "All"} if self.chance(0.1) else {"count": count}
        if self.chance(0.4):
            option["selectors"] = [cel(pick.choice([
                f"{ATTRIBUTES}.productName {pick.choice(['==', '!='])} '{pick.choice(MODELS)}'",
                f"device.capacity['{DRIVER}'].memory.compareTo(quantity('{pick.choice([20, 30])}Gi')) >= 0",
                f"!device.capacity['{DRIVER}'].memory.isGreaterThan(quantity('24Gi')) || false",
            ]))]
        if self.has_shares and self.chance(0.7):
            option["capacity"] = {"requests": {"memory": f"{pick.choice([6, 10, 13, 22])}Gi"}}
        if self.chance(0.3):
            option["tolerations"] = [{"key": "example.com/faulty", "operator": "Exists"}]
        return option

    def request(self, name: str) -> dict:
        if self.chance(0.2):
            return {"name": name, "firstAvailable": [{"name": rank, **self.option()} for rank in ("best", "next")]}
        return {"name": name, "exactly": self.option()}

    def workload(self, name: str) -> tuple[dict, dict | None]:
        """A pod, and the template of its claim if it has one."""
        pick = self.random
        kind = pick.choice(self.offered)
        limits = {"cpu": pick.choice(["100m", "500m", "1", "2500m"]), "memory": pick.choice(["1Gi", "4Gi", "20Gi"])}
        main: dict = {"name": "main", "image": "none", "resources": {"limits": limits}}
        spec = {**self.constraints(), "containers": [main]}
        if self.chance(0.2):
            resources = {"requests": {"cpu": pick.choice(["1", "3"])}}
            first = {"name": "first", "image": "none", "resources": resources}
            spec["initContainers"] = [{**first, "restartPolicy": pick.choice(["Always", None])}]
        if kind != "dra":
            for resource in pick.sample(MIG, pick.randint(1, 2)) if kind == "mig" else [WHOLE]:
                limits[resource] = str(pick.choice([1, 1, 2, 3]))
            return self.pod(name, spec), None

        main["resources"]["claims"] = [{"name": "gpu"}]
        spec["resourceClaims"] = [{"name": "gpu", "resourceClaimTemplateName": name}]
        requests = [self.request(f"request-{number}") for number in range(pick.choice([1, 1, 1, 2]))]
        return self.pod(name, spec), {
            "apiVersion": DRA_VERSION,
            "kind": "ResourceClaimTemplate",
            "metadata": {"name": name, "namespace": self.namespace},
            "spec": {"spec": {"devices": {"requests": requests}}},
        }
