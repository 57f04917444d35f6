"""The lab's API server."""

import base64
import http.client
import json
import os
import ssl
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import yaml

PATIENCE_SECONDS = int(os.environ.get("FIT_PATIENCE_SECONDS", "60"))

# The API version and the resource of each kind, in an order in which they can be deleted.
KINDS = {
    "ResourceQuota": ("v1", "resourcequotas"),
    "PodDisruptionBudget": ("policy/v1", "poddisruptionbudgets"),
    "Pod": ("v1", "pods"),
    "ReplicaSet": ("apps/v1", "replicasets"),
    "LimitRange": ("v1", "limitranges"),
    "PersistentVolumeClaim": ("v1", "persistentvolumeclaims"),
    "ResourceClaim": ("resource.k8s.io/v1", "resourceclaims"),
    "ResourceClaimTemplate": ("resource.k8s.io/v1", "resourceclaimtemplates"),
    "DeviceClass": ("resource.k8s.io/v1", "deviceclasses"),
    "DeviceTaintRule": ("resource.k8s.io/v1alpha3", "devicetaintrules"),
    "ResourceSlice": ("resource.k8s.io/v1", "resourceslices"),
    "PersistentVolume": ("v1", "persistentvolumes"),
    "StorageClass": ("storage.k8s.io/v1", "storageclasses"),
    "CSINode": ("storage.k8s.io/v1", "csinodes"),
    "RuntimeClass": ("node.k8s.io/v1", "runtimeclasses"),
    "PriorityClass": ("scheduling.k8s.io/v1", "priorityclasses"),
    "Node": ("v1", "nodes"),
    "Namespace": ("v1", "namespaces"),
}

T = TypeVar("T")


class Refused(RuntimeError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def make(kind: str, name: str, namespace: str | None = None, metadata: dict | None = None, **fields: object) -> dict:
    names = {"name": name, "namespace": namespace} if namespace else {"name": name}
    return {"apiVersion": KINDS[kind][0], "kind": kind, "metadata": names | (metadata or {}), **fields}


def name_of(item: dict) -> str:
    return item["metadata"]["name"]


def key_of(item: dict) -> str:
    return f"{item['metadata']['namespace']}/{name_of(item)}"


def list_path(kind: str, namespace: str | None = None) -> str:
    version, resource = KINDS[kind]
    root = "/api" if version == "v1" else "/apis"
    return f"{root}/{version}/namespaces/{namespace}/{resource}" if namespace else f"{root}/{version}/{resource}"


def path_of(item: dict) -> str:
    return f"{list_path(item['kind'], item['metadata'].get('namespace'))}/{name_of(item)}"


def wait_for(what: str, look: Callable[[], T | None]) -> T:
    """The first true value that look gives."""
    began = time.monotonic()
    while not (seen := look()):
        waited = time.monotonic() - began
        if waited > PATIENCE_SECONDS:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(min(0.005 + waited / 4, 0.25))
    return seen


class Server:
    """One connection, since a kubectl for each of thousands of requests would take minutes."""

    def __init__(self, kubeconfig: Path) -> None:
        config = yaml.safe_load(kubeconfig.read_text())
        cluster = config["clusters"][0]["cluster"]
        context = ssl.create_default_context(cadata=base64.b64decode(cluster["certificate-authority-data"]).decode())
        self.connection = http.client.HTTPSConnection(urlsplit(cluster["server"]).netloc, context=context)
        self.token = config["users"][0]["user"]["token"]

    def call(self, method: str, path: str, body: dict | None = None, tolerated: int = 0) -> dict:
        form = "application/merge-patch+json" if method == "PATCH" else "application/json"
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": form}
        self.connection.request(method, path, json.dumps(body) if body else None, headers)
        response = self.connection.getresponse()
        answer = json.load(response)
        if response.status >= 300 and response.status != tolerated:
            raise Refused(response.status, f"{method} {path}: {answer.get('message')}")
        return answer

    def create(self, item: dict, tolerated: int = 0) -> dict:
        return self.call("POST", list_path(item["kind"], item["metadata"].get("namespace")), item, tolerated)

    def get(self, item: dict) -> dict:
        return self.call("GET", path_of(item))

    def set_status(self, item: dict, status: dict) -> dict:
        return self.call("PATCH", f"{path_of(item)}/status", {"status": status})

    def delete(self, item: dict) -> None:
        self.call("DELETE", f"{path_of(item)}?gracePeriodSeconds=0", tolerated=404)

    def items(self, kind: str, namespace: str | None = None, revision: str | None = None) -> list[dict]:
        query = f"?resourceVersion={revision}&resourceVersionMatch=Exact" if revision else ""
        found = self.call("GET", list_path(kind, namespace) + query)["items"]
        return [{"apiVersion": KINDS[kind][0], "kind": kind, **item} for item in found]

    def revision(self) -> str:
        """Of the whole cluster, as all kinds are in one etcd. It can be listed for some minutes."""
        return self.call("GET", list_path("Namespace") + "?limit=1")["metadata"]["resourceVersion"]
