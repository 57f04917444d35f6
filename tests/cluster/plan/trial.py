"""Asks for one plan, runs its steps, and looks at what has come of them."""

import json
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from api import PATIENCE_SECONDS, name_of, wait_for
from scene import Scene, app_of, is_leaving, node_of

GOALS = ("drain", "room", "compact")
NOT_FEASIBLE = 3
# Steps that do not wait for a terminating pod get ahead of it in this time.
LINGER_SECONDS = 3


def product(*arguments: str, text: str = "") -> str:
    argv = ["kubectl-inspect-gpushare", *arguments, "--consistent", "-o", "json"]
    done = subprocess.run(argv, input=text, capture_output=True, text=True, check=False)
    if done.returncode not in (0, NOT_FEASIBLE):
        raise RuntimeError(f"{' '.join(argv)} exits with {done.returncode}: {done.stderr}")
    return done.stdout


def run_step(step: str) -> None:
    try:
        done = subprocess.run(["sh", "-c", step], capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False)
    except subprocess.TimeoutExpired as error:
        raise TimeoutError(f"this step hangs: {step}") from error
    if done.returncode:
        raise RuntimeError(f"this step fails: {step}\n{done.stderr}")


class Trial:
    def __init__(self, scene: Scene, goal: str, audit: Path) -> None:
        self.scene, self.goal, self.audit = scene, goal, audit
        self.arguments, self.manifest, self.wanted = [], "", None
        self.plan, self.snapshot, self.before = {}, "", {}

    def pose(self) -> None:
        """Chooses the question, and adds the pod that waits."""
        scene, dice = self.scene, self.scene.dice
        too_many = min(max(scene.free.values()) + dice.randint(1, 2), max(scene.sizes.values()))
        if self.goal == "room":
            self.wanted = ("Deployment", "wanted", too_many, 1)
            form = dice.choice(["flags", "manifest", "waiting", "waiting"])
            if form == "flags":
                self.arguments = ["--gpus", str(too_many)]
            elif form == "manifest":
                self.arguments, self.manifest = ["-f", "-"], json.dumps(scene.objects.workload(*self.wanted))
            else:
                scene.scale(*self.wanted)
                self.arguments = [f"{scene.name}/{name_of(pod)}" for pod in scene.settled() if app_of(pod) == "wanted"]
            return
        if self.goal == "drain":
            self.arguments = [dice.choice([node for node, free in scene.free.items() if free < scene.sizes[node]])]
        if too_many > max(scene.free.values()) and dice.random() < 0.5:
            scene.scale("Deployment", "waiting", too_many, 1)

    def ask(self) -> None:
        self.pose()
        self.before = {name_of(pod): pod for pod in self.scene.settled()}
        self.snapshot = product("snapshot")
        self.plan = json.loads(product("plan", self.goal, *self.arguments, text=self.manifest))

    def carry_out(self) -> Iterator[str]:
        """Gives the faults."""
        scene, logged = self.scene, self.audit.stat().st_size
        if scene.leaving:
            scene.kubelet.end_after(scene.leaving, LINGER_SECONDS)
        for step in self.plan["steps"]:
            run_step(step)
        if self.goal == "drain" and (left := [name_of(pod) for pod in scene.pods() if node_of(pod) in self.arguments]):
            yield f"the steps have ended, and {left} are still on the node"
        if self.wanted:
            scene.scale(*self.wanted)
        wait_for("the old pods to go", lambda: not any(map(is_leaving, scene.pods())))
        wait_for("a node for each pod", lambda: all(node_of(p) or app_of(p) == "waiting" for p in scene.settled()))
        pods = scene.settled()
        yield from self.misplaced(pods)
        yield from self.left_behind(pods)
        yield from self.wrongly_ended(logged)

    def gpu_moves(self) -> Counter:
        moves = [(app_of(self.before[move["name"]]), move["to"]) for move in self.plan["moves"]]
        return Counter((app, node) for app, node in moves if self.scene.gpus[app])

    def misplaced(self, pods: list[dict]) -> Iterator[str]:
        old = {pod["metadata"]["uid"] for pod in self.before.values()}
        holders = [pod for pod in pods if self.scene.gpus[app_of(pod)]]
        new = Counter((app_of(pod), node_of(pod)) for pod in holders
                      if pod["metadata"]["uid"] not in old and app_of(pod) != "wanted")
        if new != self.gpu_moves():
            yield f"the replacements are {sorted(new.elements())}"
        for pod in holders:
            is_foretold = app_of(pod) == "waiting" and any(name_of(pod) in remark for remark in self.plan["remarks"])
            if node_of(pod) in self.plan["emptiedNodes"] and app_of(pod) != "wanted" and not is_foretold:
                yield f"{name_of(pod)} is on {node_of(pod)}, which was to be empty"

    def left_behind(self, pods: list[dict]) -> Iterator[str]:
        nodes = self.scene.server.items("Node")
        cordoned = [name_of(node) for node in nodes if node["spec"].get("unschedulable")]
        if cordoned != (self.arguments if self.goal == "drain" else []):
            yield f"the cordoned nodes are {cordoned}"
        for item in pods + nodes:
            if labels := [key for key in item["metadata"]["labels"] if "gpushare" in key]:
                yield f"{name_of(item)} keeps the labels {labels}"

    def wrongly_ended(self, logged: int) -> Iterator[str]:
        with self.audit.open() as log:
            log.seek(logged)
            events = [json.loads(line) for line in log if line.endswith("\n") and '"resource":"pods"' in line]
        # Only this test's own requests, as the kubelet, name no program.
        for event in events:
            if event["verb"].startswith("delete") and event.get("userAgent"):
                yield f"{event['userAgent']} deletes {event['requestURI']}"
        targets = [event["objectRef"] for event in events]
        evicted = {target["name"] for target in targets if target.get("subresource") == "eviction"}
        if evicted - {"leaving"} != {move["name"] for move in self.plan["moves"]}:
            yield f"the evicted pods are {sorted(evicted)}"

    def features(self) -> dict[str, bool]:
        """What a plan with moves has put to the test."""
        moved = {app_of(self.before[move["name"]]) for move in self.plan["moves"]}
        return {
            **{goal: goal == self.goal for goal in GOALS},
            "replicas that go to one node": any(count > 1 for count in self.gpu_moves().values()),
            "a pod without GPUs": "web" in moved,
            "a StatefulSet": "db" in moved,
            "a terminating pod": bool(self.scene.leaving),
            "a waiting pod": not all(map(node_of, self.before.values())),
        }
