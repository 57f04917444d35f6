#!/usr/bin/env python3
"""Compare `fit -f` with the real API server on random pods, limit ranges, classes and quotas.

    differential.py FIRST_SEED COUNT

Each seed has a namespace. A dry run tells whether the server takes the pod and what it adds, and
creating copies tells how many its quotas let in.
"""

import json
import random
import subprocess
import sys
import time

GPU = "amd.com/gpu"
NODE = {"cpu": "24", "memory": "48Gi", GPU: "3", "pods": "110"}
COPIES = 6
SIZES = {"cpu": ["500m", "1", "2", "5", "9"], "memory": ["1Gi", "1536Mi", "4Gi", "10Gi", "20Gi"]}
HARD = {"cpu": "20", "requests.cpu": "12", "limits.cpu": "21", "requests.memory": "30Gi", "limits.memory": "41Gi",
        f"requests.{GPU}": "4", f"limits.{GPU}": "1", "pods": "3", "count/pods": "2"}
TAINT = {"key": "sandbox", "value": "yes", "effect": "NoSchedule"}


def kubectl(*words: str, items: list, check: bool = True) -> subprocess.CompletedProcess:
    done = subprocess.run(["kubectl", *words, "-f", "-"], capture_output=True, text=True, check=False,
                          input=json.dumps({"apiVersion": "v1", "kind": "List", "items": items}))
    if check and done.returncode:
        sys.exit(done.stderr)
    return done


def create(pods: list, *flags: str) -> list:
    """Those that the server takes, as it stores them."""
    done = kubectl("create", "--validate=false", "-o", "jsonpath={@}{'\\n'}", *flags, items=pods, check=False)
    return [json.loads(line) for line in done.stdout.splitlines()]


def item(kind: str, name: str, namespace: str | None = None, version: str = "v1", **members) -> dict:
    return {"apiVersion": version, "kind": kind, "metadata": {"name": name, "namespace": namespace}, **members}


def cluster_objects() -> list:
    status = {"capacity": NODE, "conditions": [{"type": "Ready", "status": "True"}]}
    boxed = item("Node", "boxed", spec={"taints": [TAINT]}, status=status)
    boxed["metadata"]["labels"] = {"runtime": "box"}
    runtime = {"version": "node.k8s.io/v1", "handler": "h"}
    priority = {"version": "scheduling.k8s.io/v1"}
    return [item("Node", "plain", status=status), boxed,
            item("RuntimeClass", "heavy", overhead={"podFixed": {"cpu": "3", "memory": "7Gi"}}, **runtime),
            item("RuntimeClass", "boxed", scheduling={"nodeSelector": {"runtime": "box"}, "tolerations": [TAINT]},
                 **runtime),
            item("RuntimeClass", "anywhere", scheduling={"tolerations": [{"operator": "Exists"}]}, **runtime),
            item("PriorityClass", "usual", value=5, globalDefault=True, **priority),
            item("PriorityClass", "high", value=9, **priority)]


def some_sizes(dice: random.Random, chance: float, keys: list) -> dict:
    """Lists of resources under some of the keys, rising in their order."""
    lists: dict = {}
    for resource, sizes in SIZES.items():
        for key, index in zip(keys, sorted(dice.choices(range(len(sizes)), k=len(keys)))):
            if dice.random() < chance:
                lists.setdefault(key, {})[resource] = sizes[index]
    return lists


def make_pod(dice: random.Random, namespace: str) -> dict:
    chance = dice.choice([0, 0.4, 0.9])

    def container(name: str, **members) -> dict:
        return {"name": name, "image": "i", "resources": some_sizes(dice, chance, ["requests", "limits"]), **members}

    spec = {"schedulerName": "none", "containers": [container("main")]}
    flawed = [("1", None), (None, "500m"), ("1", "2")]
    amounts = dice.choice([(None, "1"), ("1", "1000m"), (None, "2")] * 8 + flawed)
    for key, amount in zip(["requests", "limits"], amounts):
        if amount:
            spec["containers"][0]["resources"].setdefault(key, {})[GPU] = amount
    extras = {
        "containers": spec["containers"] + [container("second")],
        "initContainers": [container(f"init{i}", restartPolicy=dice.choice([None, "Always"])) for i in range(2)],
        "runtimeClassName": dice.choice(["heavy", "boxed", "anywhere"] * 3 + ["missing"]),
        "priorityClassName": dice.choice(["high"] * 4 + ["system-node-critical", "missing"]),
        "activeDeadlineSeconds": 60,
    }
    rare = {"resources": some_sizes(dice, 0.6, ["requests", "limits"]), "priority": dice.choice([5, 9]),
            "nodeSelector": {"runtime": dice.choice(["box", "other"])}}
    spec |= {key: value for key, value in extras.items() if dice.random() < 0.3}
    spec |= {key: value for key, value in rare.items() if dice.random() < 0.1}
    return item("Pod", "p", namespace, spec=spec)


