"""Finds the faults of a plan: first by making its moves, then by looking for a better one."""

import time
from collections.abc import Iterator
from itertools import permutations

from model import PREFERENCES, Pod, added, cards_for, empty_gpus, empty_nodes, removed, room_for
from objects import NOW
from rules import Rules, shrinks
from search import Way, all_ways, can_take_turns


class Fault(Exception):
    pass


def replay(rules: Rules, plan: dict) -> Way:
    way = Way(rules.cluster.layout, {})
    pods, nodes = ({each.name: each for each in group} for group in (rules.home, way.layout))
    for move in plan["moves"]:
        if move["name"] not in pods or move["to"] not in nodes:
            raise Fault(f"{move['name']} to {move['to']} is no move of a workload's pod to a node")
        pod, target = pods[move["name"]], nodes[move["to"]]
        layout = removed(way.layout, rules.home[pod], pod)
        if reason := rules.guard(pod, way.moves) or rules.obstacle(layout, pod, target):
            raise Fault(f"{pod.name} moves to {target.name}, but {reason}")
        cards = list(cards_for(target, layout[target], pod.app))
        # KAI's cards have no numbers.
        if target.scheme != "kai" and move["toGpus"] != (cards if target.scheme in PREFERENCES and cards else None):
            raise Fault(f"{pod.name} gets the cards {cards} of {target.name}, and not {move['toGpus']}")
        if move["from"] != rules.home[pod].name:
            raise Fault(f"{pod.name} is not on {move['from']}")
        if not 0 <= move["runningSeconds"] - pod.hours * 3600 <= time.time() - NOW + 1:
            raise Fault(f"{pod.name} has run for {pod.hours} hours")
        way = Way(added(layout, target, pod), way.moves | {pod: target})
    return way


def names(items: set) -> list[str]:
    return sorted(item.name for item in items)


def meant_pods(rules: Rules, plan: dict) -> list[Pod]:
    """Flags stand for a waiting pod that asks for the same GPUs, if a remark says so."""
    wanted, remarks = rules.question.wanted, " ".join(plan["remarks"])
    return [pod for pod in rules.rivals if rules.question.form == "flags" and pod.name in remarks
            and (pod.app.gpus, pod.app.gib) == (wanted.gpus, wanted.gib)]


def false_claims(rules: Rules, plan: dict, way: Way) -> Iterator[str]:
    question, before = rules.question, rules.cluster.layout
    if plan["feasible"] and not rules.is_reached(way.layout, meant_pods(rules, plan)):
        yield "the goal is not reached"
    if (plan["steps"] and not plan["feasible"]) or (plan["feasible"] and way.moves and not plan["steps"]):
        yield "only a feasible plan has steps, and one with moves needs them"
    if plan["feasible"] and plan["order"]:
        yield "a feasible plan has an order"
    if question.goal == "drain" and not plan["feasible"] and not plan["order"]:
        if unnamed := set(names(rules.leavers - set(way.moves))) - {entry["name"] for entry in plan["blocked"]}:
            yield f"{sorted(unnamed)} neither move nor are blocked"
    if question.goal == "room" and plan["feasible"] and way.moves:
        named = {node: load for node, load in way.layout.items() if node.name in plan["roomNodes"]}
        if room_for(named, question.wanted, question.replicas) < question.replicas:
            yield "the room is not on roomNodes"
    if not set(plan["emptiedNodes"]) <= set(names(empty_nodes(way.layout)) + names(set(question.drained))):
        yield "one of emptiedNodes still has a GPU pod"
    if question.goal == "drain" and plan["feasible"] and not set(names(question.drained)) <= set(plan["emptiedNodes"]):
        yield "emptiedNodes lacks a drained node"
    if question.goal == "compact":
        if not plan["feasible"] or (question.max_moves is not None and len(way.moves) > question.max_moves):
            yield "it is not feasible, or has too many moves"
        if plan["emptiedNodes"] != (emptied := names(empty_nodes(way.layout) - empty_nodes(before))):
            yield f"the emptied nodes are {emptied}"
        if plan["freedGpus"] != (freed := empty_gpus(way.layout) - empty_gpus(before)):
            yield f"it frees {freed} GPUs"


def false_order(rules: Rules, plan: dict) -> Iterator[str]:
    drained = {node.name: node for node in rules.question.drained}
    if plan["order"] and sorted(plan["order"]) != sorted(drained):
        yield "the order is not one of the drained nodes"
    elif not can_take_turns(rules.cluster, tuple(drained[name] for name in plan["order"]), is_wary=False):
        yield "the nodes cannot be emptied in that order"


def told(way: Way) -> str:
    return ", ".join(f"{pod.name} to {node.name}" for pod, node in way.moves.items()) or "no move"


def effort(way: Way) -> tuple[int, int]:
    return len(way.moves), sum(pod.hours for pod in way.moves)


def better_drains(rules: Rules, plan: dict, way: Way) -> Iterator[str]:
    if plan["feasible"] and set(way.moves) <= rules.leavers:
        return
    for other in all_ways(rules, lambda pod: pod in rules.leavers or not plan["feasible"]):
        if rules.is_reached(other.layout):
            yield f"this would do: {told(other)}"
    if not plan["feasible"] and not plan["order"]:
        for order in permutations(rules.question.drained):
            if can_take_turns(rules.cluster, order, is_wary=True):
                yield f"they can be emptied in the order {[node.name for node in order]}"


def better_rooms(rules: Rules, plan: dict, way: Way) -> Iterator[str]:
    def harms(each: Way) -> tuple:
        top = max((pod.app.priority for pod in each.moves), default=float("-inf"))
        return top, any(shrinks(pod, rules.home[pod], node) for pod, node in each.moves.items())

    for other in all_ways(rules):
        if not rules.is_reached(other.layout):
            continue
        # Neither of the two harms is promised to count before the other.
        is_as_gentle = all(theirs <= ours for theirs, ours in zip(harms(other), harms(way)))
        if not plan["feasible"] or (is_as_gentle and (harms(other), effort(other)) < (harms(way), effort(way))):
            yield f"this would do{' for less' if plan['feasible'] else ''}: {told(other)}"


def better_compactions(rules: Rules, plan: dict, way: Way) -> Iterator[str]:
    best = min(all_ways(rules), key=lambda each: (-empty_gpus(each.layout), effort(each)))
    if empty_gpus(best.layout) > empty_gpus(way.layout):
        yield f"this frees more: {told(best)}"
    elif empty_gpus(best.layout) == empty_gpus(way.layout) and effort(best) < effort(way):
        yield f"this frees as much for less: {told(best)}"


def faults(rules: Rules, plan: dict, is_small: bool) -> Iterator[str]:
    try:
        way = replay(rules, plan)
    except Fault as fault:
        yield str(fault)
        return
    yield from false_claims(rules, plan, way)
    if not is_small:
        return
    yield from false_order(rules, plan)
    # A plan that is cut short may be dearer than the best, but on a small cluster it may not miss them all.
    if not plan["cutShort"] or not plan["feasible"]:
        better = {"drain": better_drains, "room": better_rooms, "compact": better_compactions}[rules.question.goal]
        yield from better(rules, plan, way)
