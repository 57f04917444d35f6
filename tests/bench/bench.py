#!/usr/bin/env python3
"""Times a build against curl and jq on large clusters, and checks its answers. `make bench` runs it.

Each figure is the best of 7 runs, with the compared commands taking turns. It fails on a wrong
answer; a missed target is only reported. docs/performance.md has the method.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from compaction import run_compaction
from fill_cluster import Shape, waiting_pods
from fill_queues import QUEUES_PER_COHORT, QUOTA, RUNNING_PER_QUEUE, WAITING_PER_QUEUE, queue_name, waiting_job
from lab import GZIP, Lab, gateway, pods_path, running, slow_link
from live import run_live
from past import run_history
from scale import run_scale
from tabs import run_tabs
from waiting import run_waiting

RUNS = 7
QUEUED = Shape(1000, scheme="whole", queues=200)
JQ_SUM = """[.items[] | select(.kind == "Pod" and .status.phase == "Running")
             | .spec.containers[].resources.limits["aliyun.com/gpu-mem"] // "0" | tonumber] | add"""


def run(lab: Lab, command: list[str], output: int = subprocess.DEVNULL) -> subprocess.CompletedProcess:
    # The variable and not the flag, since upstream's plugin knows only that.
    environment = os.environ | {"KUBECONFIG": str(lab.kubeconfig)}
    done = subprocess.run(command, env=environment, stdout=output, stderr=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        sys.exit(f"{command[0]} failed with status {done.returncode}: {done.stderr}")
    return done


def best_seconds(lab: Lab, *commands: list[str], runs: int = RUNS) -> list[float]:
    def seconds(command: list[str]) -> float:
        lab.start_afresh()
        start = time.perf_counter()
        run(lab, command)
        return time.perf_counter() - start

    rounds = [[seconds(command) for command in commands] for _ in range(runs)]
    return [min(times) for times in zip(*rounds)]


def peak_mib(lab: Lab, command: list[str]) -> float:
    return int(run(lab, ["/usr/bin/time", "-f", "%M", *command]).stderr.split()[-1]) / 1024


def show(what: str, figures: str, value: float | None = None, most: float | None = None) -> None:
    verdict = "" if most is None else f"{value:.2f} (at most {most:.3g}: {'met' if value <= most else 'MISSED'})"
    print(f"{what:<46} {figures:<42} {verdict}".rstrip(), flush=True)


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.binary, self.static_binary = str(options.binary.resolve()), str(options.static.resolve())
        self.clusters, self.peer, self.earlier = options.clusters, options.peer, options.earlier
        self.seconds_by_size: dict[int, float] = {}

    def check_answer(self, lab: Lab, arguments: list[str], truth: dict[str, list[int]]) -> None:
        report = json.loads(run(lab, [self.binary, *arguments, "-o", "json"], subprocess.PIPE).stdout)
        answer = {node["name"]: [gpu["allocatedMiB"] / 1024 for gpu in node["gpus"]] for node in report["nodes"]}
        if answer != truth or report["warnings"]:
            sys.exit(f"wrong answer from {lab.folder.name} for {arguments}; warnings: {report['warnings'][:3]}")

    def compare(self, what: str, lab: Lab, arguments: list[str], baseline: list[str], most: float) -> float:
        named = [name for name in arguments if name in lab.truth]
        self.check_answer(lab, arguments, {name: lab.truth[name] for name in named or lab.truth})
        ours, theirs = best_seconds(lab, [self.binary, *arguments], baseline)
        show(what, f"{ours:.3f} s, {baseline[0]} {theirs:.3f} s", ours / theirs, most)
        return ours

    def memory(self, what: str, lab: Lab, arguments: list[str], most: float) -> None:
        show(what, "peak MiB", peak_mib(lab, [self.binary, *arguments]), most)

    def full_size(self, lab: Lab, title: str) -> float:
        seconds = self.compare(f"{title}, to the floor", lab, [], lab.floor(), 1.25)
        self.memory(title, lab, [], 25)
        self.memory(f"{title} -o json", lab, ["-o", "json"], 25)
        node = next(iter(lab.truth))
        self.compare(f"{title}, one node", lab, [node], lab.curl("one", [pods_path(node)]), 1.5)
        with slow_link(lab) as slow:
            self.compare(f"{title}, slow link, to the floor", slow, [], slow.floor(), 0.4)
        return seconds

    def report(self) -> None:
        with running(self.clusters, Shape(1000)) as lab:
            ours = self.seconds_by_size[1000] = self.full_size(lab, "report")
            self.check_answer(lab, ["--consistent"], lab.truth)
            show("report --consistent", f"{best_seconds(lab, [self.binary, '--consistent'])[0]:.3f} s")
            if self.peer:
                peer = [str(self.peer.resolve())]
                theirs = best_seconds(lab, peer)[0]
                show("peer", f"{theirs:.3f} s ({theirs / ours:.1f} times ours), {peak_mib(lab, peer):.0f} MiB")

    def placement(self) -> None:
        with running(self.clusters, Shape(1000)) as lab:
            fit = [self.binary, "fit", "--memory", "20Gi"]
            truth = sum((80 - gib) // 20 for cards in lab.truth.values() for gib in cards)
            if json.loads(run(lab, [*fit, "-o", "json"], subprocess.PIPE).stdout)["count"] != truth:
                sys.exit(f"wrong answer from fit: {truth} pods fit")
            for count in (1, 1000):
                with waiting_pods(lab.folder, count):
                    report, *others = best_seconds(lab, [self.binary], [self.binary, "why"], fit)
                for name, seconds in zip(("why", "fit"), others):
                    figures = f"{seconds:.3f} s, report {report:.3f} s"
                    show(f"{name}, {count} waiting, to the report", figures, seconds / report, 2)

    def against_report(self, what: str, lab: Lab) -> None:
        commands = {"models": ["models"], "overview": ["-o", "overview"]}
        report, *times = best_seconds(lab, [self.binary], *([self.binary, *words] for words in commands.values()))
        for (name, words), seconds, most in zip(commands.items(), times, (1.1, 1.5)):
            figures = f"{seconds:.3f} s, report {report:.3f} s"
            show(f"{name}, {what}, to the report", figures, seconds / report, most)
            show(f"{name}, {what}", f"peak {peak_mib(lab, [self.binary, *words]):.1f} MiB")

    def models(self) -> None:
        with running(self.clusters, Shape(1000)) as lab:
            cards = [gib for node in lab.truth.values() for gib in node]
            (model,) = self.answer(lab, "models")["models"]
            if (model["gpuCount"], model["freeGpus"]) != (len(cards), cards.count(0)) or (
                abs(model["allocatedGpus"] - sum(cards) / 80) > 0.001
            ):
                sys.exit(f"wrong answer from models: {model}")
            for count in (1, 1000):
                with waiting_pods(lab.folder, count):
                    self.against_report(f"{count} waiting", lab)
        with running(self.clusters, QUEUED) as lab:
            self.against_report("queued", lab)

    def answer(self, lab: Lab, *arguments: str) -> dict:
        answer = json.loads(run(lab, [self.binary, *arguments, "-o", "json"], subprocess.PIPE).stdout)
        if answer["warnings"]:
            sys.exit(f"warnings from {arguments}: {answer['warnings'][:3]}")
        return answer

    def check_jobs(self, lab: Lab, queues: int) -> None:
        places = range(1, WAITING_PER_QUEUE + 1)
        truth = {waiting_job(queue, place): (place, "not-gpu", "queue") for queue in range(queues) for place in places}
        jobs = self.answer(lab, "jobs")["jobs"]
        waiting = {job["name"]: (job["position"], job["verdict"], job["cause"]) for job in jobs if job["verdict"]}
        if waiting != truth or len(jobs) != len(truth) + queues * RUNNING_PER_QUEUE:
            sys.exit("wrong answer from jobs")
        figures = [
            (queue["waitingJobs"], each["guaranteed"], each["limit"], each["used"], each["available"])
            for queue in self.answer(lab, "queues")["queues"]
            for each in queue["resources"]
        ]
        if figures != [(WAITING_PER_QUEUE, QUOTA, QUOTA * QUEUES_PER_COHORT, QUOTA, 0)] * queues:
            sys.exit("wrong answer from queues")

    def jobs(self) -> None:
        with running(self.clusters, QUEUED) as lab:
            self.check_jobs(lab, QUEUED.queues)
            *times, floor = best_seconds(lab, [self.binary, "jobs"], [self.binary, "queues"], lab.floor_of_jobs())
            for command, seconds in zip(("jobs", "queues"), times):
                figures = f"{seconds:.3f} s, curl {floor:.3f} s"
                show(f"{command}, to curl of the same lists", figures, seconds / floor, 1.5)
                self.memory(command, lab, [command], 100)
                self.memory(f"{command} -o json", lab, [command, "-o", "json"], 100)
            self.one_job(lab, ["why", f"{queue_name(7)}/job/{waiting_job(7, 30)}"], 30)

    def one_job(self, lab: Lab, why: list[str], position: int) -> None:
        if [job["position"] for job in self.answer(lab, *why)["jobs"]] != [position]:
            sys.exit(f"wrong answer from {why}")
        paths = re.findall(r"GET https://[^/]+(\S+): HTTP 200", run(lab, [self.binary, *why, "-v", "6"]).stderr)
        paths = [path for path in paths if re.search(r"/(jobs|workloads)\?", path)]
        kubectl = ["kubectl", "--cache-dir", str(lab.folder / "cache"), "get", "--raw"]
        count = sum(len(json.loads(run(lab, [*kubectl, path], subprocess.PIPE).stdout)["items"]) for path in paths)
        show("why of one job, Jobs and Workloads read", "", count, 1 + RUNNING_PER_QUEUE + WAITING_PER_QUEUE)
        seconds, report = best_seconds(lab, [self.binary, *why], [self.binary])
        show("why of one job, to the report", f"{seconds:.3f} s, report {report:.3f} s", seconds / report, 2)

    def hami(self) -> None:
        with running(self.clusters, Shape(1000, scheme="hami")) as lab:
            self.full_size(lab, "HAMi")

    def file(self) -> None:
        with running(self.clusters, Shape(1000)) as lab:
            dump = lab.dump()
        what, arguments = f"--from, {dump.stat().st_size / 1e6:.0f} MB", ["--from", str(dump)]
        self.compare(what, lab, arguments, ["jq", JQ_SUM, str(dump)], 1 / 3)
        self.memory(what, lab, arguments, 40)

    def static(self) -> None:
        with running(self.clusters, Shape(1000)) as lab:
            for what, arguments in {"the report": [], "--from": ["--from", str(lab.dump())]}.items():
                commands = [[binary, *arguments] for binary in (self.static_binary, self.binary)]
                if len({run(lab, command, subprocess.PIPE).stdout for command in commands}) != 1:
                    sys.exit(f"the static and the shared program differ on {what}")
                static, shared = best_seconds(lab, *commands)
                show(f"static, {what}, to shared", f"{static:.3f} s, shared {shared:.3f} s", static / shared, 1)
                show(f"static, {what}", f"peak {peak_mib(lab, commands[0]):.1f} MiB")

    def growth(self) -> None:
        for size in (100, 500, 1000):
            if size not in self.seconds_by_size:
                with running(self.clusters, Shape(size)) as lab:
                    self.seconds_by_size[size] = self.compare(f"{size} nodes, to the floor", lab, [], lab.floor(), 1.25)
        smallest = self.seconds_by_size[100] / 100
        for size in (500, 1000):
            each = self.seconds_by_size[size] / size
            show(f"time a node at {size}, to that at 100", f"{each * 1000:.3f} ms", each / smallest, 1.25)

    def against_both_ways(self, what: str, lab: Lab, most: float, is_rationed: bool = False) -> None:
        self.check_answer(lab, [], lab.truth)
        ways = {"one list": lab.one_list(), "one gzipped list": lab.one_gzipped_list()}
        if not is_rationed:
            ways |= {f"by node on {count}": lab.floor(count) for count in (4, 32)}
            ways["gzipped by node on 32"] = [*lab.floor(32), *GZIP]
        # Some take many times as long as the rest, and one run shows that.
        once = dict(zip(ways, best_seconds(lab, *ways.values(), runs=1)))
        close = [way for way in ways if once[way] < 1.5 * min(once.values())]
        ours, *theirs = best_seconds(lab, [self.binary], *(ways[way] for way in close))
        best, way = min(zip(theirs, close))
        show(what, f"{ours:.3f} s, {way} {best:.3f} s", ours / best, most)

    def links(self, what: str, shape: Shape) -> None:
        with running(self.clusters, shape) as lab:
            self.against_both_ways(f"{what}, direct", lab, 1.25)
            with slow_link(lab) as slow:
                self.against_both_ways(f"{what}, slow link", slow, 1.25)
            with gateway(lab) as slow:
                self.against_both_ways(f"{what}, gateway", slow, 2.5)
            with gateway(lab, "--ration", "60") as stingy:
                self.against_both_ways(f"{what}, gateway with a ration", stingy, 2.5, is_rationed=True)


SCENARIOS: dict[str, Callable[[Bench], None]] = {
    "report": Bench.report,
    "growth": Bench.growth,
    "links": lambda bench: bench.links("the cluster", Shape(1000)),
    "few-pods": lambda bench: bench.links("16 pods a node", Shape(1000, pods_per_node=16)),
    "all-gpus": lambda bench: bench.links("GPUs everywhere", Shape(1000, gpu_node_every=1)),
    "300-gpu-nodes": lambda bench: bench.links("300 GPU nodes", Shape(300, gpu_node_every=1)),
    "file": Bench.file,
    "static": Bench.static,
    "hami": Bench.hami,
    "models": Bench.models,
    "placement": Bench.placement,
    "jobs": Bench.jobs,
    "live": lambda bench: run_live(bench.binary, bench.clusters, show),
    "waiting": lambda bench: run_waiting(bench.binary, bench.earlier, bench.clusters, show),
    "scale": lambda bench: run_scale(bench.binary, bench.clusters, show),
    "tabs": lambda bench: run_tabs(bench.binary, bench.clusters, show),
    "compact": lambda bench: run_compaction(bench.binary, bench.clusters, show),
    "history": lambda bench: run_history(bench.binary, bench.clusters, show),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--static", type=Path, required=True, help="the static build of the same source")
    parser.add_argument("--clusters", type=Path, required=True, help="where the clusters are kept between runs")
    parser.add_argument("--peer", type=Path, help="another binary to time")
    parser.add_argument("--earlier", type=Path, help="an earlier build, whose plain report ours is held to")
    parser.add_argument("--only", type=lambda text: text.split(","), default=list(SCENARIOS))
    options = parser.parse_args()
    if unknown := set(options.only) - set(SCENARIOS):
        parser.error(f"no scenario {', '.join(unknown)}; there are {', '.join(SCENARIOS)}")

    bench = Bench(options)
    for name in options.only:
        SCENARIOS[name](bench)


if __name__ == "__main__":
    main()
