"""Makes random changes to the cluster of cluster.bats, and orders relay.py about on stdout.

    python3 storm.py LAB SEED TRUTH_FILE    writes the GiB that end up allocated on each card
"""

import json
import random
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "bench"))
from fill_cluster import Api  # noqa: E402

STEPS = 600
NODES = [f"n{number}" for number in range(1, 7)]
RESOURCES = {"aliyun.com/gpu-mem": "32", "aliyun.com/gpu-count": "2"}
PODS = "/api/v1/namespaces/ml/pods"


class Storm:
    def __init__(self, api: Api, rng: random.Random) -> None:
        self.api, self.rng = api, rng
        self.has_gpus = {"n1": True, "n2": True}
        self.pods = {"a": {"node": "n1", "gib": 4, "card": 0}}

    def change_node(self, name: str) -> None:
        has_gpus = self.rng.random() < 0.75
        resources = RESOURCES if has_gpus else dict.fromkeys(RESOURCES)
        if name not in self.has_gpus:
            self.api.send("POST", "/api/v1/nodes", {"metadata": {"name": name}})
            self.has_gpus[name] = False
        elif self.rng.random() < 0.2:
            self.api.send("DELETE", f"/api/v1/nodes/{name}", {})
            del self.has_gpus[name]
        else:
            status = {"capacity": resources, "allocatable": resources}
            self.api.send("PATCH", f"/api/v1/nodes/{name}/status", {"status": status})
            self.has_gpus[name] = has_gpus

    def create_pod(self, name: str) -> None:
        pod = {"node": self.rng.choice([*NODES, "", ""]), "gib": self.rng.randrange(5), "card": self.rng.randrange(2)}
        limits = {"aliyun.com/gpu-mem": str(pod["gib"])} if pod["gib"] else {}
        container = {"name": "main", "image": "app", "resources": {"limits": limits}}
        spec = {"nodeName": pod["node"], "containers": [container]}
        self.api.send("POST", PODS, {"metadata": {"name": name, **card_note(pod)}, "spec": spec})
        self.pods[name] = pod

    def change_pod(self, name: str) -> None:
        pod, path, luck = self.pods[name], f"{PODS}/{name}", self.rng.random()
        if luck < 0.3:
            self.api.send("DELETE", path, {"gracePeriodSeconds": 0})
            del self.pods[name]
        elif not pod["node"]:
            pod["node"] = self.rng.choice(NODES)
            self.api.send("POST", f"{path}/binding", {"metadata": {"name": name}, "target": {"name": pod["node"]}})
        elif luck < 0.45:
            self.api.send("PATCH", f"{path}/status", {"status": {"phase": "Succeeded"}})
            pod["gib"] = 0
        else:
            pod["card"] = self.rng.randrange(2)
            self.api.send("PATCH", path, {"metadata": card_note(pod)})

    def step(self) -> None:
        name = f"p{self.rng.randrange(40)}"
        if self.rng.random() < 0.1:
            self.change_node(self.rng.choice(NODES))
        elif name in self.pods:
            self.change_pod(name)
        else:
            self.create_pod(name)

    def truth(self) -> dict[str, list[int]] | None:
        cards = {name: [0, 0] for name in NODES if self.has_gpus.get(name)}
        for pod in self.pods.values():
            if pod["node"] in cards:
                cards[pod["node"]][pod["card"]] += pod["gib"]
        return cards or None


def card_note(pod: dict) -> dict:
    return {"annotations": {"ALIYUN_COM_GPU_MEM_IDX": str(pod["card"])} if pod["gib"] else {}}


def main(lab: Path, seed: int, truth: Path) -> None:
    storm = Storm(Api(lab), random.Random(seed))
    for step in range(STEPS):
        storm.step()
        if step % 60 == 30:
            print(storm.rng.randrange(4000), flush=True)
        time.sleep(0.005)
    truth.write_text(json.dumps(storm.truth()))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
