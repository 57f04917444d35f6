"""A seed's random cluster, and the workloads that come to it."""

import copy
from collections import defaultdict
from dataclasses import dataclass, field, replace

import neighbours
import nodes
import policies
import volumes
from api import make
from devices import Devices, device_classes
from dice import LARGE, PLAIN, USUAL, Dice

OPT_OUT = {"cluster-autoscaler.kubernetes.io/safe-to-evict": "false"}


@dataclass
class Workload:
    name: str
    namespace: str
    labels: dict
    spec: dict
    has_controller: bool
    annotations: dict = field(default_factory=dict)
    prerequisites: list[dict] = field(default_factory=list)  # in the cluster before it
    companions: list[dict] = field(default_factory=list)  # in its manifest

    def pod_metadata(self) -> dict:
        """Each Deployment has a hash of its own."""
        revision = {"pod-template-hash": f"hash-{self.name}"} if self.has_controller else {}
        return {"labels": self.labels | revision, "annotations": self.annotations}

    def controller_spec(self, metadata: dict) -> dict:
        return {"selector": {"matchLabels": {"app": self.name}}, "template": {"metadata": metadata, "spec": self.spec}}

    def replica_set(self) -> dict:
        return make("ReplicaSet", self.name, self.namespace, spec=self.controller_spec(self.pod_metadata()))

    def manifest(self) -> dict:
        metadata = {"labels": self.labels, "annotations": self.annotations}
        main = make("Pod", self.name, self.namespace, metadata, spec=self.spec)
        if self.has_controller:
            main = make("ReplicaSet", self.name, self.namespace, spec=self.controller_spec(metadata))
            main["kind"] = "Deployment"
        return {"apiVersion": "v1", "kind": "List", "items": [*self.companions, main]}


