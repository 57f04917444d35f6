"""Random storage, and the volumes of a pod."""

from api import make, name_of
from dice import Dice
from nodes import HOST, ZONE, ZONES

DRIVER = "disk.example.com"
SIZES = ["10Gi", "50Gi", "100Gi"]


def reachable_from(key: str, value: str) -> dict:
    terms = [{"matchExpressions": [{"key": key, "operator": "In", "values": [value]}]}]
    return {"nodeAffinity": {"required": {"nodeSelectorTerms": terms}}}


def claim_spec(storage_class: str, size: str = SIZES[0], mode: str = "ReadWriteOnce") -> dict:
    return {"storageClassName": storage_class, "accessModes": [mode], "resources": {"requests": {"storage": size}}}


def disk(name: str, claim: dict, labels: dict, affinity: dict) -> dict:
    """A volume of the CSI driver that is meant for that claim."""
    owner = {key: value for key, value in claim["metadata"].items() if key in ("name", "namespace", "uid")}
    return make("PersistentVolume", name, metadata={"labels": labels}, spec={
        "storageClassName": claim["spec"]["storageClassName"],
        "accessModes": claim["spec"]["accessModes"],
        "capacity": claim["spec"]["resources"]["requests"],
        "csi": {"driver": DRIVER, "volumeHandle": name},
        "claimRef": owner,
        **affinity,
    })


def provisioned(claim: dict, node: dict) -> dict:
    zone = node["metadata"]["labels"].get(ZONE)
    return disk(f"pvc-{claim['metadata']['uid']}", claim, {}, reachable_from(ZONE, zone) if zone else {})


def storage(dice: Dice, nodes: list[dict]) -> list[dict]:
    late = {"volumeBindingMode": "WaitForFirstConsumer"}
    zones = [{"matchLabelExpressions": [{"key": ZONE, "values": dice.sample(ZONES, 2)}]}]
    items = [
        make("StorageClass", "local", provisioner="kubernetes.io/no-provisioner", **late),
        make("StorageClass", "zonal", provisioner=DRIVER, **late, **dice.some(0.5, allowedTopologies=zones)),
        make("StorageClass", "instant", provisioner=DRIVER),
    ]
    for name in map(name_of, nodes):
        driver = {"name": DRIVER, "nodeID": name} | dice.some(0.7, allocatable={"count": dice.one(1, 1, 2, 3)})
        items.append(make("CSINode", name, spec={"drivers": [driver]}))
        items += [
            make("PersistentVolume", f"{name}-ssd-{number}", spec={
                "storageClassName": "local",
                "accessModes": ["ReadWriteOnce"],
                "capacity": {"storage": size},
                "local": {"path": f"/mnt/ssd-{number}"},
                **reachable_from(HOST, name),
            })
            for number, size in enumerate(dice.sample(SIZES, dice.one(0, 1, 2, 3)))
        ]
    return items


def volume(dice: Dice, name: str, namespace: str, known: list[str]) -> tuple[dict, list[dict]]:
    """A pod's volume, and the objects to create for it. Known are the namespace's claims so far."""
    form = dice.choices(["missing", "unbound", "known", "bound", "late", "ephemeral"], [1, 1, 3, 7, 3, 3])[0]
    late = claim_spec(dice.one("local", "local", "zonal"), dice.choice(SIZES))
    if form == "ephemeral":
        return {"name": name, "ephemeral": {"volumeClaimTemplate": {"spec": late}}}, []
    if form == "known" and known:
        return {"name": name, "persistentVolumeClaim": {"claimName": dice.choice(known)}}, []
    source = {"name": name, "persistentVolumeClaim": {"claimName": name}}
    if form == "missing":
        return source, []
    if form == "unbound":
        return source, [make("PersistentVolumeClaim", name, namespace, spec=claim_spec("instant"))]
    known.append(name)
    if form == "late":
        return source, [make("PersistentVolumeClaim", name, namespace, spec=late)]

    spec = claim_spec("instant", mode=dice.one("ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"))
    claim = make("PersistentVolumeClaim", name, namespace, spec=spec | {"volumeName": name})
    labels, affinity = dice.one(
        ({}, {}),
        ({}, reachable_from(ZONE, dice.choice(ZONES))),
        ({ZONE: "__".join(dice.sample(ZONES, dice.one(1, 2)))}, {}),
    )
    return source, [disk(name, claim, labels, affinity), claim]
