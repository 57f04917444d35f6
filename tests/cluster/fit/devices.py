"""Random DRA devices, and claims for them.

They keep clear of two faults of kube-scheduler 1.34, which later releases have mended. It checks a
capacity against the wrong device of a slice, so a cluster with shareable cards has one to a node.
And it leaks the counters of a tainted device, so a partitionable card is never tainted.
"""

from api import make
from dice import LARGE, PLAIN, USUAL, Dice

DRIVER = "gpu.nvidia.com"
NIC = "nic.example.com"
ATTRIBUTES = f"device.attributes['{DRIVER}']"
MEMORY = f"device.capacity['{DRIVER}'].memory"
ROOT = "resource.kubernetes.io/pcieRoot"
MODELS = ["NVIDIA L4", "NVIDIA A100"]
FAULT = {"key": "example.com/faulty", "value": "fan", "effect": "NoSchedule"}


def cel(expression: str) -> list[dict]:
    return [{"cel": {"expression": expression}}]


def device_classes() -> list[dict]:
    tests = {f"{kind}.nvidia.com": f"device.driver == '{DRIVER}' && {ATTRIBUTES}.type == '{kind}'"
             for kind in ("gpu", "mig")} | {NIC: f"device.driver == '{NIC}'"}
    return [make("DeviceClass", name, spec={"selectors": cel(test)}) for name, test in tests.items()]


def device(name: str, gib: int, attributes: dict, **strings: str) -> dict:
    return {
        "name": name,
        "attributes": attributes | {key: {"string": value} for key, value in strings.items()},
        "capacity": {"memory": {"value": f"{gib}Gi"}},
    }


def quarters(first: int, count: int) -> dict:
    """The counters of so many quarters of a card of 40 GiB."""
    return {"memory": {"value": f"{10 * count}Gi"}, **{f"q{i}": {"value": "1"} for i in range(first, first + count)}}


def resource_slice(name: str, node: str, driver: str, pool: dict, **content: list) -> dict:
    pool = {"name": node, "generation": 2, "resourceSliceCount": 1} | pool
    return make("ResourceSlice", name, spec={"driver": driver, "nodeName": node, "pool": pool, **content})


def broken_update(dice: Dice, current: dict) -> list[dict]:
    """The next generation of a pool: one of its two slices, or two that list the same devices."""
    spec = current["spec"] | {"pool": current["spec"]["pool"] | {"generation": 3, "resourceSliceCount": 2}}
    return [make("ResourceSlice", f"update-{number}", spec=spec) for number in range(dice.one(1, 2))]


