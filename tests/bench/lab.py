"""A benchmark cluster, the ways to reach it, and the curl commands that the product is held to."""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from fill_cluster import Shape, fill
from fill_queues import KUEUE, fill_queues

HERE = Path(__file__).resolve().parent
CONTROL_PLANE = HERE.parent / "tools" / "control-plane"
GATEWAY = HERE.parent / "tools" / "gateway"
ENCODINGS = "application/vnd.kubernetes.protobuf, application/json"
GZIP = ["--header", "Accept-Encoding: gzip"]
ACTIVE = "status.phase!=Succeeded,status.phase!=Failed"


@dataclass(frozen=True)
class Lab:
    folder: Path
    kubeconfig: Path
    truth: dict[str, list[int]]  # GiB allocated on each card of each GPU node
    start_afresh: Callable[[], object] = lambda: None  # gives the next command a gateway's whole ration

    @property
    def port(self) -> str:
        return (self.folder / "port").read_text().strip()

    def curl(self, name: str, paths: list[str], connections: int = 4) -> list[str]:
        """A command that fetches the paths, as protobuf where the server has it, and discards them."""
        config = self.kubeconfig.read_text()
        server, token = re.findall(r"server: (\S+)", config)[0], re.findall(r"token: (\w+)", config)[0]
        lines = [f'header = "Authorization: Bearer {token}"', f'header = "Accept: {ENCODINGS}"']
        lines += [f'url = "{server}{path}"\noutput = "/dev/null"' for path in paths]
        file = self.folder / f"{self.kubeconfig.name}.{name}.curl"
        file.write_text("\n".join(lines))
        parallel = ["--parallel", "--parallel-immediate", "--parallel-max", str(connections)] if len(paths) > 1 else []
        quiet = ["--silent", "--no-progress-meter"]
        trust = ["--cacert", str(self.folder / "server.crt"), "--noproxy", "*"]
        return ["curl", "-q", *quiet, "--fail", "--http1.1", *trust, *parallel, "--config", str(file)]

    def floor(self, connections: int = 4) -> list[str]:
        return self.curl("floor", ["/api/v1/nodes?resourceVersion=0", *map(pods_path, self.truth)], connections)

    def floor_of_jobs(self) -> list[str]:
        kinds = ["workloads", "clusterqueues", "localqueues", "cohorts", "resourceflavors"]
        lists = ["/api/v1/nodes", "/apis/batch/v1/jobs", *(f"/apis/{KUEUE}/{kind}" for kind in kinds)]
        return self.curl("jobs", [*(f"{path}?resourceVersion=0" for path in lists), *map(pods_path, self.truth)])

    def one_list(self) -> list[str]:
        return self.curl("all", [pods_path(None)])

    def one_gzipped_list(self) -> list[str]:
        return [*self.one_list(), *GZIP]

    def dump(self) -> Path:
        file = self.folder / "dump.json"
        if not file.exists():
            partial = file.with_suffix(".partial")
            with partial.open("w") as out:
                kubectl = ["kubectl", "--kubeconfig", self.kubeconfig, "--cache-dir", self.folder / "cache"]
                subprocess.run([*kubectl, "get", "nodes,pods", "-A", "-o", "json"], stdout=out, check=True)
            partial.rename(file)
        return file


def pods_path(node: str | None) -> str:
    selector = f"spec.nodeName={node},{ACTIVE}" if node else ACTIVE
    return "/api/v1/pods?" + urlencode({"fieldSelector": selector, "resourceVersion": 0})


@contextmanager
def running(clusters: Path, shape: Shape) -> Iterator[Lab]:
    """Starts the cluster of that shape, filling it the first time."""
    folder = clusters.resolve() / shape.name
    truth = folder / "truth.json"
    if not truth.exists():
        shutil.rmtree(folder, ignore_errors=True)
    print(f"starting {shape.name}", file=sys.stderr)
    try:
        subprocess.run([CONTROL_PLANE, "up", folder], check=True)
        if not truth.exists():
            allocated = fill(folder, shape)
            if shape.queues:
                fill_queues(folder, shape)
            truth.write_text(json.dumps(allocated))
        yield Lab(folder, folder / "kubeconfig", json.loads(truth.read_text()))
    finally:
        subprocess.run([CONTROL_PLANE, "down", folder], check=True)


@contextmanager
def through(lab: Lab, *relay_command: str | Path) -> Iterator[Lab]:
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, *relay_command], stdin=pipe, stdout=pipe, text=True, bufsize=1) as relay:
        kubeconfig = lab.folder / "relayed.kubeconfig"
        kubeconfig.write_text(lab.kubeconfig.read_text().replace(f":{lab.port}\n", f":{relay.stdout.readline()}"))
        yield Lab(lab.folder, kubeconfig, lab.truth, lambda: print(file=relay.stdin))


def slow_link(lab: Lab) -> AbstractContextManager[Lab]:
    return through(lab, HERE / "relay.py", lab.port)


def gateway(lab: Lab, *flags: str) -> AbstractContextManager[Lab]:
    return through(lab, GATEWAY, lab.folder, "--delay", "0.2", *flags)