class Generator:
    def __init__(self, dice: Dice, seed: int) -> None:
        self.dice = dice
        self.namespaces = [f"seed-{seed}-{letter}" for letter in "ab"]
        self.devices = Devices(dice)
        mixes = [["dra"], ["dra"], ["dra", "whole"]] if dice.uses("dra") else [["whole"], ["whole"], ["whole", "mig"]]
        mix = dice.choice(mixes)
        self.offered = [dice.choice(mix) for _ in range(dice.randint(3, 6))]
        self.count = 0
        self.volume_claims: dict[str, list[str]] = defaultdict(list)  # by namespace
        self.device_claims: dict[str, list[str]] = defaultdict(list)

    def cluster(self) -> list[dict]:
        dice = self.dice
        is_gke = dice.uses("extended", 0.5)
        kinds = {f"{kind}-{number}": kind for number, kind in enumerate(self.offered + ["cpu"] * dice.randint(0, 2))}
        machines = [nodes.node(dice, name, kind, is_gke) for name, kind in kinds.items()]
        items = [make("Namespace", name, metadata={"labels": {"tier": str(tier)}})
                 for tier, name in enumerate(self.namespaces)]
        items += policies.policies(dice, self.namespaces) + machines
        if dice.uses("volumes"):
            items += volumes.storage(dice, machines)
        if "dra" in self.offered:
            items += device_classes()
            items += [item for name, kind in kinds.items() if kind == "dra" for item in self.devices.of_node(name)]
        return items

    def witness(self) -> dict:
        """A pod that stays, and by its toleration shows that ExtendedResourceToleration runs."""
        main = {"name": "main", "image": "none", "resources": {"limits": {nodes.WHOLE: "1"}}}
        spec = {"containers": [main], "priorityClassName": "system-cluster-critical"}
        return make("Pod", "witness", "kube-system", {"labels": {"app": "witness"}}, spec=spec)

    def resources(self) -> dict:
        dice = self.dice
        amounts = {"cpu": dice.one("100m", "500m", "1", "2500m"), "memory": dice.one("1Gi", "4Gi", "20Gi")}
        burstable = {"limits": amounts, "requests": {"cpu": "100m"}}
        return dice.one({"limits": amounts}, {"requests": amounts}, burstable, {})

    def ask_for_slots(self, workload: Workload, kind: str, sort: str) -> None:
        dice, resources = self.dice, workload.spec["containers"][0]["resources"]
        for resource in dice.sample(nodes.MIG, dice.randint(1, 2)) if kind == "mig" else [nodes.WHOLE]:
            asked: dict = {"limits": str(dice.choice({PLAIN: [1], USUAL: [1, 1, 1, 2], LARGE: [2, 3, 3, 4, 4]}[sort]))}
            if sort == USUAL and dice.uses("extended", 0.08):
                asked = dice.one({"requests": "1"}, {"limits": "500m"}, {"requests": "1", "limits": "2"})
            for side, amount in asked.items():
                resources[side] = resources.get(side, {}) | {resource: amount}

    def ask_for_devices(self, workload: Workload, sort: str) -> None:
        dice, known = self.dice, self.device_claims[workload.namespace]
        is_shared = sort == USUAL and dice.uses("shared-claims", 0.3)
        claims = []
        for number, spec in enumerate(self.devices.claim_specs(sort)):
            name = f"{workload.name}-{number}"
            if is_shared and number == 0 and known and dice.chance(0.4):
                claims.append({"name": name, "resourceClaimName": dice.choice(known)})
            elif is_shared and number == 0:
                workload.prerequisites.append(make("ResourceClaim", name, workload.namespace, spec=spec))
                claims.append({"name": name, "resourceClaimName": name})
                known.append(name)
            else:
                template = make("ResourceClaimTemplate", name, workload.namespace, spec={"spec": spec})
                dice.one(workload.prerequisites, workload.companions).append(template)
                claims.append({"name": name, "resourceClaimTemplateName": name})
        workload.spec["resourceClaims"] = claims
        workload.spec["containers"][0]["resources"]["claims"] = [{"name": claim["name"]} for claim in claims]

    def add_rules(self, workload: Workload, sort: str) -> None:
        dice, spec = self.dice, workload.spec
        share = 1 if sort == USUAL else 0.4
        spec |= dice.some(0.5, tolerations=[nodes.toleration(dice)])
        spec["affinity"] = dice.some(0.2 * share, nodeAffinity=nodes.node_affinity(dice))
        spec["affinity"] |= neighbours.affinities(dice, workload.name, self.namespaces, 0.3 * share)
        if dice.uses("spread", 0.45 * share):
            spec["topologySpreadConstraints"] = neighbours.spread(dice, workload.name)
        if dice.chance(0.15):
            first = {"name": "first", "image": "none", "resources": {"requests": {"cpu": dice.one("1", "3")}}}
            spec["initContainers"] = [first | dice.some(0.5, restartPolicy="Always")]
        if dice.uses("ports", 0.35 * share):
            dice.choice(spec["containers"] + spec.get("initContainers", []))["ports"] = [neighbours.port(dice)]
        for number in range(dice.one(1, 1, 2) if dice.uses("volumes", 0.45 * share) else 0):
            known = self.volume_claims[workload.namespace]
            volume, items = volumes.volume(dice, f"{workload.name}-{number}", workload.namespace, known)
            spec["volumes"] = [*spec.get("volumes", []), volume]
            workload.prerequisites += items
        if dice.uses("runtime", 0.3 * share):
            spec["runtimeClassName"] = "absent" if dice.chance(0.08) else policies.RUNTIME
        if dice.uses("priority", 0.7):
            names = ["low", "low", "low", "usual"] if sort == PLAIN else [*policies.PRIORITIES, "high"]
            spec["priorityClassName"] = "absent" if dice.chance(0.03) else dice.choice(names)
        if not workload.has_controller:
            spec |= dice.some(0.5, activeDeadlineSeconds=86400)

    def workload(self, sort: str = USUAL, has_gpu: bool = True) -> Workload:
        dice = self.dice
        self.count += 1
        name = f"app{self.count}"
        # A pod that is deleted stays until it is removed, and counts against its quota all that time.
        spec = {"containers": [{"name": "main", "image": "none", "resources": self.resources()}],
                "terminationGracePeriodSeconds": 3600}
        workload = Workload(name, dice.choice(self.namespaces), neighbours.labels(dice, name), spec, dice.chance(0.85))
        workload.annotations = OPT_OUT if dice.chance(0.08) else {}
        self.add_rules(workload, sort)
        if has_gpu and (kind := dice.choice(self.offered)) == "dra":
            self.ask_for_devices(workload, sort)
        elif has_gpu:
            self.ask_for_slots(workload, kind, sort)
        return workload

    def rival(self, workload: Workload) -> Workload:
        """Another workload that wants the same."""
        self.count += 1
        name, spec = f"app{self.count}", copy.deepcopy(workload.spec)
        if self.dice.uses("priority", 0.6):
            spec["priorityClassName"] = self.dice.choice(list(policies.PRIORITIES))
        return replace(workload, name=name, labels=workload.labels | {"app": name}, spec=spec)
