"""Fills a control plane with a benchmark cluster, and knows its true allocation.

Pods are of production size (about 7 KB of JSON each), and every tenth has finished. One on each node is
a DaemonSet's. A GPU node has 8 shared cards of 80 GiB, and 16 of its pods ask for GPU memory.
"""

import http.client
import json
import random
import re
import ssl
import threading
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

TEAMS = [f"team-{n:02}" for n in range(20)]
STARTED = "2026-01-05T08:00:00Z"


@dataclass(frozen=True)
class Shape:
    nodes: int
    pods_per_node: int = 30
    gpu_node_every: int = 4
    scheme: str = "gpushare"  # or "hami"; or "whole", whose cards only the jobs of queues use
    queues: int = 0

    @property
    def name(self) -> str:
        name = f"{self.scheme}-{self.nodes}-nodes-{self.pods_per_node}-pods-gpus-every-{self.gpu_node_every}"
        return f"{name}-{self.queues}-queues" if self.queues else name


class Api:
    def __init__(self, folder: Path) -> None:
        config = (folder / "kubeconfig").read_text()
        self.port = int(re.findall(r"127\.0\.0\.1:(\d+)", config)[0])
        self.token = re.findall(r"token: (\w+)", config)[0]
        self.tls = ssl.create_default_context(cafile=folder / "server.crt")
        self.local = threading.local()

    def send(self, method: str, path: str, body: dict) -> dict:
        if not hasattr(self.local, "link"):
            self.local.link = http.client.HTTPSConnection("127.0.0.1", self.port, context=self.tls)
        kind = "application/merge-patch+json" if method == "PATCH" else "application/json"
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": kind}
        self.local.link.request(method, path, json.dumps(body), headers)
        reply = self.local.link.getresponse()
        text = reply.read()
        if reply.status >= 300:
            raise RuntimeError(f"{method} {path}: {reply.status} {text[:300]!r}")
        return json.loads(text)


def digest(rng: random.Random) -> str:
    return f"{rng.getrandbits(256):064x}"


def card_uuid(node: str, card: int) -> str:
    return f"GPU-{uuid.uuid5(uuid.NAMESPACE_DNS, f'{node}-{card}')}"


def gpu_node_parts(scheme: str, node: str) -> tuple[dict, dict]:
    """Returns resources and annotations."""
    if scheme == "whole":
        return {"nvidia.com/gpu": "8"}, {}
    if scheme == "gpushare":
        return {"aliyun.com/gpu-mem": "640", "aliyun.com/gpu-count": "8"}, {}
    card = {"count": 10, "devmem": 81920, "devcore": 100, "type": "NVIDIA A100-SXM4-80GB", "mode": "hami-core"}
    cards = [{"id": card_uuid(node, n), "index": n, **card, "health": True} for n in range(8)]
    return {"nvidia.com/gpu": "80"}, {"hami.io/node-nvidia-register": json.dumps(cards)}


def gpu_pod_parts(scheme: str, node: str, gib: int, card: int) -> tuple[dict, dict]:
    """Returns limits and annotations."""
    if scheme == "gpushare":
        values = {"IDX": card, "POD": gib, "DEV": 80, "ASSIGNED": "true"}
        return {"aliyun.com/gpu-mem": str(gib)}, {f"ALIYUN_COM_GPU_MEM_{key}": str(values[key]) for key in values}
    return {"nvidia.com/gpu": "1", "nvidia.com/gpumem": str(gib * 1024)}, {
        "hami.io/vgpu-node": node,
        "hami.io/bind-phase": "success",
        "hami.io/vgpu-devices-allocated": f"{card_uuid(node, card)},NVIDIA,{gib * 1024},0:;;",
        "hami.io/vgpu-devices-to-allocate": ";;",
    }


def make_node(rng: random.Random, name: str, number: int, scheme: str | None) -> dict:
    resources = {"cpu": "96", "memory": "768Gi", "pods": "110"}
    labels = {"kubernetes.io/hostname": name, "kubernetes.io/os": "linux", "topology.kubernetes.io/zone": "zone-a"}
    gpu_resources, annotations = gpu_node_parts(scheme, name) if scheme else ({}, {})
    resources |= gpu_resources
    images = [{"names": [f"registry.example/image-{n}@sha256:{digest(rng)}"], "sizeBytes": 10**8} for n in range(30)]
    address = f"198.18.{number // 250}.{number % 250 + 1}"
    return {
        "metadata": {"name": name, "labels": labels, "annotations": annotations},
        "status": {
            "capacity": resources,
            "allocatable": resources,
            "addresses": [{"type": "InternalIP", "address": address}],
            "conditions": [{"type": "Ready", "status": "True", "reason": "KubeletReady"}],
            "images": images,
        },
    }


