"""Random objects by which the API server changes or refuses a pod, or its eviction."""

from api import make
from dice import Dice
from neighbours import ROLES
from nodes import WHOLE, ZONE, ZONES

PRIORITIES = {"low": -10, "usual": 100, "high": 1000, "patient": 1000}
RUNTIME = "sandbox"


def priority_classes(dice: Dice) -> list[dict]:
    default = dice.one(None, None, "usual")
    return [
        make("PriorityClass", name, value=value, globalDefault=name == default,
             preemptionPolicy="Never" if name == "patient" else "PreemptLowerPriority")
        for name, value in PRIORITIES.items()
    ]


def runtime_class(dice: Dice) -> dict:
    overhead = {"podFixed": {"cpu": dice.one("250m", "2"), "memory": dice.one("1Gi", "30Gi")}}
    tolerations = [{"key": "team", "operator": "Exists"}]
    scheduling = dice.some(0.4, nodeSelector={ZONE: dice.choice(ZONES)}, tolerations=tolerations)
    return make("RuntimeClass", RUNTIME, handler=RUNTIME, scheduling=scheduling, **dice.some(0.8, overhead=overhead))


def limit_range(dice: Dice, namespace: str) -> dict:
    container = dice.one(
        {"defaultRequest": {"cpu": dice.one("1", "5")}},
        {"default": {"cpu": dice.one("2", "4"), "memory": "40Gi"}},
        {"max": {"cpu": "4"}, "min": {"cpu": "200m"}},
        {"max": {WHOLE: "2"}, "default": {WHOLE: "0"}},
        {"maxLimitRequestRatio": {"cpu": "2"}, "default": {"cpu": "3"}, "defaultRequest": {"cpu": "2"}},
    )
    limits = [{"type": "Container", **container}]
    if dice.chance(0.2):
        limits = [{"type": "Container", "default": {"memory": "8Gi"}}, {"type": "Pod", "max": {"memory": "24Gi"}}]
    return make("LimitRange", "limits", namespace, spec={"limits": limits})


def quota(dice: Dice, name: str, namespace: str) -> dict:
    """Each one counts pods, by which Cluster tells that its status is up to date."""
    hard = {"pods": dice.one("8", "100", "100")} | dice.some(0.7, **{f"requests.{WHOLE}": str(dice.randint(3, 9))})
    hard |= dice.some(0.15, **{"requests.cpu": "20", "limits.memory": "150Gi"})
    by_class = {"scopeName": "PriorityClass", "operator": dice.one("In", "NotIn"),
                "values": dice.sample(list(PRIORITIES), 2)}
    scope = dice.one(
        {},
        {"scopes": [dice.one("NotBestEffort", "Terminating", "NotTerminating")]},
        {"scopes": [dice.one("BestEffort", "CrossNamespacePodAffinity")], "hard": {"pods": str(dice.randint(1, 4))}},
        {"scopeSelector": {"matchExpressions": [by_class]}},
        {"scopeSelector": {"matchExpressions": [{"scopeName": "PriorityClass", "operator": "Exists"}]}},
    )
    return make("ResourceQuota", name, namespace, spec={"hard": hard} | scope)


def budget(dice: Dice, namespace: str) -> dict:
    spec = {"selector": {"matchLabels": {"role": dice.choice(ROLES)}}, "minAvailable": dice.one(1, 2, 50)}
    return make("PodDisruptionBudget", "budget", namespace, spec=spec)


def policies(dice: Dice, namespaces: list[str]) -> list[dict]:
    items = priority_classes(dice) if dice.uses("priority") else []
    if dice.uses("runtime"):
        items.append(runtime_class(dice))
    for namespace in namespaces:
        if dice.uses("limits", 0.6):
            items.append(limit_range(dice, namespace))
        items += [quota(dice, name, namespace) for name in ("team", "extra") if dice.uses("quota", 0.5)]
        if dice.chance(0.3):
            items.append(budget(dice, namespace))
    return items
