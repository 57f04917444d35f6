"""Random clusters, and questions about them."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from model import SLOTS_PER_CARD, App, Cluster, Layout, Node, Pod, Question, added, fits, room_for, running
from rules import MOVABLE, leavers

SORTS = {"deployment": 20, "stateful-set": 12, "job": 6, "bare": 1, "gang": 1, "opted-out": 1, "daemon": 1,
         "static": 0.5, "ignores-cordon": 1}
# KAI and Koordinator take a share as a part of the card, so their cards are all alike, and their shares are quarters.
BY_PARTS = ("kai", "koordinator")
ONE_GPU_ONLY = ("gpushare", "volcano-gpu-share", "mps")
OF_TWO_SIZES = ("whole", "dra", "gpushare", "hami", "volcano-vgpu", "volcano-gpu-share")
BY_FLAGS = ("whole", "dra", "gpushare", "hami", "volcano-vgpu", "koordinator")
# Most random questions have an easy no, so they are drawn again until the sums leave hope.
TRIES = 12


def size(app: App) -> int:
    return app.gpus * (app.gib or 1)


def spare(layout: Layout, closed: Collection[Node] = ()) -> int:
    """What the open nodes have beyond the needs of all pods, in GiB where cards are shared by memory."""
    per_card = SLOTS_PER_CARD | {"dra": 1}
    supply = sum(node.cards * per_card.get(node.scheme, node.card_gib) for node in layout if node not in closed)
    return supply - sum(size(pod.app) for pod, _ in running(layout))


class Dice(Random):
    def __init__(self, scheme: str, seed: int) -> None:
        super().__init__(f"{scheme} {seed}")
        self.scheme, self.is_small = scheme, self.random() < 0.85
        # With all rules at once few pods could move, so each cluster has its own measure of them.
        self.strictness = self.choice([0, 0.5, 1, 1.5])

    def rule(self, probability: float) -> bool:
        return self.random() < probability * self.strictness

    def node(self, name: str) -> Node:
        cards = self.choice([2, 3, 4, 4] if self.scheme in ("whole", "dra") else [1, 2, 2, 3])
        return Node(
            name, self.scheme, cards=0 if name != "n0" and self.rule(0.08) else cards,
            card_gib=24 if self.scheme in OF_TWO_SIZES and self.rule(0.2) else 16,
            cpus=self.choice([8, 12, 16]), ram_gib=self.choice([16, 32]), zone=self.choice("ab"),
            is_tainted=self.rule(0.1), is_cordoned=False,
        )

    def app(self, name: str, is_large: bool = False) -> App:
        app = App(name, gpus=self.choice([2, 2, 3, 4] if is_large else [1, 1, 1, 2]))
        if self.scheme not in (*SLOTS_PER_CARD, "dra"):
            app.gpus = self.choice([1, 1, 2] if is_large else [1, 1, 1, 1, 2])
            sizes = range(4, 17, 4) if self.scheme in BY_PARTS else range(3, 17)
            app.gib = self.choice([gib for gib in sizes if (gib >= 10 if is_large else gib <= 12)])
        if self.scheme in ONE_GPU_ONLY:
            app.gpus = 1
        app.cpus = self.randint(3, 7) if self.rule(0.3) else 1
        app.ram_gib = self.randint(6, 14) if self.rule(0.2) else 1
        app.priority = self.choice([-5, 5, 9]) if self.rule(0.3) else 0
        app.zone = self.choice("ab") if self.rule(0.12) else None
        app.tolerates_taint, app.keeps_apart, app.has_port = self.rule(0.4), self.rule(0.25), self.rule(0.12)
        return app

    def workload(self, name: str) -> list[Pod]:
        app = self.app(name)
        app.sort = self.choices(list(SORTS), SORTS.values())[0] if self.strictness else "deployment"
        if self.rule(0.5 if app.sort in ("daemon", "static") else 0.15):
            app.gpus = app.gib = 0
        app.budget = self.randint(0, 2) if self.rule(0.2) else None
        app.retries = self.choice([0, 1, 1, 2, 6]) if app.sort == "job" else None
        replicas = 2 if app.sort == "gang" else self.choice([1, 1, 2, 3])
        return [Pod(f"{name}-{number}", app, self.randint(1, 99)) for number in range(replicas)]

    def scattered(self, layout: Layout, pod: Pod) -> Layout | None:
        """Pods that have ended since leave the others on cards that the scheduler would not choose now."""
        nodes = [node for node in layout if fits(layout, node, pod.app)]
        if not nodes:
            return None
        node = self.choice(nodes)
        cards = tuple(sorted(self.sample(range(node.cards), pod.app.gpus))) if self.scheme not in SLOTS_PER_CARD else ()
        shares = [other.app.gib or node.card_gib for other, held in layout[node] if set(held) & set(cards)]
        if sum(shares) + (pod.app.gib or node.card_gib) > node.card_gib:
            return added(layout, node, pod)
        return layout | {node: layout[node] | {(pod, cards)}}

    def cluster(self) -> Cluster:
        count = self.choice([2, 3, 3, 4, 4]) if self.is_small else self.randint(5, 7)
        layout = {self.node(f"n{number}"): frozenset() for number in range(count)}
        most = self.randint(count + 1, 8) if self.is_small else self.randint(2 * count, 4 * count)
        for number in range(2 * most):
            after = layout
            for pod in self.workload(f"w{number}"):
                after = after and self.scattered(after, pod)
            if after and len(list(running(after))) <= most:
                layout = after
        layout = {replace(node, is_cordoned=self.rule(0.06)): load for node, load in layout.items()}
        app = self.app("rival", is_large=self.random() < 0.5)
        waits = self.rule(0.4) and not room_for(layout, app, 1)
        return Cluster(self.scheme, layout, [Pod("rival-0", app, hours=1)] * waits)

    def drain(self, cluster: Cluster) -> Question:
        nodes = [node for node in cluster.layout if node.cards]
        for _ in range(self.choice([1, TRIES, TRIES])):
            drained = self.sample(nodes, min(self.choice([1, 1, 2, 2, 3]), max(len(nodes) - 1, 1)))
            pods = leavers(cluster.layout, drained)
            may_go = len(pods) > 1 and all(pod.app.sort in MOVABLE for pod in pods)
            if may_go and spare(cluster.layout, drained) >= 0:
                break
        return Question("drain", tuple(drained))

    def wish(self, cluster: Cluster, form: str) -> tuple[App, int]:
        app = self.app("wanted", is_large=True)
        if form == "flags":
            app = App("wanted", gpus=app.gpus, gib=app.gib)
        elif form == "job":
            app.sort, app.retries = "job", 6
        elif form == "pod" and self.rule(0.3):
            apps = {pod.app for pod, _ in running(cluster.layout) if pod.app.sort == "deployment" and pod.app.gpus}
            app = self.choice(sorted(apps, key=lambda each: each.name) or [app])
        return app, 1 if form == "pod" else room_for(cluster.layout, app, 4) + self.choice([1, 1, 2])

    def room(self, cluster: Cluster) -> Question:
        layout = cluster.layout
        for _ in range(TRIES):
            form = self.choice(["manifest", "pod", "job", "flags" if self.scheme in BY_FLAGS else "manifest"])
            app, replicas = self.wish(cluster, form)
            # A pod that fits would not be waiting.
            if form in ("pod", "job") and room_for(layout, app, 1):
                app, replicas = self.wish(cluster, form := "manifest")
            has_hope = room_for(dict.fromkeys(layout, frozenset()), app, replicas) == replicas
            if has_hope and spare(layout) >= replicas * size(app):
                break
        return Question("room", wanted=app, replicas=replicas, form=form)

    def compact(self, cluster: Cluster) -> Question:
        return Question("compact", max_moves=self.choice([None, None, None, 0, 1, 2, 3, 5]))
