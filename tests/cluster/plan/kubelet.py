"""A kubelet's part for all pods of a namespace: it starts those that have a node, and ends those that are told to."""

import threading
import time
from pathlib import Path

from api import Refused, Server, name_of

RUNNING = {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}
# Long enough for a replacement to be scheduled while the old pod still holds its cards.
STOP_SECONDS = 0.4
GONE_OR_REPLACED = (404, 409, 422)


class Kubelet(threading.Thread):
    def __init__(self, lab: Path, namespace: str) -> None:
        super().__init__(daemon=True)
        self.server, self.namespace = Server(lab / "kubeconfig"), namespace
        self.is_done = threading.Event()
        self.ends: dict[str, float] = {}  # when each terminating pod is gone, by UID

    def run(self) -> None:
        while not self.is_done.wait(0.1):
            for pod in self.server.items("Pod", self.namespace):
                try:
                    self.tend(pod)
                except Refused as refusal:
                    if refusal.status not in GONE_OR_REPLACED:
                        raise

    def tend(self, pod: dict) -> None:
        uid = pod["metadata"]["uid"]
        path = f"/api/v1/namespaces/{self.namespace}/pods/{name_of(pod)}"
        # A StatefulSet's new pod has the old one's name, so each request names the UID.
        if "deletionTimestamp" in pod["metadata"]:
            if time.monotonic() >= self.ends.setdefault(uid, time.monotonic() + STOP_SECONDS):
                self.server.call("DELETE", path, {"gracePeriodSeconds": 0, "preconditions": {"uid": uid}})
        elif "nodeName" in pod["spec"] and pod["status"]["phase"] == "Pending":
            status = RUNNING | {"startTime": pod["metadata"]["creationTimestamp"]}
            self.server.call("PATCH", f"{path}/status", {"metadata": {"uid": uid}, "status": status})

    def end_after(self, pod: dict, seconds: float) -> None:
        self.ends[pod["metadata"]["uid"]] = time.monotonic() + seconds

    def stop(self) -> None:
        self.is_done.set()
        self.join()