def make_pod(rng: random.Random, name: str, node: str, limits: dict, annotations: dict) -> dict:
    def container(title: str, extra: dict) -> dict:
        return {
            "name": title,
            "image": f"registry.example/{title}:{rng.randrange(100)}",
            "env": [{"name": f"SETTING_{n}", "value": digest(rng)[:20]} for n in range(8)],
            "resources": {"limits": {"cpu": "2", "memory": "4Gi", **extra}},
            "volumeMounts": [{"name": "config", "mountPath": "/etc/app"}],
            "readinessProbe": {"httpGet": {"path": "/ready", "port": 8080}},
        }

    owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": f"app-{rng.randrange(200)}-5d8f7c", "uid": "1"}
    return {
        "metadata": {
            "name": name,
            "labels": {"app": owner["name"][:-7], "pod-template-hash": "5d8f7c"},
            "annotations": {"checksum/config": digest(rng)} | annotations,
            "ownerReferences": [owner | {"controller": True}],
        },
        "spec": {
            "nodeName": node,
            "containers": [container("main", limits), container("proxy", {})],
            "volumes": [{"name": "config", "configMap": {"name": "app"}}],
        },
    }


def make_status(rng: random.Random, phase: str) -> dict:
    kinds = ["Initialized", "Ready", "ContainersReady", "PodScheduled"]
    containers = [
        {
            "name": title,
            "ready": phase == "Running",
            "restartCount": 0,
            "image": f"registry.example/{title}",
            "imageID": f"registry.example/{title}@sha256:{digest(rng)}",
            "containerID": f"containerd://{digest(rng)}",
            "state": {"running": {"startedAt": STARTED}},
        }
        for title in ("main", "proxy")
    ]
    conditions = [{"type": kind, "status": "True", "lastTransitionTime": STARTED} for kind in kinds]
    return {"status": {"phase": phase, "startTime": STARTED, "conditions": conditions, "containerStatuses": containers}}


def fill_node(api: Api, shape: Shape, number: int) -> tuple[str, list[int]]:
    rng, node, has_gpus = random.Random(number), f"node-{number:05}", number % shape.gpu_node_every == 0
    api.send("POST", "/api/v1/nodes", make_node(rng, node, number, shape.scheme if has_gpus else None))
    allocated = [0] * 8 if has_gpus else []
    for slot in range(shape.pods_per_node):
        gib = rng.choice([4, 8, 16, 24, 40]) if has_gpus and slot < 16 and shape.scheme != "whole" else 0
        phase = "Succeeded" if slot % 10 == 9 else "Running"
        name, pods = f"pod-{number:05}-{slot:02}", f"/api/v1/namespaces/{rng.choice(TEAMS)}/pods"
        limits, annotations = gpu_pod_parts(shape.scheme, node, gib, slot % 8) if gib else ({}, {})
        pod = make_pod(rng, name, node, limits, annotations)
        if slot == shape.pods_per_node - 2:
            pod["metadata"]["ownerReferences"][0] |= {"kind": "DaemonSet", "name": "agent"}
        api.send("POST", pods, pod)
        api.send("PATCH", f"{pods}/{name}/status", make_status(rng, phase))
        if gib and phase == "Running":
            allocated[slot % 8] += gib
    return node, allocated


@contextmanager
def waiting_pods(folder: Path, count: int) -> Iterator[None]:
    """Pods with no node, which ask for every size from 1 to 100 GiB."""
    api, rng, pods = Api(folder), random.Random(0), f"/api/v1/namespaces/{TEAMS[0]}/pods"
    try:
        for number in range(count):
            limits = {"aliyun.com/gpu-mem": str(number % 100 + 1)}
            api.send("POST", pods, make_pod(rng, f"waiting-{number:04}", "", limits, {}))
        yield
    finally:
        Api(folder).send("DELETE", f"{pods}?fieldSelector=spec.nodeName%3D", {})


def fill(folder: Path, shape: Shape) -> dict[str, list[int]]:
    """Returns, for each GPU node, the GiB allocated on each card."""
    api = Api(folder)
    for team in TEAMS:
        api.send("POST", "/api/v1/namespaces", {"metadata": {"name": team}})
    with ThreadPoolExecutor(8) as pool:
        nodes = pool.map(lambda number: fill_node(api, shape, number), range(shape.nodes))
        return {node: cards for node, cards in nodes if cards}
