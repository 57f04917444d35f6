#!/usr/bin/env python3
"""Holds `plan compact` to a greedy descheduler, and to what the sums of card memory, CPU and memory allow.

    compaction.py BINARY FILE...

A file is a List of HAMi's nodes and pods, as fragmented.py writes it. Each plan is replayed, and a move that does not
fit is an error. All figures are the GPUs that are gained on nodes with no pod.
"""

import copy
import json
import resource
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from fragmented import write_fragmented

RUNS = 3


@dataclass(frozen=True)
class Pod:
    name: str
    mib: int  # on each card
    card_count: int
    cpu: int
    memory: int


@dataclass
class Node:
    cpu: int  # these three are what is free
    memory: int
    cards: list[int]
    pods: dict[Pod, list[int]] = field(default_factory=dict)

    def change(self, pod: Pod, cards: list[int], sign: int) -> None:
        self.cpu -= sign * pod.cpu
        self.memory -= sign * pod.memory
        for card in cards:
            self.cards[card] -= sign * pod.mib

    def add(self, pod: Pod, cards: list[int]) -> None:
        self.pods[pod] = cards
        self.change(pod, cards, 1)

    def remove(self, pod: Pod) -> list[int]:
        self.change(pod, self.pods[pod], -1)
        return self.pods.pop(pod)

    def tightest_cards(self, pod: Pod) -> list[int]:
        """Empty if it does not fit. The baseline may choose cards, which a real descheduler cannot."""
        if pod.cpu > self.cpu or pod.memory > self.memory or max(self.cards) < pod.mib:
            return []
        roomy = sorted((card for card, mib in enumerate(self.cards) if mib >= pod.mib), key=self.cards.__getitem__)
        return roomy[: pod.card_count] if len(roomy) >= pod.card_count else []


def read_cluster(path: Path) -> dict[str, Node]:
    nodes = {}
    for item in json.loads(path.read_text())["items"]:
        name, notes = item["metadata"]["name"], item["metadata"].get("annotations")
        if item["kind"] == "Node":
            room, cards = item["status"]["allocatable"], notes["hami.io/node-nvidia-register"].split(":")[:-1]
            sizes = [int(card.split(",")[2]) for card in cards]
            nodes[name] = Node(int(room["cpu"][:-1]), int(room["memory"][:-2]), sizes)
        elif item["kind"] == "Pod":
            asked = item["spec"]["containers"][0]["resources"]["requests"]
            given = notes["hami.io/vgpu-devices-allocated"].split(":")[:-1]
            cpu, memory = int(asked["cpu"][:-1]), int(asked["memory"][:-2])
            pod = Pod(name, int(asked["nvidia.com/gpumem"]), len(given), cpu, memory)
            nodes[item["spec"]["nodeName"]].add(pod, [int(card.split(",")[0].rsplit("-", 1)[1]) for card in given])
    return nodes


def gpus_on_empty(nodes: dict[str, Node]) -> int:
    return sum(len(node.cards) for node in nodes.values() if not node.pods)


def try_to_empty(source: Node, others: list[Node]) -> bool:
    done = []
    for pod in sorted(source.pods, key=lambda pod: -pod.mib * pod.card_count):
        takers = [node for node in others if node.pods and node is not source and node.tightest_cards(pod)]
        if not takers:
            for moved, cards, target in done:
                target.remove(moved)
                source.add(moved, cards)
            return False
        target = min(takers, key=lambda node: sum(node.cards))
        done.append((pod, source.remove(pod), target))
        target.add(pod, target.tightest_cards(pod))
    return True


def baseline(nodes: dict[str, Node], most_moves: int) -> int:
    """Nodes with the fewest pods per card first; each pod, the largest first, to the fullest node that takes it."""
    nodes = copy.deepcopy(nodes)
    others = list(nodes.values())
    for source in sorted(others, key=lambda node: len(node.pods) / len(node.cards)):
        count = len(source.pods)
        if 0 < count <= most_moves and try_to_empty(source, others):
            most_moves -= count
    return gpus_on_empty(nodes)


def bound_by(nodes: dict[str, Node], free: Callable[[Node], int], held: Callable[[Pod], int]) -> int:
    """As if nodes could be given up in part, those first that have the least of one resource for each card."""
    slack, gpus = sum(map(free, nodes.values())), 0.0
    sizes = [(free(node) + sum(map(held, node.pods)), len(node.cards)) for node in nodes.values()]
    for size, cards in sorted(sizes, key=lambda pair: pair[0] / pair[1]):
        gpus += cards * min(slack, size) / size
        slack -= min(slack, size)
    return int(gpus)


def bound(nodes: dict[str, Node]) -> int:
    return min(
        bound_by(nodes, lambda node: sum(node.cards), lambda pod: pod.mib * pod.card_count),
        bound_by(nodes, lambda node: node.cpu, lambda pod: pod.cpu),
        bound_by(nodes, lambda node: node.memory, lambda pod: pod.memory),
    )


def replay(nodes: dict[str, Node], moves: list[dict]) -> int:
    nodes = copy.deepcopy(nodes)
    for move in moves:
        source, target = nodes[move["from"]], nodes[move["to"]]
        pod = next(pod for pod in source.pods if pod.name == move["name"])
        source.remove(pod)
        target.add(pod, move["toGpus"])
        if len(set(move["toGpus"])) != pod.card_count or min(target.cpu, target.memory, *target.cards) < 0:
            sys.exit(f"wrong answer from plan compact: {move} does not fit")
    return gpus_on_empty(nodes)


def timed(command: list[str]) -> tuple[float, bytes]:
    """The least processor time of a few runs, and the output."""
    times = []
    for _ in range(RUNS):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        output = subprocess.run(command, capture_output=True, check=True).stdout
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times), output


def measure(binary: str, path: Path, show: Callable[..., None]) -> None:
    nodes = read_cluster(path)
    empty, report = gpus_on_empty(nodes), timed([binary, "--from", str(path)])[0]
    for most_moves in (300, sys.maxsize):
        limit = [] if most_moves == sys.maxsize else ["--max-moves", str(most_moves)]
        what = " ".join(["compact", *limit]) + f", {len(nodes)} nodes"
        seconds, output = timed([binary, "plan", "compact", *limit, "--from", str(path), "-o", "json"])
        plan = json.loads(output)
        freed = replay(nodes, plan["moves"]) - empty
        if freed != plan["freedGpus"] or len(plan["moves"]) > most_moves:
            sys.exit(f"wrong answer from {what}: it frees {freed} GPUs with {len(plan['moves'])} moves")
        show(what, f"{seconds:.2f} s, report {report:.2f} s", seconds / report, 20)
        theirs = baseline(nodes, most_moves) - empty
        show("  the baseline's GPUs, to ours", f"{theirs}, {freed} in {len(plan['moves'])} moves", theirs / freed, 1)
        if not limit:
            most = bound(nodes) - empty
            show("  the part of the bound that is missed", f"{freed} of {most} GPUs", 1 - freed / most, 0.1)


def run_compaction(binary: str, folder: Path, show: Callable[..., None]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for node_count in (1200, 5000):
        path = folder / f"fragmented-{node_count}.json"
        if not path.exists():
            write_fragmented(path, node_count, seed=1)
        measure(binary, path, show)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    for argument in sys.argv[2:]:
        measure(sys.argv[1], Path(argument), lambda what, text, value, _: print(f"{what:<44}{text:<34}{value:.3f}"))
