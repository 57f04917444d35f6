"""What a pod says about other pods: affinity, spread and host ports."""

from dice import Dice
from nodes import HOST, REQUIRED, ZONE

ROLES = ["cache", "serve", "train"]
TRACKS = ["stable", "canary"]


def labels(dice: Dice, app: str) -> dict:
    return {"app": app, "role": dice.choice(ROLES)} | dice.some(0.7, track=dice.choice(TRACKS))


def selection(dice: Dice, app: str) -> dict:
    """The part that a term and a spread constraint have in common."""
    selector = dice.one(
        {"matchLabels": {"app": app}},
        {"matchLabels": {"app": app}},
        {"matchLabels": {"role": dice.choice(ROLES)}},
        {"matchExpressions": [{"key": "role", "operator": dice.one("In", "NotIn"), "values": dice.sample(ROLES, 2)}]},
        {"matchExpressions": [{"key": "role", "operator": "Exists"}]},
    )
    keys = dice.some(0.25, matchLabelKeys=[dice.one("track", "pod-template-hash")])
    return {"labelSelector": selector, "topologyKey": dice.one(HOST, HOST, ZONE, ZONE, "rack"), **keys}


def term(dice: Dice, app: str, namespaces: list[str]) -> dict:
    chosen = selection(dice, app)
    if "matchLabelKeys" not in chosen:
        chosen |= dice.some(0.1, mismatchLabelKeys=["track"])
    selector = dice.one({}, {"matchLabels": {"tier": dice.one("0", "1")}})
    return chosen | dice.some(0.2, namespaces=[dice.choice(namespaces)], namespaceSelector=selector)


def affinities(dice: Dice, app: str, namespaces: list[str], probability: float) -> dict:
    return {
        kind: {REQUIRED: [term(dice, app, namespaces) for _ in range(dice.one(1, 1, 1, 2))]}
        for kind in ("podAffinity", "podAntiAffinity") if dice.uses("affinity", probability)
    }


def spread(dice: Dice, app: str) -> list[dict]:
    constraints = {}
    for _ in range(dice.one(1, 1, 2)):
        constraint = selection(dice, app) | {"maxSkew": dice.one(1, 1, 2), "whenUnsatisfiable": "DoNotSchedule"}
        constraint |= dice.some(0.3, nodeAffinityPolicy="Ignore", nodeTaintsPolicy="Honor")
        preference = dice.some(0.1, whenUnsatisfiable="ScheduleAnyway")
        constraint |= preference or dice.some(0.25, minDomains=dice.randint(2, 5))
        constraints[constraint["topologyKey"]] = constraint
    return list(constraints.values())


def port(dice: Dice) -> dict:
    number = dice.one(8080, 8080, 9090)
    return {"containerPort": number, "hostPort": number} | dice.some(
        0.25, protocol="UDP", hostIP=dice.one("0.0.0.0", "127.0.0.2", "127.0.0.3"))
