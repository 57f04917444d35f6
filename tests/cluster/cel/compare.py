#!/usr/bin/env python3
"""Gives each line of selectors.txt a pod, and compares what the scheduler does with the listed answer.

The claims have admin access, so that all can have the one device.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).parent
DRIVER = "gpu.example.com"
DRA = "resource.k8s.io/v1"


def kubectl(*args: str, items: list | None = None, check: bool = True) -> str:
    text = json.dumps({"apiVersion": "v1", "kind": "List", "items": items})
    return subprocess.run(["kubectl", *args], input=text, text=True, capture_output=True, check=check).stdout


def create(items: list, check: bool = True) -> set[str]:
    """Returns the names of those that the API server took."""
    made = kubectl("create", "-n", "cel", "--validate=false", "-o", "name", "-f", "-", items=items, check=check)
    return {line.rpartition("/")[2] for line in made.split()}


def make(api_version: str, kind: str, name: str, labels: dict | None = None, **fields) -> dict:
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "labels": labels}, **fields}


def create_cluster() -> None:
    device = json.loads((HERE / "device.json").read_text(encoding="utf-8"))
    pool = {"name": "n", "resourceSliceCount": 1}
    create([
        make("v1", "Namespace", "cel", {"resource.kubernetes.io/admin-access": "true"}),
        make("v1", "Node", "n", status={"capacity": {"pods": "1000"}}),
        make(DRA, "DeviceClass", "any", spec={}),
        make(DRA, "ResourceSlice", "n", spec={"driver": DRIVER, "nodeName": "n", "pool": pool, "devices": [device]}),
    ])


def claim(name: str, text: str) -> dict:
    expression = text.replace("$a", f"device.attributes['{DRIVER}']").replace("$c", f"device.capacity['{DRIVER}']")
    wanted = {"deviceClassName": "any", "adminAccess": True, "selectors": [{"cel": {"expression": expression}}]}
    return make(DRA, "ResourceClaim", name, spec={"devices": {"requests": [{"name": "gpu", "exactly": wanted}]}})


def pod(name: str) -> dict:
    return make("v1", "Pod", name, spec={
        "containers": [{"name": "main", "image": "none"}],
        "resourceClaims": [{"name": "gpu", "resourceClaimName": name}],
        "tolerations": [{"operator": "Exists"}],
    })


def answer_of(item: dict) -> str:
    message = "".join(condition.get("message", "") for condition in item["status"].get("conditions", []))
    if item["spec"].get("nodeName"):
        return "true"
    if "CEL runtime error" in message:
        return "error"
    return "false" if "cannot allocate all claims" in message else f"undecided ({message})"


def main() -> int:
    lines = (HERE / "selectors.txt").read_text(encoding="utf-8").splitlines()
    cases = {f"line-{number}": line.lstrip("?").split(" ", 1) for number, line in enumerate(lines, 1)
             if line and not line.startswith("#")}
    create_cluster()
    create([pod(name) for name in create([claim(name, text) for name, (_, text) in cases.items()], check=False)])

    deadline = time.monotonic() + 60
    while True:
        pods = json.loads(kubectl("get", "pods", "-n", "cel", "-o", "json"))["items"]
        answers = dict.fromkeys(cases, "refused") | {item["metadata"]["name"]: answer_of(item) for item in pods}
        wrong = [f"{answers[name]}, not {listed}: {text}"
                 for name, (listed, text) in cases.items() if answers[name] != listed]
        if not wrong or time.monotonic() > deadline:
            print(*wrong, sep="\n")
            return bool(wrong)
        time.sleep(1)


if __name__ == "__main__":
    sys.exit(main())
