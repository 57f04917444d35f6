"""The `live` scenario: the live view in tmux, while pods of the scenario's own change.

LIVE_EVENTS=N shortens the run that shows whether memory stays flat.
"""

import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from fill_cluster import Api, Shape, gpu_pod_parts, make_pod
from lab import Lab, running

EVENTS = int(os.environ.get("LIVE_EVENTS", 100_000))
PODS = "/api/v1/namespaces/default/pods"  # the cluster has none of its own there
POD_COUNT = 100
LATENCY_SAMPLES = 20
IDLE_SECONDS = 35  # long enough for the watches to be renewed
BUSY_SECONDS = 10
CHANGES_PER_SECOND = 100
TAB_NAMES = "Nodes Cards Pods Namespaces Waiting Findings Changes Jobs Queues Models"
TABS = dict(zip("1234567890", TAB_NAMES.split()))


class View:
    def __init__(self, socket: Path) -> None:
        self.socket = socket

    def tmux(self, *words: str) -> str:
        command = ["tmux", "-u", "-S", self.socket, "-f", "/dev/null", *words]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout

    def screen(self) -> str:
        return self.tmux("capture-pane", "-p")

    def row(self, node: str) -> str:
        return next((line for line in self.screen().splitlines() if node in line), "")

    def seconds_until(self, has_come: Callable[[], bool]) -> float:
        start = time.perf_counter()
        while not has_come():
            if time.perf_counter() - start > 120:
                sys.exit(f"the live view never changed as it should:\n{self.screen()}")
            time.sleep(0.002)
        return time.perf_counter() - start

    def seconds_until_not(self, node: str, row: str) -> float:
        return self.seconds_until(lambda: self.row(node) != row)

    def process_file(self, name: str) -> str:
        return Path("/proc", self.tmux("display", "-p", "#{pane_pid}").strip(), name).read_text()

    def mib(self, field: str) -> float:
        return int(re.findall(rf"{field}:\s*(\d+)", self.process_file("status"))[0]) / 1024

    def cpu_seconds(self) -> float:
        return sum(map(int, self.process_file("stat").rsplit(")", 1)[1].split()[11:13])) / os.sysconf("SC_CLK_TCK")

    def cpu_percent_during(self, work: Callable[[], object]) -> tuple[float, float]:
        """Returns that, and the seconds that the work took."""
        cpu, start = self.cpu_seconds(), time.perf_counter()
        work()
        seconds = time.perf_counter() - start
        return 100 * (self.cpu_seconds() - cpu) / seconds, seconds


@contextmanager
def live_view(binary: str, *flags: str) -> Iterator[View]:
    with tempfile.TemporaryDirectory() as folder:
        view = View(Path(folder, "tmux"))
        view.tmux("new-session", "-d", "-x", "120", "-y", "40", "-e", "LC_ALL=C.UTF-8", binary, "-w", *flags)
        try:
            yield view
        finally:
            view.tmux("kill-server")


class Churn:
    """GPU pods, each change to which moves it to another card."""

    def __init__(self, lab: Lab) -> None:
        self.api, self.nodes, self.moves = Api(lab.folder), list(lab.truth), [0] * POD_COUNT

    def create(self, name: str, node: str, gib: int) -> None:
        pod = make_pod(random.Random(name), name, node, *gpu_pod_parts("gpushare", node, gib, 0))
        self.api.send("POST", PODS, pod)

    def remove_all(self) -> None:
        self.api.send("DELETE", PODS, {"gracePeriodSeconds": 0})

    def remove(self, name: str) -> None:
        self.api.send("DELETE", f"{PODS}/{name}", {"gracePeriodSeconds": 0})

    def fill(self) -> None:
        """The first node is left to the probe."""
        for number in range(POD_COUNT):
            self.create(f"churn-{number}", self.nodes[1 + number], 4)

    def change(self, count: int, per_second: float) -> None:
        start = time.perf_counter()

        def move(step: int) -> None:
            time.sleep(max(0.0, start + step / per_second - time.perf_counter()))
            number = step % POD_COUNT
            self.moves[number] += 1
            note = {"ALIYUN_COM_GPU_MEM_IDX": str(self.moves[number] % 8)}
            self.api.send("PATCH", f"{PODS}/churn-{number}", {"metadata": {"annotations": note}})

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(move, range(count)))


def latencies_ms(view: View, churn: Churn) -> Iterator[float]:
    node, rng = churn.nodes[0], random.Random(0)
    for sample in range(LATENCY_SAMPLES):
        time.sleep(rng.uniform(0.1, 0.6))
        row = view.row(node)
        if sample % 2:
            churn.remove("probe")
        else:
            churn.create("probe", node, 40)
        yield 1000 * view.seconds_until_not(node, row)


def busy_latencies_ms(view: View, churn: Churn) -> Iterator[float]:
    with ThreadPoolExecutor(1) as pool:
        others = pool.submit(churn.change, BUSY_SECONDS * CHANGES_PER_SECOND, CHANGES_PER_SECOND)
        for milliseconds in latencies_ms(view, churn):
            if not others.done():
                yield milliseconds
        others.result()


def measure(view: View, churn: Churn, show: Callable[..., None]) -> None:
    show("live, first picture", f"{view.seconds_until_not(churn.nodes[0], ''):.2f} s")
    times = list(latencies_ms(view, churn))
    show("live, change to screen", f"worst ms; median {statistics.median(times):.0f}", max(times), 200)
    show("live, idle", "% of a core", view.cpu_percent_during(lambda: time.sleep(IDLE_SECONDS))[0], 1)

    churn.fill()
    times = list(busy_latencies_ms(view, churn))
    show("live, change to screen while busy", f"worst ms; median {statistics.median(times):.0f}", max(times), 200)
    count = BUSY_SECONDS * CHANGES_PER_SECOND
    for key, tab in TABS.items():
        view.tmux("send-keys", key)
        percent, seconds = view.cpu_percent_during(lambda: churn.change(count, CHANGES_PER_SECOND))
        show(f"live, {count / seconds:.0f} changes a second, {tab} tab", "% of a core", percent, 5)
    view.tmux("send-keys", "1")

    before = view.mib("VmRSS")
    churn.change(EVENTS, float("inf"))
    after = view.mib("VmRSS")
    show(f"live, growth over {EVENTS:,} events", f"{before:.1f} to {after:.1f} MiB", after / before, 1.05)
    show("live", "peak MiB", view.mib("VmHWM"), 40)


def run_live(binary: str, clusters: Path, show: Callable[..., None]) -> None:
    with running(clusters, Shape(1000)) as lab:
        churn = Churn(lab)
        churn.remove_all()  # a run that was killed may have left some
        try:
            with live_view(binary, "--kubeconfig", str(lab.kubeconfig)) as view:
                measure(view, churn, show)
        finally:
            Churn(lab).remove_all()  # on a new connection, whatever became of the last
