"""A cluster, and where each scheme's scheduler puts a pod. It follows docs/placement.md, and not lib/."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

SLOTS_PER_CARD = {"whole": 1, "time-slicing": 2, "mps": 2, "mig": 2}
CONTAINERS_PER_CARD = 13  # a prime, so that HAMi's scores tie only for cards that are alike
# The order in which cards are tried, by a card's index, its pods and the part of its memory that they hold.
PREFERENCES = {
    "gpushare": lambda index, pods, used: (-used, index),
    "hami": lambda index, pods, used: (pods / CONTAINERS_PER_CARD + used, -index),
    "volcano-vgpu": lambda index, pods, used: -index,
    "volcano-gpu-share": lambda index, pods, used: index,
    "kai": lambda index, pods, used: (-used, index),
    "koordinator": lambda index, pods, used: (used, index),
    "dra": lambda index, pods, used: index,
}
SCHEMES = (*SLOTS_PER_CARD, *PREFERENCES)


@dataclass(eq=False)
class Node:
    name: str
    scheme: str
    cards: int
    card_gib: int
    cpus: int
    ram_gib: int
    zone: str
    is_tainted: bool
    is_cordoned: bool


@dataclass(eq=False)
class App:
    """A workload, whose pods are all alike."""
    name: str
    sort: str = "deployment"
    gpus: int = 0  # cards, or slots
    gib: int = 0  # on each card; 0 for all of it, or for a slot
    cpus: int = 0
    ram_gib: int = 0
    priority: int = 0
    zone: str | None = None
    tolerates_taint: bool = False
    keeps_apart: bool = False
    has_port: bool = False
    budget: int | None = None
    retries: int | None = None


@dataclass(eq=False)
class Pod:
    name: str
    app: App
    hours: int = 0  # that it has run


Cards = tuple[int, ...]
Load = frozenset[tuple[Pod, Cards]]  # what a node runs
Layout = dict[Node, Load]


@dataclass
class Cluster:
    scheme: str
    layout: Layout
    waiting: list[Pod]
    evicted: tuple[Pod, ...] = ()  # by earlier plans. A budget recovers from that, and a Job's retries do not


@dataclass
class Question:
    goal: str
    drained: tuple[Node, ...] = ()
    wanted: App | None = None
    replicas: int = 1
    form: str = ""  # in which the wanted pods are given
    max_moves: int | None = None


def running(layout: Layout) -> Iterator[tuple[Pod, Node]]:
    return ((pod, node) for node, load in layout.items() for pod, _ in load)


def admits(node: Node, load: Load, app: App) -> bool:
    apps = [pod.app for pod, _ in load]
    return not (
        node.is_cordoned
        or (node.is_tainted and not app.tolerates_taint)
        or app.zone not in (None, node.zone)
        or (app.keeps_apart and app in apps)
        or (app.has_port and any(each.has_port for each in apps))
        or app.cpus + sum(each.cpus for each in apps) > node.cpus
        or app.ram_gib + sum(each.ram_gib for each in apps) > node.ram_gib
    )


def roomy_cards(node: Node, load: Load, app: App) -> list[int]:
    """The best first."""
    ranks = {}
    for card in range(node.cards):
        shares = [pod.app.gib or node.card_gib for pod, cards in load if card in cards]
        if sum(shares) + (app.gib or node.card_gib) <= node.card_gib:
            ranks[card] = PREFERENCES[node.scheme](card, len(shares), sum(shares) / node.card_gib)
    return sorted(ranks, key=ranks.get)


@lru_cache(maxsize=100_000)
def cards_for(node: Node, load: Load, app: App) -> Cards | None:
    """None if the pod does not fit. Slots are on no known card."""
    if not admits(node, load, app):
        return None
    if node.scheme in SLOTS_PER_CARD:
        taken = sum(pod.app.gpus for pod, _ in load)
        return () if taken + app.gpus <= node.cards * SLOTS_PER_CARD[node.scheme] else None
    cards = roomy_cards(node, load, app)
    return tuple(sorted(cards[:app.gpus])) if len(cards) >= app.gpus else None


def fits(layout: Layout, node: Node, app: App) -> bool:
    return cards_for(node, layout[node], app) is not None


def added(layout: Layout, node: Node, pod: Pod) -> Layout:
    return layout | {node: layout[node] | {(pod, cards_for(node, layout[node], pod.app))}}


def removed(layout: Layout, node: Node, pod: Pod) -> Layout:
    return layout | {node: frozenset(entry for entry in layout[node] if entry[0] is not pod)}


def room_for(layout: Layout, app: App, most: int) -> int:
    """How many such pods fit. No rule here spans nodes, so the order of the nodes does not matter."""
    count = 0
    for node in layout:
        while count < most and fits(layout, node, app):
            layout, count = added(layout, node, Pod("new", app)), count + 1
    return count


def empty_nodes(layout: Layout) -> set[Node]:
    return {node for node, load in layout.items() if node.cards and not any(pod.app.gpus for pod, _ in load)}


def empty_gpus(layout: Layout) -> int:
    return sum(node.cards for node in empty_nodes(layout) if not node.is_cordoned)
