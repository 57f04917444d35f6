"""The `scale` scenario: each command at Kubernetes' limit of 5,000 nodes and 150,000 pods, and at a tenth of that."""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TextIO

from big_cluster import CARDS, write_cluster, write_metrics, write_yaml
from fragmented import write_fragmented
from waiting import least_costs

SMALL, LARGE = 500, 5000
NODES_PER_WAITING_POD = 5

MOST_MIB_OF_A_VIEW = 100
MOST_MIB_OF_A_QUESTION = 250_000_000 / 2**20

# To the growth of the input. Sorting, and the processor's caches, take a little more for each node.
MOST_TIME_GROWTH = 1.25

# A word in capitals names one of the inputs. Without one, a command reads CLUSTER.
VIEWS = [
    *(f"-o {form}" for form in ("classic", "overview", "wide", "json", "yaml", "csv", "markdown", "prometheus")),
    *("-d", "-d -o markdown", "models", "nodes", "gpus", "gpus -o csv", "pods -o wide", "pods -o markdown"),
    *("pods --sort-by name", "by namespace", "by workload", "by workload -o json"),
    *("nodes --from YAML", "nodes --from SNAPSHOT"),
]
QUESTIONS = [
    *("why", "why -o json", "check", "check -o json", "fit --memory 8Gi", "fit --gpus 1 -o json", "fit -f MANIFEST"),
    *("jobs", "jobs -o json", "queues", "groups", "idle --metrics METRICS", "idle --metrics METRICS -o json"),
    *("snapshot", "plan drain n0001 n0002", "plan room --gpus 4", "plan compact", "plan compact -o json"),
    *("plan compact --from FRAGMENTED", "diff CLUSTER LATER", "diff CLUSTER LATER -o json"),
]

MANIFEST = {
    "apiVersion": "batch/v1",
    "kind": "Job",
    "metadata": {"name": "train", "namespace": "team-1"},
    "spec": {
        "parallelism": 4,
        "template": {"spec": {"containers": [{"name": "main", "resources": {"limits": {"nvidia.com/gpu": "1"}}}]}},
    },
}


def write_inputs(binary: str, folder: Path, node_count: int) -> dict[str, str]:
    """LATER has the same nodes as CLUSTER, and nearly all of its pods are new."""
    folder.mkdir(parents=True, exist_ok=True)
    waiting_count = node_count // NODES_PER_WAITING_POD
    paths = {}

    def write(word: str, ending: str, writer: Callable[[TextIO], object]) -> None:
        paths[word] = str(folder / f"{word.lower()}.{ending}")
        with open(paths[word], "w") as out:
            writer(out)

    write("CLUSTER", "json", lambda out: write_cluster(out, node_count, waiting_count))
    write("LATER", "json", lambda out: write_cluster(out, node_count, waiting_count, seed=2))
    write("YAML", "yaml", lambda out: write_yaml(out, node_count, waiting_count))
    write("METRICS", "txt", lambda out: write_metrics(out, node_count))
    write("MANIFEST", "json", lambda out: json.dump(MANIFEST, out))
    snapshot = [binary, "snapshot", "--from", paths["CLUSTER"]]
    write("SNAPSHOT", "json", lambda out: subprocess.run(snapshot, stdout=out, stderr=subprocess.DEVNULL, check=True))
    paths["FRAGMENTED"] = str(folder / "fragmented.json")
    write_fragmented(Path(paths["FRAGMENTED"]), node_count, seed=1)
    return paths


def check_counts(binary: str, paths: dict[str, str], node_count: int) -> None:
    for word in ("CLUSTER", "YAML", "SNAPSHOT"):
        command = [binary, "models", "--from", paths[word], "-o", "json"]
        models = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)["models"]
        if sum(model["gpuCount"] for model in models) != node_count * CARDS:
            sys.exit(f"wrong answer from {command}: {models}")


def command_of(binary: str, text: str, paths: dict[str, str]) -> list[str]:
    words = text.split()
    if "--from" not in words and words[0] != "diff":
        words += ["--from", "CLUSTER"]
    return [binary, *(paths.get(word, word) for word in words)]


def run_scale(binary: str, clusters: Path, show: Callable[..., None]) -> None:
    inputs = {size: write_inputs(binary, clusters.resolve() / f"scale-{size}", size) for size in (SMALL, LARGE)}
    for size, paths in inputs.items():
        check_counts(binary, paths, size)
    growth = LARGE / SMALL
    for texts, most_mib in ((VIEWS, MOST_MIB_OF_A_VIEW), (QUESTIONS, MOST_MIB_OF_A_QUESTION)):
        for text in texts:
            small, large = least_costs([command_of(binary, text, paths) for paths in inputs.values()])
            show(text, f"peak MiB at {LARGE} nodes", large.mib, most_mib)
            figures = f"{small.seconds:.3f} s, {large.seconds:.3f} s"
            ratio = large.seconds / small.seconds / growth
            show("  growth of its time, to the input's", figures, ratio, MOST_TIME_GROWTH)
            figures = f"{small.mib:.0f} MiB, {large.mib:.0f} MiB"
            show("  growth of its memory, to the input's", figures, large.mib / small.mib / growth, 1)
