"""How each scheme writes a node's cards, a pod's request and a pod's cards. It follows docs/schemes.md."""

import json

from model import CONTAINERS_PER_CARD, SLOTS_PER_CARD, App, Cards, Load, Node

GPU = "nvidia.com/gpu"
MIG = "nvidia.com/mig-3g.20gb"
DRIVER = "gpu.nvidia.com"
KOORDINATOR = "koordinator.sh/gpu"
SCHEDULERS = {"hami": "hami-scheduler", "volcano-vgpu": "volcano", "volcano-gpu-share": "volcano",
              "kai": "kai-scheduler", "koordinator": "koord-scheduler"}


def capacity(node: Node) -> dict:
    cards, gib, containers = node.cards, node.cards * node.card_gib, node.cards * CONTAINERS_PER_CARD
    return {
        "mig": {MIG: cards * SLOTS_PER_CARD["mig"]},
        "gpushare": {"aliyun.com/gpu-mem": gib, "aliyun.com/gpu-count": cards},
        "hami": {GPU: containers},
        "volcano-vgpu": {"volcano.sh/vgpu-number": containers, "volcano.sh/vgpu-memory": gib * 1024,
                         "volcano.sh/vgpu-cores": cards * 100},
        "volcano-gpu-share": {"volcano.sh/gpu-number": cards, "volcano.sh/gpu-memory": gib * 1024},
        "koordinator": {f"{KOORDINATOR}{part}": cards * 100 for part in ("", "-core", "-memory-ratio", ".shared")}
        | {f"{KOORDINATOR}-memory": f"{gib}Gi"},
        "dra": {},
    }.get(node.scheme, {GPU: cards * SLOTS_PER_CARD.get(node.scheme, 1)})


def node_labels(node: Node) -> dict:
    plain = {f"{GPU}.count": str(node.cards), f"{GPU}.memory": str(node.card_gib * 1000),
             f"{GPU}.product": f"Model-{node.card_gib}"}
    shared = plain | {f"{GPU}.replicas": str(SLOTS_PER_CARD.get(node.scheme)), f"{GPU}.sharing-strategy": node.scheme}
    return {"whole": plain, "kai": plain, "time-slicing": shared, "mps": shared,
            "mig": plain | {f"{MIG}.memory": "7000"}}.get(node.scheme, {})


def node_annotations(node: Node) -> dict:
    def register(rest: str) -> str:
        return "".join(f"GPU-{node.name}-{card},{CONTAINERS_PER_CARD},{node.card_gib * 1024},{rest}:"
                       for card in range(node.cards))
    return {
        "hami": {"hami.io/node-nvidia-register": register(f"100,NVIDIA-Model-{node.card_gib},0,true")},
        "volcano-vgpu": {"volcano.sh/node-vgpu-register": register(f"NVIDIA-Model-{node.card_gib},true,hami-core")},
    }.get(node.scheme, {})


def limits(scheme: str, app: App) -> dict:
    percent = app.gpus * app.gib * 100 // 16
    return {
        "mig": {MIG: app.gpus},
        "gpushare": {"aliyun.com/gpu-mem": app.gib},
        "hami": {GPU: app.gpus, "nvidia.com/gpumem": app.gib * 1024},
        "volcano-vgpu": {"volcano.sh/vgpu-number": app.gpus, "volcano.sh/vgpu-memory": app.gib * 1024},
        "volcano-gpu-share": {"volcano.sh/gpu-memory": app.gib * 1024},
        "kai": {GPU: app.gpus} if app.gib == 16 else {},
        "koordinator": {f"{KOORDINATOR}.shared": app.gpus, f"{KOORDINATOR}-memory-ratio": percent},
        "dra": {},
    }.get(scheme, {GPU: app.gpus})


def request_annotations(scheme: str, app: App) -> dict:
    is_fraction = scheme == "kai" and app.gib < 16
    return {"gpu-fraction": str(app.gib / 16), "gpu-fraction-num-devices": str(app.gpus)} if is_fraction else {}


