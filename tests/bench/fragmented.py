#!/usr/bin/env python3
"""Writes a made-up HAMi cluster whose free cards are scattered, as a Kubernetes List for --from.

    fragmented.py FILE NODES SEED

Pods come to random nodes until these are full, and then a third of them leave. The kinds of node and pod follow a
production cluster that shares GPUs: more than half of the pods take whole cards, and on the large nodes CPU runs out
about when the cards do.
"""

import json
import random
import sys
from pathlib import Path

CARD_MIB, SLOTS = 16_000, 20
PODS_PER_CARD = 1.15
TRIES_PER_POD = 60

# How common each is.
NODE_KINDS = {("A", 8, 96, 384): 50, ("B", 2, 104, 512): 32, ("C", 2, 16, 120): 10,
              ("D", 4, 32, 128): 5, ("E", 1, 8, 32): 3}
ASKS = {(1, 100): 550, (1, 80): 150, (1, 65): 40, (1, 55): 20, (1, 47): 130, (1, 32): 55, (1, 22): 30, (1, 10): 15,
        (2, 100): 4, (4, 100): 3, (8, 100): 3}
CPUS_PER_CARD = {4: 25, 8: 20, 12: 35, 16: 12, 24: 5, 32: 3}


def draw(dice: random.Random, weights: dict):
    return dice.choices(list(weights), list(weights.values()))[0]


def node_object(name: str, kind: tuple[str, int, int, int]) -> dict:
    model, cards, cpus, gib = kind
    register = "".join(f"GPU-{name}-{n},{SLOTS},{CARD_MIB},100,NVIDIA-{model},0,true,{n},hami-core:"
                       for n in range(cards))
    room = {"cpu": f"{cpus * 1000}m", "memory": f"{gib * 1024}Mi", "pods": "250", "nvidia.com/gpu": str(SLOTS * cards)}
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "annotations": {"hami.io/node-nvidia-register": register}},
        "status": {"capacity": room, "allocatable": room, "conditions": [{"type": "Ready", "status": "True"}]},
    }


def pod_object(name: str, node: str, cards: list[int], mib: int, cpu: int, memory: int) -> dict:
    asked = {"cpu": f"{cpu}m", "memory": f"{memory}Mi"}
    asked |= {"nvidia.com/gpu": str(len(cards)), "nvidia.com/gpumem": str(mib)}
    given = "".join(f"GPU-{node}-{card},NVIDIA,{mib},0:" for card in cards) + ";"
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {
            "name": name,
            "namespace": "ml",
            "annotations": {"hami.io/vgpu-node": node, "hami.io/vgpu-devices-allocated": given},
            "ownerReferences": [{"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": name, "controller": True}],
        },
        "spec": {
            "schedulerName": "hami-scheduler",
            "nodeName": node,
            "containers": [{"name": "main", "resources": {"limits": asked, "requests": asked}}],
        },
        "status": {"phase": "Running"},
    }


def write_fragmented(path: Path, node_count: int, seed: int) -> None:
    dice = random.Random(seed)
    kinds = {f"node-{number}": draw(dice, NODE_KINDS) for number in range(node_count)}
    free = {name: [cpus * 1000, gib * 1024, [CARD_MIB] * cards] for name, (_, cards, cpus, gib) in kinds.items()}
    items, names = [node_object(name, kind) for name, kind in kinds.items()], list(kinds)
    for number in range(int(PODS_PER_CARD * sum(kind[1] for kind in kinds.values()))):
        count, percent = draw(dice, ASKS)
        mib, cpu = CARD_MIB * percent // 100, draw(dice, CPUS_PER_CARD) * count * percent * 10
        memory = cpu * dice.choice((2, 4, 4))
        for name in dice.choices(names, k=TRIES_PER_POD):
            room = free[name]
            cards = sorted((card for card, left in enumerate(room[2]) if left >= mib), key=room[2].__getitem__)[:count]
            if room[0] < cpu or room[1] < memory or len(cards) < count:
                continue
            cards_left = [left - mib * (card in cards) for card, left in enumerate(room[2])]
            free[name] = [room[0] - cpu, room[1] - memory, cards_left]
            if dice.random() > 1 / 3:
                items.append(pod_object(f"pod-{number}", name, cards, mib, cpu, memory))
            break
    path.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": items}))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    write_fragmented(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
