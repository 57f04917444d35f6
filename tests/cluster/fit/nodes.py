"""Random nodes, and what a pod says about nodes."""

from api import make
from dice import Dice

WHOLE = "nvidia.com/gpu"
MIG = ["nvidia.com/mig-1g.5gb", "nvidia.com/mig-3g.20gb"]
HOST = "kubernetes.io/hostname"
ZONE = "topology.kubernetes.io/zone"
ZONES = ["a", "b", "c"]
TEAMS = ["vision", "speech"]
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"


def node(dice: Dice, name: str, kind: str, is_gke: bool) -> dict:
    room = {"cpu": dice.one("7500m", "16", "16", "64"), "memory": "128Gi", "pods": dice.one("6", "30", "30", "30")}
    for resource in {"whole": [WHOLE], "mig": [WHOLE, *MIG]}.get(kind, []):
        room[resource] = str(dice.one(2, 3, 4, 4, 4))
    allocatable = dict(room)
    if kind == "whole" and dice.chance(0.15):
        allocatable[WHOLE] = str(int(room[WHOLE]) - 1)
    labels = {HOST: name, "rack": str(dice.randint(1, 9))} | dice.some(0.9, **{ZONE: dice.choice(ZONES)})
    taints = []
    if dice.chance(0.2):
        effect = dice.one("NoSchedule", "NoExecute", "PreferNoSchedule")
        taints.append({"key": "team", "value": dice.choice(TEAMS), "effect": effect})
    if is_gke:
        labels["cloud.google.com/gke-nodepool"] = kind
    if is_gke and kind == "whole":
        labels["cloud.google.com/gke-accelerator"] = "nvidia-l4"
    if kind == "whole" and dice.uses("extended", 0.7):
        taints.append({"key": WHOLE, "value": "present", "effect": "NoSchedule"})
    status = {"capacity": room, "allocatable": allocatable, "conditions": [{"type": "Ready", "status": "True"}]}
    spec = {"unschedulable": dice.chance(0.06), "taints": taints}
    return make("Node", name, metadata={"labels": labels}, spec=spec, status=status)


def expression(dice: Dice) -> dict:
    return dice.one(
        {"key": ZONE, "operator": "In", "values": dice.sample(ZONES, 2)},
        {"key": ZONE, "operator": "NotIn", "values": [dice.choice(ZONES)]},
        {"key": "rack", "operator": dice.one("Gt", "Lt"), "values": [str(dice.randint(3, 7))]},
        {"key": "spot", "operator": "DoesNotExist"},
    )


def node_affinity(dice: Dice) -> dict:
    terms = [{"matchExpressions": [expression(dice) for _ in range(dice.one(1, 1, 2))]} for _ in range(dice.one(1, 2))]
    return {REQUIRED: {"nodeSelectorTerms": terms}}


def toleration(dice: Dice) -> dict:
    return dice.one(
        {"key": "node.kubernetes.io/unschedulable", "operator": "Exists"},
        {"key": "team", "operator": "Exists", "effect": "NoSchedule"},
        {"key": "team", "operator": "Exists"},
        {"key": "team", "value": dice.choice(TEAMS)},
    )
