"""Carries out the advice on making room."""

from api import Refused, key_of
from cluster import is_leaving
from stage import Stage
from workloads import OPT_OUT


class WrongAdvice(Exception):
    pass


def harm_of(victim: dict, pod: dict) -> str | None:
    owners = victim["metadata"].get("ownerReferences")
    harms = {
        "has a higher priority": victim["spec"]["priority"] > pod["spec"]["priority"],
        "has no controller": not owners,
        "is of the same job": owners == pod["metadata"].get("ownerReferences"),
        "has opted out": OPT_OUT.items() <= victim["metadata"].get("annotations", {}).items(),
    }
    return next((harm for harm, holds in harms.items() if holds), None)


def is_tied(one: dict, other: dict) -> bool:
    """The API does not tell which of these the scheduler takes first."""
    fields = (("spec", "priority"), ("metadata", "creationTimestamp"))
    return all(one[part][key] == other[part][key] for part, key in fields)


def evict(stage: Stage, victim: dict, pod: dict) -> None:
    if harm := harm_of(victim, pod):
        raise WrongAdvice(f"{key_of(victim)} {harm}")
    try:
        stage.cluster.evict(victim)
    except Refused as refusal:
        raise WrongAdvice(str(refusal)) from None


def replace(stage: Stage, entry: dict, targets: list[str]) -> str | None:
    """Creates the replacement. Returns why it gets no node, if so; it is then taken back."""
    replacement = stage.launch(stage.cluster.workload_of[entry["name"]])
    if isinstance(replacement, Refused):
        return str(replacement)
    if (outcome := stage.attempt(replacement, targets)).feasible:
        return None
    stage.cluster.remove([replacement])
    return outcome.message


def carry_out(stage: Stage, answer: dict, pod: dict) -> int:
    """Returns how many pods moved.

    A controller makes a replacement at once, while the old pod still terminates. If that can go to the
    very node that is being cleared, it does. One that finds no node then has another try at the end.
    """
    leaving, node = answer["makeRoom"], answer["makeRoom"][0]["node"]
    pods = {key_of(other): other for other in stage.cluster.pods()}
    victims = [pods[f"{entry['namespace']}/{entry['name']}"] for entry in leaving]
    evicted = [(entry, victim) for entry, victim in zip(leaving, victims) if not is_leaving(victim)]
    if answer["makeRoomNeedsCordon"]:
        stage.cluster.cordon(node, True)
    for _, victim in evicted:
        evict(stage, victim, pod)
    unplaced = [entry for entry, _ in evicted if replace(stage, entry, [node, entry["newNode"]])]
    stage.cluster.remove(victims)
    if answer["makeRoomNeedsCordon"]:
        stage.cluster.cordon(node, False)

    if "nodeName" not in stage.server.get(pod)["spec"] and not (outcome := stage.attempt(pod, [node])).feasible:
        if any(is_tied(pod, other) for other in stage.scheduler.others):
            return 0
        raise WrongAdvice(f"the pod still waits: {outcome.message}")
    for entry in unplaced:
        if entry["fitsElsewhere"] and (failure := replace(stage, entry, [entry["newNode"]])):
            raise WrongAdvice(f"{entry['name']} was to move to {entry['newNode']}, and waits: {failure}")
    return sum(bool(entry["fitsElsewhere"]) for entry, _ in evicted)
