"""Which moves a plan may make, and when it has reached its goal."""

from collections.abc import Collection

from model import Cluster, Layout, Node, Pod, Question, added, fits, room_for, running

MOVABLE = ("deployment", "stateful-set", "job")
DAEMONS = ("daemon", "static")


def leavers(layout: Layout, drained: Collection[Node]) -> set[Pod]:
    return {pod for node in drained for pod, _ in layout[node] if pod.app.gpus or pod.app.sort not in DAEMONS}


def shrinks(pod: Pod, source: Node, target: Node) -> bool:
    return bool(pod.app.gpus) and not pod.app.gib and target.card_gib < source.card_gib


class Rules:
    def __init__(self, cluster: Cluster, question: Question) -> None:
        self.cluster, self.question = cluster, question
        self.home = dict(running(cluster.layout))
        self.leavers = leavers(cluster.layout, question.drained)
        self.rivals = [pod for pod in cluster.waiting if pod.app is not question.wanted]
        apps = [question.wanted] if question.wanted else [pod.app for pod in self.leavers]
        self.top_priority = max((app.priority for app in apps), default=None)

    def guard(self, pod: Pod, moved: Collection[Pod]) -> str | None:
        """What keeps the pod where it is, after those moves."""
        app = pod.app
        if pod in moved:
            return "it has moved before"
        if app.sort not in MOVABLE:
            return f"it is of the sort {app.sort}"
        if self.question.goal == "compact" and not app.gpus:
            return "it has no GPU"
        if app is self.question.wanted:
            return "it is of the job that wants the room"
        if self.top_priority is not None and app.priority > self.top_priority:
            return "its priority is too high"
        if sum(other.app is app for other in moved) == app.budget:
            return "its budget is used up"
        if sum(other.app is app for other in (*self.cluster.evicted, *moved)) == app.retries:
            return "its Job would fail"
        return None

    def obstacle(self, layout: Layout, pod: Pod, target: Node) -> str | None:
        """What keeps the replacement off the node. The layout lacks the old pod."""
        if target in self.question.drained:
            return "that node is being drained"
        if not fits(layout, target, pod.app):
            return "it does not fit there"
        if self.question.goal == "compact" and shrinks(pod, self.home[pod], target):
            return "it gets less GPU memory"
        for other in self.cluster.waiting:
            is_ahead = other.app.priority >= pod.app.priority and fits(layout, target, other.app)
            if is_ahead and not fits(added(layout, target, other), target, pod.app):
                return f"{other.name} would take the place"
        return None

    def is_reached(self, layout: Layout, meant: Collection[Pod] = ()) -> bool:
        question = self.question
        if not question.wanted:
            return not leavers(layout, question.drained)
        # A pod that is ahead in the queue, and has only one node to go to, is sure to be there first.
        for rival in self.rivals:
            nodes = [node for node in layout if fits(layout, node, rival.app)]
            if len(nodes) == 1 and rival not in meant and rival.app.priority >= question.wanted.priority:
                layout = added(layout, nodes[0], rival)
        return room_for(layout, question.wanted, question.replicas) == question.replicas
