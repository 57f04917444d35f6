"""The `waiting` scenario: a file of 5,000 nodes with 10,000 waiting pods that all differ."""

import json
import resource
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from big_cluster import write_cluster

NODES, WAITING = 5000, 10_000
RUNS = 3
EXIT_NEGATIVE = 3  # an answer, which is no


class Cost(NamedTuple):
    seconds: float  # of processor time
    mib: float


def big_file(clusters: Path) -> tuple[Path, dict[str, bool]]:
    """The file, and for each waiting pod whether it fits."""
    file = clusters.resolve() / f"waiting-{NODES}-{WAITING}.json"
    truth = file.with_suffix(".truth")
    if not truth.exists():
        clusters.mkdir(parents=True, exist_ok=True)
        with file.open("w") as out:
            truth.write_text(json.dumps(write_cluster(out, NODES, WAITING)))
    return file, json.loads(truth.read_text())


def cost_of(command: list[str]) -> Cost:
    """GNU time gives only hundredths of a second, and a child of ours would start with our own peak of memory."""
    timed = ["/usr/bin/time", "-f", "%M", *command]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode not in (0, EXIT_NEGATIVE):
        sys.exit(f"{command} failed with status {done.returncode}: {done.stderr}")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Cost(seconds, int(done.stderr.split()[-1]) / 1024)


def least_costs(commands: list[list[str]]) -> list[Cost]:
    rounds = [[cost_of(command) for command in commands] for _ in range(RUNS)]
    return [Cost(*map(min, zip(*costs))) for costs in zip(*rounds)]


def check_verdicts(binary: str, source: list[str], truth: dict[str, bool]) -> None:
    output = subprocess.run([binary, "why", *source, "-o", "json"], stdout=subprocess.PIPE, check=True).stdout
    verdicts = {pod["name"]: pod["verdict"] for pod in json.loads(output)["pods"]}
    wrong = [name for name, fits in truth.items() if verdicts.get(name) != ("fits" if fits else "not-now")]
    if wrong:
        sys.exit(f"wrong verdicts for {len(wrong)} pods, such as {verdicts.get(wrong[0])} for {wrong[0]}")


def run_waiting(binary: str, earlier: Path | None, clusters: Path, show: Callable[..., None]) -> None:
    file, truth = big_file(clusters)
    source = ["--from", str(file)]
    check_verdicts(binary, source, truth)
    questions = ["why", "why -o json", "check"]
    nodes, *costs = least_costs([[binary, *words.split(), *source] for words in ["nodes", *questions]])
    for words, cost in zip(questions, costs):
        figures = f"{cost.seconds:.2f} s, nodes {nodes.seconds:.2f} s"
        show(f"{words}, processor time to nodes'", figures, cost.seconds / nodes.seconds, 5)
        show(f"{words}, memory to nodes'", f"{cost.mib:.0f} MiB, nodes {nodes.mib:.0f} MiB", cost.mib / nodes.mib, 2.5)
    if earlier:
        ours, theirs = least_costs([[binary, *source], [str(earlier.resolve()), *source]])
        figures = f"{ours.seconds:.2f} s, earlier {theirs.seconds:.2f} s"
        show("report, processor time to earlier build's", figures, ours.seconds / theirs.seconds, 1.05)
