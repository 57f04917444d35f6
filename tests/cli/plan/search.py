"""Tries every order of every move."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from model import Cluster, Layout, Node, Pod, Question, added, fits, removed
from rules import Rules, leavers

MOST_STATES = 4000


class TooLarge(Exception):
    pass


@dataclass
class Way:
    layout: Layout
    moves: dict[Pod, Node]


def mixes_schemes(rules: Rules, pod: Pod, target: Node) -> bool:
    """KAI's nodes count as `whole` until they have a share. A first share beside new whole cards is `unchecked`."""
    wanted, apps = rules.question.wanted, [other.app for other, _ in rules.cluster.layout[target]]
    is_first_share = 0 < pod.app.gib < target.card_gib and not any(0 < app.gib < target.card_gib for app in apps)
    return target.scheme == "kai" and is_first_share and wanted is not None and wanted.gib == target.card_gib


def is_race(rules: Rules, layout: Layout, target: Node) -> bool:
    """Whether a waiting pod fits while the replacement has no node."""
    nodes = [node for node in layout if node not in rules.question.drained]
    return any(fits(layout, target, pod.app) for pod in rules.cluster.waiting) or any(
        fits(layout, node, pod.app) for pod in rules.rivals for node in nodes)


def next_ways(rules: Rules, way: Way, pods: list[Pod], is_wary: bool) -> Iterator[Way]:
    for pod in pods:
        if rules.guard(pod, way.moves):
            continue
        layout = removed(way.layout, rules.home[pod], pod)
        for target in layout:
            if rules.obstacle(layout, pod, target):
                continue
            if is_wary and (is_race(rules, layout, target) or mixes_schemes(rules, pod, target)):
                continue
            if (after := added(layout, target, pod)) != way.layout:
                yield Way(after, way.moves | {pod: target})


def all_ways(rules: Rules, may_move: Callable[[Pod], bool] = lambda pod: True, is_wary: bool = True) -> Iterator[Way]:
    """One way to each state, the shortest first. A wary search takes no move that is in doubt."""
    pods = sorted(filter(may_move, rules.home), key=lambda pod: pod.name)
    ways, seen = [Way(rules.cluster.layout, {})], set()
    for way in ways:
        yield way
        if len(way.moves) == rules.question.max_moves:
            continue
        for each in next_ways(rules, way, pods, is_wary):
            if (state := (*each.layout.values(), frozenset(each.moves))) not in seen:
                seen.add(state)
                ways.append(each)
        if len(ways) > MOST_STATES:
            raise TooLarge


def can_take_turns(cluster: Cluster, order: tuple[Node, ...], is_wary: bool) -> bool:
    """Whether each node can be drained in its turn, with fresh budgets, and with no move of another node's pod."""
    if not order:
        return True
    rules = Rules(cluster, Question("drain", order[:1]))
    return any(
        can_take_turns(replace(cluster, layout=way.layout, evicted=(*cluster.evicted, *way.moves)), order[1:], is_wary)
        for way in all_ways(rules, rules.leavers.__contains__, is_wary) if not leavers(way.layout, order[:1])
    )