class Devices:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.forms = dice.one(["shareable"], ["plain"], ["plain"], ["plain", "partitionable"], ["partitionable"])

    def root(self) -> dict:
        return {ROOT: {"string": self.dice.one("pci0000:00", "pci0000:80")}}

    def card(self, index: int, uuid: str) -> tuple[list[dict], list[dict]]:
        """Its devices and its counter sets."""
        dice, name, form = self.dice, f"gpu-{index}", self.dice.choice(self.forms)
        common = self.root() | dice.some(0.5, ecc={"bool": dice.chance(0.7)}) | {
            "index": {"int": index},
            "productName": {"string": dice.choice(MODELS)},
            "driverVersion": {"version": dice.one("550.54.15", "570.86.10")},
        }
        whole = device(name, dice.one(24, 40) if form == "plain" else 40, common, type="gpu", uuid=uuid)
        if form != "partitionable" and dice.uses("device-taints", 0.2):
            whole["taints"] = [FAULT]
        if form == "shareable":
            whole["allowMultipleAllocations"] = True
            whole["capacity"]["memory"]["requestPolicy"] = dice.one(
                {"default": "8Gi", "validRange": {"min": "8Gi", "step": "4Gi", "max": "24Gi"}},
                {"default": "10Gi", "validValues": ["10Gi", "20Gi"]},
                None,
            )
        if form != "partitionable":
            return [whole], []

        whole["consumesCounters"] = [{"counterSet": name, "counters": quarters(0, 4)}]
        devices = [whole]
        for first, count in [(0, 2), (2, 2), (0, 1), (3, 1)]:
            piece = device(f"{name}-mig-{first}-{count}", 10 * count, common, type="mig", parentUUID=uuid)
            devices.append({**piece, "consumesCounters": [{"counterSet": name, "counters": quarters(first, count)}]})
        dice.shuffle(devices)
        return devices, [{"name": name, "counters": quarters(0, 4)}]

    def of_node(self, node: str) -> list[dict]:
        dice = self.dice
        count = 1 if "shareable" in self.forms else dice.randint(1, 3 if "partitionable" in self.forms else 5)
        cards = [self.card(index, f"GPU-{node}-{index}") for index in range(count)]
        devices = [item for devices, _ in cards for item in devices]
        counters = [item for _, sets in cards for item in sets]
        items = [resource_slice(node, node, DRIVER, {}, devices=devices, sharedCounters=counters)]
        if dice.uses("pools", 0.3):
            outdated = [device("gpu-9", 24, {}, type="gpu", uuid=f"GPU-{node}-9")]
            items.append(resource_slice(f"{node}-old", node, DRIVER, {"generation": 1}, devices=outdated))
        if dice.uses("other-devices", 0.8):
            nics = [{"name": f"nic-{index}", "attributes": self.root()} for index in range(dice.randint(1, 3))]
            items.append(resource_slice(f"{node}-nic", node, NIC, {}, devices=nics))
        if not counters and dice.uses("device-taints", 0.2):
            selector = {"driver": DRIVER, "pool": node} | dice.some(0.8, device="gpu-0")
            items.append(make("DeviceTaintRule", node, spec={"deviceSelector": selector, "taint": FAULT}))
        return items

    def test(self) -> str:
        dice = self.dice
        model, size = dice.choice(MODELS), f"quantity('{dice.one(20, 24, 30)}Gi')"
        plain = [
            f"{ATTRIBUTES}.productName {dice.one('==', '!=')} '{model}'",
            f"{MEMORY}.compareTo({size}) {dice.one('>=', '<=', '>')} 0",
            f"!{MEMORY}.isGreaterThan({size})",
        ]
        return dice.choice(plain if not dice.uses("cel", 0.8) else [
            f"{ATTRIBUTES}.index {dice.one('<', '>=', '!=')} {dice.randint(0, 2)}",
            f"{ATTRIBUTES}.index in {dice.sample(range(4), 2)}",
            f"{ATTRIBUTES}.index % 2 == 0 ? true : {dice.choice(plain)}",
            f"{ATTRIBUTES}.productName in ['{model}', 'NVIDIA H100']",
            f"{ATTRIBUTES}.productName.lowerAscii().matches('^.*{dice.one('a[0-9]+', '(l4|t4)')}$')",
            f"{ATTRIBUTES}.productName.{dice.one('contains', 'endsWith', 'startsWith')}('{model[-2:]}')",
            f"{ATTRIBUTES}.productName.split(' ')[1].size() > 2",
            f"has({ATTRIBUTES}.ecc) && {ATTRIBUTES}.ecc",
            f"!('ecc' in {ATTRIBUTES})",
            f"{ATTRIBUTES}.driverVersion.{dice.one('isGreaterThan', 'isLessThan')}(semver('560.0.0'))",
            f"{ATTRIBUTES}.driverVersion.major() >= 570",
            f"cel.bind(gpu, {ATTRIBUTES}, gpu.index > 0 || gpu.productName == '{model}')",
            f"{MEMORY}.sub(quantity('4Gi')).isLessThan({size})",
        ])

    def option(self, sort: str) -> dict:
        dice, has_shares = self.dice, "shareable" in self.forms
        is_mig = "partitionable" in self.forms and dice.chance(0.6)
        option: dict = {"deviceClassName": "mig.nvidia.com" if is_mig else DRIVER}
        if has_shares and dice.chance(0.8):
            option["capacity"] = {"requests": {"memory": f"{dice.one(6, 10, 13, 22)}Gi"}}
        if sort == PLAIN:
            return option
        count = 1 if has_shares else dice.one(1, 1, 2) + (sort == LARGE)
        option |= {"allocationMode": "All"} if dice.chance(0.07) else {"count": count}
        if dice.chance(0.4):
            tests = [f"({self.test()})" for _ in range(dice.one(1, 1, 2))]
            option["selectors"] = cel(dice.one(" && ", " || ", " || ").join(tests))
        if dice.uses("device-taints", 0.3):
            option["tolerations"] = [{"key": FAULT["key"], "operator": "Exists"}]
        return option

    def request(self, name: str, sort: str) -> dict:
        if sort == USUAL and self.dice.chance(0.15):
            return {"name": name, "firstAvailable": [{"name": rank, **self.option(sort)} for rank in ("best", "next")]}
        return {"name": name, "exactly": self.option(sort)}

    def claim_specs(self, sort: str) -> list[dict]:
        """Those of one pod's claims."""
        dice = self.dice
        count = dice.one(1, 1, 2) if sort == USUAL else 1
        requests = [self.request(f"gpu-{number}", sort) for number in range(count)]
        claims = [{"requests": requests}]
        if sort == USUAL and dice.uses("other-devices", 0.4):
            nic = {"name": "nic", "exactly": {"deviceClassName": NIC}}
            if dice.chance(0.5):
                requests.append(nic)
            else:
                claims.append({"requests": [nic]})
        if sort == USUAL and dice.uses("constraints", 0.5):
            own = f"{DRIVER}/{dice.one('productName', 'parentUUID' if 'partitionable' in self.forms else 'ecc')}"
            constraint = {"matchAttribute": ROOT if requests[-1]["name"] == "nic" else dice.one(ROOT, own)}
            names = [request["name"] for request in requests[:2]]
            claims[0]["constraints"] = [constraint | dice.some(0.3, requests=names)]
        return [{"devices": claim} for claim in claims]
