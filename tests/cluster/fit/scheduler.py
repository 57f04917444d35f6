"""The real kube-scheduler, one pod at a time.

This process is its extender. So it learns every node that passed all filters, and makes the
scheduler's free choice among them, from the seed. Between two pods it keeps the scheduler waiting
for the answer about a pod that is gone: the cluster stands still while the product looks at it,
and the scheduler's caches catch up.
"""

import json
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from api import Server, key_of, make, name_of, wait_for
from volumes import provisioned

TOOL = Path(__file__).parents[2] / "tools/scheduler"
# With preemption in the foreground, all victims are terminating once a node is nominated.
GATES = "DRADeviceTaints=true,SchedulerAsyncPreemption=false"
DOOR = "door"


@dataclass
class Call:
    pod: dict
    nodes: list[str]
    reply: SimpleQueue = field(default_factory=SimpleQueue)


@dataclass
class Outcome:
    """What the scheduler made of a pod. With no feasible node it has a message, and may nominate one."""

    pod: dict
    feasible: list[str]
    message: str = ""

    @property
    def nominated(self) -> str | None:
        return None if self.feasible else self.pod["status"].get("nominatedNodeName")


class Extender(BaseHTTPRequestHandler):
    calls: SimpleQueue[Call] = SimpleQueue()

    def do_POST(self) -> None:
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        call = Call({"kind": "Pod", **asked["Pod"]}, sorted(asked["NodeNames"]))
        self.calls.put(call)
        body = json.dumps(call.reply.get()).encode()
        try:
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + body)
        except ConnectionError:
            pass  # that scheduler has been stopped


def door() -> dict:
    """A node that always has room for the pod on which the scheduler is held, and for no other."""
    room = {"pods": "10"}
    return make("Node", DOOR, spec={"taints": [{"key": DOOR, "effect": "NoSchedule"}]},
                status={"capacity": room, "allocatable": room, "conditions": [{"type": "Ready", "status": "True"}]})


def failure_of(pod: dict) -> str | None:
    conditions = pod["status"].get("conditions") or []
    return next((c["message"] for c in conditions if c["type"] == "PodScheduled" and c["status"] == "False"), None)


class Scheduler:
    def __init__(self, server: Server, lab: Path, choose: Callable[[list[str]], str]) -> None:
        self.server, self.lab, self.choose = server, lab, choose
        self.held: Call | None = None
        self.holds = 0
        self.others: list[dict] = []  # pods that it placed while it was asked about another
        self.listener = ThreadingHTTPServer(("127.0.0.1", 0), Extender)
        Thread(target=self.listener.serve_forever, args=[0.05], daemon=True).start()
        (lab / "scheduler.json").write_text(json.dumps({
            "apiVersion": "kubescheduler.config.k8s.io/v1",
            "kind": "KubeSchedulerConfiguration",
            "clientConnection": {"kubeconfig": str(lab / "kubeconfig"), "qps": 500, "burst": 500},
            "extenders": [{
                "urlPrefix": f"http://127.0.0.1:{self.listener.server_port}",
                "filterVerb": "filter",
                "nodeCacheCapable": True,
                "httpTimeout": "1h",
            }],
        }))

    def start(self) -> None:
        config = self.lab / "scheduler.json"
        subprocess.run([TOOL, "up", self.lab, "--config", config, "--feature-gates", GATES], check=True)

    def stop(self) -> None:
        subprocess.run([TOOL, "down", self.lab], check=True)
        self.release()
        while not Extender.calls.empty():
            Extender.calls.get().reply.put({"Error": "stopped"})

    def close(self) -> None:
        self.stop()
        self.listener.shutdown()
        self.listener.server_close()

    def release(self) -> None:
        if self.held:
            self.held.reply.put({"Error": "released"})
            self.held = None

    def bind(self, call: Call, node: str) -> dict:
        call.reply.put({"NodeNames": [node]})

        def bound() -> dict | None:
            # Binding fails once if the pod mounts a new claim twice, and the scheduler then asks again.
            if not Extender.calls.empty():
                waiting = Extender.calls.get()
                if key_of(waiting.pod) == key_of(call.pod):
                    waiting.reply.put({"NodeNames": [node]})
                else:
                    Extender.calls.put(waiting)
            self.provision(call.pod)
            pod = self.server.get(call.pod)
            return pod if "nodeName" in pod["spec"] else None

        return wait_for(f"{key_of(call.pod)} to be bound", bound)

    def provision(self, pod: dict) -> None:
        """Binding waits for a CSI driver to make the volumes that the scheduler has asked for."""
        if not pod["spec"].get("volumes"):
            return
        for claim in self.server.items("PersistentVolumeClaim", pod["metadata"]["namespace"]):
            node = claim["metadata"].get("annotations", {}).get("volume.kubernetes.io/selected-node")
            if node and "volumeName" not in claim["spec"]:
                self.server.create(provisioned(claim, self.server.get(make("Node", node))), tolerated=409)

    def call_about(self, pod: dict) -> Call | None:
        """Places any other pod that comes first."""
        while not Extender.calls.empty():
            call = Extender.calls.get()
            if key_of(call.pod) == key_of(pod):
                return call
            if name_of(call.pod).startswith(DOOR):
                call.reply.put({"Error": "released"})
            else:
                self.others.append(self.bind(call, self.choose(call.nodes)))
        return None

    def hold(self) -> None:
        self.holds += 1
        pod = self.server.create(make("Pod", f"{DOOR}-{self.holds}", "default", spec={
            "containers": [{"name": "main", "image": "none"}],
            "tolerations": [{"key": DOOR, "operator": "Exists"}],
        }))
        self.held = wait_for("the scheduler", lambda: self.call_about(pod))
        self.server.delete(pod)

    def decision(self, pod: dict) -> Call | dict:
        """The call about a pod that has feasible nodes, or else the pod with its failure."""
        def look() -> Call | dict | None:
            return self.call_about(pod) or (now if failure_of(now := self.server.get(pod)) else None)

        return wait_for(f"a decision on {key_of(pod)}", look)

    def decision_afresh(self, pod: dict) -> Call | dict:
        """A new scheduler has no stale cache and no back-off, and takes the waiting pods in their order."""
        self.stop()
        self.server.set_status(pod, {"conditions": None})
        self.start()
        return self.decision(pod)

    def attempt(self, pod: dict, targets: Sequence[str] = ()) -> Outcome:
        """Lets it decide on a pod, which goes to the first feasible target if there is one, and holds it again."""
        if failure_of(self.server.get(pod)):
            decided = self.decision_afresh(pod)
        else:
            self.release()
            decided = self.decision(pod)
        if isinstance(decided, Call):
            node = next((node for node in targets if node in decided.nodes), None) or self.choose(decided.nodes)
            outcome = Outcome(self.bind(decided, node), decided.nodes)
        else:
            outcome = Outcome(decided, [], failure_of(decided) or "")
        self.hold()
        return outcome