def make_limit_range(dice: random.Random, namespace: str) -> dict:
    limits = [{"type": "Container", **some_sizes(dice, 0.3, ["min", "defaultRequest", "default", "max"])}]
    if dice.random() < 0.2 and "max" not in limits[0]:
        limits[0]["maxLimitRequestRatio"] = {"cpu": dice.choice(["2", "2500m", "10"])}
    if dice.random() < 0.2:
        limits.append({"type": "Pod", **some_sizes(dice, 0.4, ["min", "max"])})
    return item("LimitRange", "limits", namespace, spec={"limits": limits})


def make_quota(dice: random.Random, name: str, namespace: str) -> dict:
    spec: dict = {"hard": dict(dice.sample(sorted(HARD.items()), 2))}
    if dice.random() < 0.3:
        scope = dice.choice(["Terminating", "NotTerminating", "BestEffort", "NotBestEffort"])
        spec = {"hard": {"pods": "1"}, "scopes": [scope]}
    if dice.random() < 0.4:
        test = dice.choice(["In", "NotIn", "Exists", "DoesNotExist"])
        values = [dice.choice(["usual", "high"])] if test.endswith("In") else []
        term = {"scopeName": "PriorityClass", "operator": test, "values": values}
        spec["scopeSelector"] = {"matchExpressions": [term]}
    used = {entry: dice.choice(["0", "0", "1"]) for entry in spec["hard"]}
    return item("ResourceQuota", name, namespace, spec=spec, status={"hard": spec["hard"], "used": used})


def number(quantity: str) -> float:
    for suffix, factor in {"m": 0.001, "Mi": 2**20, "Gi": 2**30}.items():
        if quantity.endswith(suffix):
            return int(quantity.removesuffix(suffix)) * factor
    return int(quantity)


def request_of(spec: dict, resource: str) -> float:
    def own(holder: dict) -> float:
        return number(holder.get("resources", {}).get("requests", {}).get(resource, "0"))

    running = peak = 0.0
    for container in spec.get("initContainers", []):
        peak = max(peak, running + own(container))
        running += own(container) if container.get("restartPolicy") else 0
    total = max(peak, running + sum(map(own, spec["containers"])))
    return (own(spec) or total) + number(spec.get("overhead", {}).get(resource, "0"))


def room_for(spec: dict) -> int:
    """On the two nodes, for a pod as the server has stored it."""
    each = min(int(number(NODE[name]) // request_of(spec, name)) for name in NODE if request_of(spec, name))
    selected = spec.get("nodeSelector", {}).get("runtime")
    tolerates = any(toleration.get("key") in (None, "sandbox") for toleration in spec["tolerations"])
    return each * ((selected is None) + (selected != "other" and tolerates))


def set_up(objects: list, namespace: str) -> None:
    """The server's plugins read from caches, so this waits until a last quota bites."""
    none = {"pods": "0"}
    objects = [*objects, item("Namespace", namespace),
               item("ResourceQuota", "last", namespace, spec={"hard": none}, status={"hard": none, "used": none})]
    kubectl("apply", "--server-side", "--validate=false", items=objects)
    kubectl("apply", "--server-side", "--validate=false", "--subresource=status",
            items=[each for each in objects if each["kind"] == "ResourceQuota"])
    probe = item("Pod", "p", namespace, spec={"containers": [{"name": "c", "image": "i"}]})
    while create([probe], "--dry-run=server"):
        time.sleep(0.1)


def main() -> None:
    first, count = map(int, sys.argv[1:])
    pods, objects = {}, {}
    for seed in range(first, first + count):
        dice, name = random.Random(seed), f"seed-{seed}"
        pods[name] = make_pod(dice, name)
        objects[name] = [make_limit_range(dice, name) for _ in range(dice.randrange(2))]
        objects[name] += [make_quota(dice, f"q{i}", name) for i in range(dice.randrange(3))]
    namespaced = [each for name in pods for each in [item("Namespace", name), *objects[name]]]
    set_up(cluster_objects() + namespaced, f"after-{first}")

    answers = {name: json.loads(subprocess.run(["kubectl-inspect-gpushare", "fit", "-f", "-", "-o", "json"], text=True,
                                               input=json.dumps(pod), stdout=subprocess.PIPE, check=False).stdout)
               for name, pod in pods.items()}
    admitted = create(list(pods.values()), "--dry-run=server")
    room = {pod["metadata"]["namespace"]: room_for(pod["spec"]) for pod in admitted}
    copies = [item("Pod", f"p{i}", name, spec=pods[name]["spec"])
              for name in room for i in range(min(room[name], COPIES))]
    created = [pod["metadata"]["namespace"] for pod in create(copies)]

    wrong = [name for name in pods if answers[name]["count"] != created.count(name)]
    for name in wrong:
        print(f"{name}: fit says {answers[name]['count']}, the server {created.count(name)}", answers[name]["remarks"],
              json.dumps([each["spec"] for each in [pods[name], *objects[name]]]), sep="\n  ")
    capped = sum(created.count(name) < room[name] for name in room)
    print(f"{count} pods: {count - len(room)} refused, {capped} capped by a quota, {len(wrong)} wrong")
    sys.exit(bool(wrong) or not 0 < capped < len(room) < count)


if __name__ == "__main__":
    main()
