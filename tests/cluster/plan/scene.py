"""A seed's cluster, filled by the real controllers and scheduler."""

import math
from pathlib import Path
from random import Random

from api import Server, list_path, name_of, path_of, wait_for
from kubelet import Kubelet
from objects import MOST_GPUS, Objects, size

# Owners come before what they would make again.
NAMESPACED = ("Deployment", "StatefulSet", "Job", "ReplicaSet", "PodDisruptionBudget", "Pod", "ResourceClaim")


def app_of(pod: dict) -> str:
    return pod["metadata"]["labels"]["app"]


def node_of(pod: dict) -> str | None:
    return pod["spec"].get("nodeName")


def is_leaving(pod: dict) -> bool:
    return "deletionTimestamp" in pod["metadata"]


def is_settled(pod: dict) -> bool:
    is_refused = any(each.get("reason") == "Unschedulable" for each in pod["status"].get("conditions", []))
    return pod["status"]["phase"] == "Running" or is_refused


class Scene:
    def __init__(self, server: Server, lab: Path, scheme: str, name: str, dice: Random) -> None:
        self.server, self.name, self.dice = server, name, dice
        self.objects = Objects(scheme, name)
        self.kubelet = Kubelet(lab, name)
        self.sizes = {f"{name}-{number}": dice.choice([4, MOST_GPUS, MOST_GPUS]) for number in range(3)}
        self.free = dict(self.sizes)
        self.gpus: dict[str, int] = {}  # that a pod of each workload asks for
        self.replicas: dict[str, int] = {}
        self.leaving: dict | None = None

    def pods(self) -> list[dict]:
        return self.server.items("Pod", self.name)

    def open(self) -> None:
        dice = self.dice
        self.kubelet.start()
        nodes = [item for name, gpus in self.sizes.items() for item in self.objects.node(name, gpus)]
        for item in self.objects.basics() + nodes + self.objects.node(f"{self.name}-cpu", 0):
            self.server.create(item)
        self.spread("StatefulSet", "db", dice.choice([1, 2]), 2)
        self.spread("Deployment", "api", 1, dice.randint(3, 4))
        self.spread("Deployment", "web", 0, 2)
        # The controller waits 10 s before it replaces a Job's pod, and longer for each further one.
        self.spread("Job", "train", 1, dice.randint(0, 1))
        if dice.random() < 0.6:
            self.spread("Pod", "leaving", 1, 1)
        self.admit_only(None)
        self.add_budget("api", dice.randint(2, self.replicas["api"]))
        self.add_budget("db", dice.randint(1, 2))
        for self.leaving in [pod for pod in self.pods() if app_of(pod) == "leaving"]:
            self.kubelet.end_after(self.leaving, math.inf)
            self.server.call("DELETE", path_of(self.leaving))
            self.free[node_of(self.leaving)] += 1
            del self.replicas["leaving"]

    def admit_only(self, wanted: str | None) -> None:
        for node in self.server.items("Node"):
            is_closed = wanted not in (None, name_of(node))
            if node["spec"].get("unschedulable", False) != is_closed:
                self.server.call("PATCH", path_of(node), {"spec": {"unschedulable": is_closed}})

    def spread(self, kind: str, name: str, gpus: int, replicas: int) -> None:
        """Pod by pod with one node open, so that the seed chooses the nodes, and not the scheduler."""
        for count in range(1, replicas + 1):
            # An empty node would leave little to plan, so those come first.
            roomy = [node for node, free in self.free.items() if free >= gpus]
            node = self.dice.choice([node for node in roomy if self.free[node] == self.sizes[node]] or roomy)
            self.free[node] -= gpus
            self.admit_only(node)
            self.scale(kind, name, gpus, count)
            wait_for(f"{name} to start", lambda: all(node_of(pod) for pod in self.settled()))

    def scale(self, kind: str, name: str, gpus: int, replicas: int) -> None:
        item = self.objects.workload(kind, name, gpus, replicas)
        if name in self.replicas:
            self.server.call("PATCH", path_of(item), {"spec": size(kind, replicas)})
        else:
            self.server.create(item)
        self.gpus[name], self.replicas[name] = gpus, replicas

    def add_budget(self, name: str, unavailable: int) -> None:
        budget = self.server.create(self.objects.budget(name, unavailable))
        wait_for("a budget", lambda: self.server.get(budget)["status"]["disruptionsAllowed"] == unavailable)

    def settled(self) -> list[dict]:
        """The pods that stay, once each workload has them all and the scheduler has answered for each."""
        def look() -> list[dict] | None:
            pods = [pod for pod in self.pods() if not is_leaving(pod)]
            return pods if len(pods) == sum(self.replicas.values()) and all(map(is_settled, pods)) else None
        return wait_for("the pods to settle", look)

    def close(self) -> None:
        self.kubelet.stop()
        for kind in NAMESPACED:
            self.server.call("DELETE", list_path(kind, self.name) + "?gracePeriodSeconds=0")
        for kind in ("ResourceSlice", "DeviceClass", "Node"):
            self.server.call("DELETE", list_path(kind))

        def is_empty() -> bool:
            return not self.server.call("DELETE", list_path("Pod", self.name) + "?gracePeriodSeconds=0")["items"]
        wait_for("the pods to go", is_empty)