def card_annotations(node: Node, app: App, cards: Cards) -> dict:
    entries = "".join(f"GPU-{node.name}-{card},NVIDIA,{app.gib * 1024},0:" for card in cards)
    minors = [{"minor": card, "resources": {f"{KOORDINATOR}-memory-ratio": app.gib * 100 // 16}} for card in cards]
    return {
        "gpushare": {"ALIYUN_COM_GPU_MEM_IDX": str(sum(cards))},
        "hami": {"hami.io/vgpu-node": node.name, "hami.io/vgpu-devices-allocated": entries + ";"},
        "volcano-vgpu": {"volcano.sh/vgpu-ids-new": entries},
        "volcano-gpu-share": {"volcano.sh/gpu-index": str(sum(cards))},
        "koordinator": {"scheduling.koordinator.sh/device-allocated": json.dumps({"gpu": minors})},
    }.get(node.scheme, {})


def card_labels(node: Node, app: App, cards: Cards) -> dict:
    groups = [f"{node.name}-{card}" for card in cards if node.scheme == "kai" and app.gib < 16]
    return {"runai-gpu-group" + f"/{group}" * (len(groups) > 1): group for group in groups}


def claim_spec(gpus: int) -> dict:
    return {"devices": {"requests": [{"name": "gpus", "exactly": {"deviceClassName": DRIVER, "count": gpus}}]}}


def claim_status(node: Node, cards: Cards) -> dict:
    results = [{"request": "gpus", "driver": DRIVER, "pool": node.name, "device": f"gpu-{card}"} for card in cards]
    term = {"matchFields": [{"key": "metadata.name", "operator": "In", "values": [node.name]}]}
    return {"allocation": {"devices": {"results": results}, "nodeSelector": {"nodeSelectorTerms": [term]}}}


def node_companions(node: Node, load: Load) -> list[dict]:
    metadata, size = {"name": node.name}, f"{node.card_gib}Gi"
    if node.scheme == "koordinator":
        resources = {f"{KOORDINATOR}-core": 100, f"{KOORDINATOR}-memory-ratio": 100, f"{KOORDINATOR}-memory": size}
        devices = [{"type": "gpu", "minor": card, "health": True, "resources": resources} for card in range(node.cards)]
        return [{"apiVersion": "scheduling.koordinator.sh/v1alpha1", "kind": "Device", "metadata": metadata,
                 "spec": {"devices": devices}}]
    if node.scheme == "dra":
        devices = [{"name": f"gpu-{card}", "attributes": {"type": {"string": "gpu"}},
                    "capacity": {"memory": {"value": size}}} for card in range(node.cards)]
        pool = {"name": node.name, "generation": 1, "resourceSliceCount": 1}
        return [{"apiVersion": "resource.k8s.io/v1", "kind": "ResourceSlice", "metadata": metadata,
                 "spec": {"driver": DRIVER, "nodeName": node.name, "pool": pool, "devices": devices}}]
    groups = sorted({group for pod, cards in load for group in card_labels(node, pod.app, cards).values()})
    return [{
        "kind": "Pod",
        "metadata": {"name": f"gpu-reservation-{group}", "namespace": "kai-resource-reservation",
                     "labels": {"app": "kai-resource-reservation", "runai-gpu-group": group}},
        "spec": {"nodeName": node.name, "containers": [{"name": "main", "resources": {"limits": {GPU: 1}}}]},
        "status": {"phase": "Running"},
    } for group in groups]


def cluster_companions(scheme: str) -> list[dict]:
    def config(name: str) -> dict:
        metadata = {"name": name, "namespace": "kube-system", "labels": {"app.kubernetes.io/version": "2.10.0"}}
        return {"kind": "ConfigMap", "metadata": metadata, "data": {"device-config.yaml": f"nvidia: {settings}"}}

    def dra(kind: str, metadata: dict, spec: dict) -> dict:
        return {"apiVersion": "resource.k8s.io/v1", "kind": kind, "metadata": metadata, "spec": spec}

    settings = json.dumps({"resourceCountName": GPU} if scheme == "hami" else {"gpuMemoryFactor": 1})
    return {
        "hami": [config("hami-scheduler-device")],
        "volcano-vgpu": [config("volcano-vgpu-device-config")],
        "dra": [dra("DeviceClass", {"name": DRIVER},
                    {"selectors": [{"cel": {"expression": f"device.driver == '{DRIVER}'"}}]})]
        + [dra("ResourceClaimTemplate", {"name": f"gpus-{gpus}", "namespace": "ml"}, {"spec": claim_spec(gpus)})
           for gpus in range(1, 5)],
    }.get(scheme, [])
