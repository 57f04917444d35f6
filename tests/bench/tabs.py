"""The `tabs` scenario: how long a key waits on each tab of the live view, at 5,000 nodes.

The cluster is a file first, and then a stand-in for a server, where 100 pods change each second.
"""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from live import TABS, View, live_view
from waiting import big_file

WORKING = "Working it out"
KUBECONFIG = """current-context: big
clusters: [{name: big, cluster: {server: "http://127.0.0.1:%s"}}]
contexts: [{name: big, context: {cluster: big}}]
"""


# The screen changes with the cluster too, so each key is known by a part that only a key changes.
def open_tab(view: View) -> str:
    """The line of tabs, with its colours."""
    return next(line for line in view.tmux("capture-pane", "-p", "-e").splitlines() if "Namespaces" in line)


def hints(view: View) -> str:
    """With the filter, and with `Esc back` on a row's page."""
    return re.sub(r"\s*(updating )?(\d+/\d+)?$", "", view.screen().splitlines()[-1])


def cursor(view: View) -> list[str]:
    return re.findall(r"(\d+)/\d+$", view.screen().splitlines()[-1])


def order(view: View) -> list[str]:
    return re.findall(r"\S+[↓↑]", view.screen())


def row_count(view: View) -> int:
    return int(next(iter(re.findall(r"\d+/(\d+)$", view.screen().splitlines()[-1])), 0))


def key_ms(view: View, key: str, part: Callable[[View], object]) -> float:
    before = part(view)
    start = time.perf_counter()
    view.tmux("send-keys", key)
    view.seconds_until(lambda: part(view) != before)
    return 1000 * (time.perf_counter() - start)


def resize_ms(view: View, width: int) -> float:
    time.sleep(0.3)  # tmux passes on at most one new size in 250 ms
    start = time.perf_counter()
    view.tmux("resize-window", "-x", str(width))
    view.seconds_until(lambda: re.match(rf".{{{width - 2}}}[eZ]\n", view.screen()) is not None)  # live, or as of TIME
    return 1000 * (time.perf_counter() - start)


def typing(view: View, *keys: str) -> Iterator[tuple[str, float]]:
    return ((key, key_ms(view, key, hints)) for key in keys)


def while_working(view: View) -> Iterator[tuple[str, float]]:
    while WORKING in view.screen():
        yield from typing(view, "?", "?", "/", "Enter")


def in_table(view: View) -> Iterator[tuple[str, float]]:
    """Esc is left out, since it is a key only once no more of a sequence has come."""
    if row_count(view) > 2:
        yield from ((key, key_ms(view, key, cursor)) for key in ("j", "End", "Home"))
    if row_count(view):
        yield from ((key, key_ms(view, key, order)) for key in "sssS")
    yield from typing(view, "/", "1", "~", "BSpace", "BSpace", "!", "~", "Enter", "?", "?")
    yield from (("resize", resize_ms(view, width)) for width in (160, 120))
    if row_count(view) and "Enter open" in hints(view) and "not checked" not in view.screen():
        yield from typing(view, "Enter")
        yield from while_working(view)
        yield from typing(view, "BSpace")


def measure_tabs(view: View, source: str, show: Callable[..., None]) -> None:
    view.seconds_until(lambda: "? help" in view.screen())
    keys = list(TABS)
    for key, last in zip(keys[1:] + keys[:1], keys):
        start = time.perf_counter()
        times = [(key, key_ms(view, key, open_tab)), *while_working(view)]
        seconds = time.perf_counter() - start
        times += in_table(view)
        # Both tabs now have a filter and an order to apply.
        times += [(each, key_ms(view, each, open_tab)) for each in (last, key)]
        slowest, worst = max(times, key=lambda pair: pair[1])
        show(f"{TABS[key]} tab, {source}, worst ms", f"{slowest} of {len(times)}; rows in {seconds:.1f} s", worst, 100)


@contextmanager
def restless_server(file: Path) -> Iterator[str]:
    """Yields the path of its kubeconfig."""
    command, pipe = [sys.executable, Path(__file__).with_name("restless.py"), file], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as server:
        with tempfile.NamedTemporaryFile("w") as kubeconfig:
            print(KUBECONFIG % server.stdout.readline().strip(), file=kubeconfig, flush=True)
            yield kubeconfig.name


def run_tabs(binary: str, clusters: Path, show: Callable[..., None]) -> None:
    file = big_file(clusters)[0]
    with live_view(binary, "--from", str(file)) as view:
        measure_tabs(view, "a file", show)
    with restless_server(file) as kubeconfig, live_view(binary, "--kubeconfig", kubeconfig) as view:
        measure_tabs(view, "changing", show)
