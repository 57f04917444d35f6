#!/usr/bin/env python3
"""Compare `fit -f` with the real kube-scheduler on random clusters.

    differential.py SEED...

It needs $KUBECONFIG from tests/tools/control-plane, with a scheduler running. Each seed makes a few
nodes of its own, fills them with random pods, and then tries several probes: `fit` predicts a count
for each node, and the scheduler is given more replicas than that.
"""

import base64
import http.client
import json
import os
import ssl
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

import yaml
from generator import Generator, device_classes

PROBES = 3
SURPLUS = 2
PATIENCE_SECONDS = int(os.environ.get("FIT_PATIENCE_SECONDS", "60"))

PATHS = {
    "Namespace": "/api/v1/namespaces",
    "Node": "/api/v1/nodes",
    "Pod": "/api/v1/namespaces/{}/pods",
    "DeviceClass": "/apis/resource.k8s.io/v1/deviceclasses",
    "ResourceSlice": "/apis/resource.k8s.io/v1/resourceslices",
    "ResourceClaim": "/apis/resource.k8s.io/v1/namespaces/{}/resourceclaims",
    "ResourceClaimTemplate": "/apis/resource.k8s.io/v1/namespaces/{}/resourceclaimtemplates",
}


class Server:
    """One connection, since a kubectl for each of hundreds of objects would take minutes."""

    def __init__(self) -> None:
        config = yaml.safe_load(Path(os.environ["KUBECONFIG"]).read_text())
        cluster = config["clusters"][0]["cluster"]
        context = ssl.create_default_context(cadata=base64.b64decode(cluster["certificate-authority-data"]).decode())
        self.connection = http.client.HTTPSConnection(urlsplit(cluster["server"]).netloc, context=context)
        self.headers = {
            "Authorization": f"Bearer {config['users'][0]['user']['token']}",
            "Content-Type": "application/json",
        }

    def call(self, method: str, path: str, body: dict | None = None, tolerated: int = 0) -> dict:
        self.connection.request(method, path, json.dumps(body) if body else None, self.headers)
        response = self.connection.getresponse()
        answer = json.load(response)
        if response.status >= 300 and response.status != tolerated:
            raise RuntimeError(f"{method} {path}: {answer.get('message')}")
        return answer

    def create(self, item: dict, tolerated: int = 0) -> None:
        self.call("POST", PATHS[item["kind"]].format(item["metadata"].get("namespace")), item, tolerated)

    def pods(self, namespace: str) -> list[dict]:
        return self.call("GET", PATHS["Pod"].format(namespace))["items"]


def wait_until(is_done: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_done():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def is_settled(pod: dict) -> bool:
    return "nodeName" in pod["spec"] or any(
        condition.get("reason") == "Unschedulable" for condition in pod["status"].get("conditions", [])
    )


class Round:
    def __init__(self, server: Server, seed: int) -> None:
        self.server = server
        self.generator = Generator(seed)
        self.namespace = self.generator.namespace
        self.pod_count = 0

    def launch(self, pod: dict, template: dict | None) -> str:
        """No controller runs here, so this makes a template's claim in its stead."""
        self.pod_count += 1
        name = f"pod-{self.pod_count}"
        metadata = {"name": name, "namespace": self.namespace}
        spec = dict(pod["spec"])
        if template:
            claim = {**template, "kind": "ResourceClaim", "metadata": metadata, "spec": template["spec"]["spec"]}
            self.server.create(claim)
            spec["resourceClaims"] = [{"name": "gpu", "resourceClaimName": name}]
        self.server.create({**pod, "metadata": metadata, "spec": spec})
        return name

    def schedule(self, pod: dict, template: dict | None, replicas: int, expected: int) -> Counter:
        """A pod that the scheduler met before its claim is tried again, so too few may yet become enough."""
        names = {self.launch(pod, template) for _ in range(replicas)}
        bound: Counter = Counter()

        def is_done() -> bool:
            pods = [pod for pod in self.server.pods(self.namespace) if pod["metadata"]["name"] in names]
            bound.clear()
            bound.update(pod["spec"]["nodeName"] for pod in pods if "nodeName" in pod["spec"])
            return all(map(is_settled, pods)) and bound.total() >= expected

        wait_until(is_done)
        return bound

    def predict(self, pod: dict) -> Counter:
        argv = ["kubectl-inspect-gpushare", "fit", "-f", "-", "--consistent", "-o", "json"]
        done = subprocess.run(argv, input=json.dumps(pod), capture_output=True, text=True, check=False)
        if done.returncode not in (0, 3):
            raise RuntimeError(done.stderr)
        return Counter({node["name"]: node["count"] for node in json.loads(done.stdout)["nodes"] if node["count"]})

    def await_scheduler(self, nodes: list[dict]) -> None:
        """It has seen a node once it has bound a pod there. These pods stay, and count."""
        for node in nodes:
            self.launch(self.generator.canary(node), None)
        wait_until(lambda: all("nodeName" in pod["spec"] for pod in self.server.pods(self.namespace)))

    def drop_waiting_pods(self) -> None:
        for pod in self.server.pods(self.namespace):
            if "nodeName" not in pod["spec"]:
                self.server.call("DELETE", f"{PATHS['Pod'].format(self.namespace)}/{pod['metadata']['name']}")

    def probe(self, number: int) -> tuple[Counter, Counter]:
        pod, template = self.generator.workload(f"probe-{number}")
        if template:
            self.server.create(template)
        predicted = self.predict(pod)
        bound = self.schedule(pod, template, predicted.total() + SURPLUS, predicted.total())
        if predicted != bound:
            print(json.dumps([pod, template]))
        return predicted, bound

    def run(self) -> tuple[int, list[str]]:
        """Returns how many pods were bound, and the differences."""
        self.server.create({"kind": "Namespace", "metadata": {"name": self.namespace}})
        nodes, slices = self.generator.cluster()
        for item in slices + nodes:
            self.server.create(item)
        self.await_scheduler(nodes)
        for number in range(self.generator.random.randint(0, 6)):
            self.schedule(*self.generator.workload(f"running-{number}"), replicas=1, expected=0)

        total, differences = 0, []
        for number in range(PROBES):
            self.drop_waiting_pods()
            predicted, bound = self.probe(number)
            total += bound.total()
            if predicted != bound:
                differences.append(f"probe {number}: predicted {dict(predicted)}, bound {dict(bound)}")
        self.drop_waiting_pods()
        for kind in ("Node", "ResourceSlice"):
            self.server.call("DELETE", PATHS[kind])
        return total, differences


def main() -> int:
    server = Server()
    for item in device_classes():
        server.create(item, tolerated=409)
    total = failures = 0
    for seed in map(int, sys.argv[1:]):
        bound, differences = Round(server, seed).run()
        total += bound
        failures += len(differences)
        for difference in differences:
            print(f"seed {seed}, {difference}", flush=True)
    print(f"{(len(sys.argv) - 1) * PROBES} probes, {total} pods bound, {failures} differences")
    return 0 if total and not failures else 1


if __name__ == "__main__":
    sys.exit(main())
