"""A stand-in for the API server of a cluster that is too large to start, whose pods keep changing.

    python3 restless.py FILE    prints its port on loopback, and serves until stdin is closed

FILE is what big_cluster.py writes. In each change, a gpushare pod moves to another card.
"""

import itertools
import json
import sys
import threading
import time
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

CHANGES_PER_SECOND = 100
CARD_NOTE = "ALIYUN_COM_GPU_MEM_IDX"
MOVER_COUNT = 200


def read_lists(path: str) -> dict[str, list[bytes]]:
    """The items, by the path that lists them."""
    lists = defaultdict(list)
    with open(path, "rb") as file:
        for line in itertools.islice(file, 1, None):
            text = line.rstrip(b"\n").removesuffix(b",").removesuffix(b"]}")
            version, kind = text.decode().split('"', 8)[3:8:4]
            plural = kind.lower() + ("es" if kind.endswith("s") else "s")
            lists[f"/{'api' if version == 'v1' else 'apis'}/{version}/{plural}"].append(text)
    return lists


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    lists: dict[str, list[bytes]] = {}
    versions = itertools.count(2)

    def log_message(self, *arguments: object) -> None:
        pass

    def handle(self) -> None:
        with suppress(ConnectionError):  # the view has quit
            super().handle()

    def write(self, chunk: bytes) -> None:
        self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        query, items = dict(parse_qsl(url.query)), self.lists.get(url.path)
        self.send_response(200 if items else 404)
        self.send_header("Content-Type", "application/json")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        if items and "watch" in query:
            self.watch(items if url.path.endswith("/pods") else [], int(query["timeoutSeconds"]))
        elif items:
            self.send_list(items, query)
        self.write(b"")

    def send_list(self, items: list[bytes], query: dict[str, str]) -> None:
        """As in the real one, a list from the cache comes in one piece."""
        start = int(query.get("continue", 0))
        end = start + int(query["limit"]) if "limit" in query and "resourceVersion" not in query else len(items)
        head = json.dumps({"resourceVersion": "1", "continue": str(end) if end < len(items) else ""})
        self.write(b'{"kind":"List","metadata":%s,"items":[%s]}' % (head.encode(), b",".join(items[start:end])))

    def watch(self, pods: list[bytes], seconds: int) -> None:
        placed = (json.loads(pod) for pod in pods if CARD_NOTE.encode() in pod)
        movers = list(itertools.islice(placed, MOVER_COUNT))
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            time.sleep(1 / CHANGES_PER_SECOND if movers else 1)
            if movers:
                version = next(self.versions)
                turn, pod = version // len(movers), movers[version % len(movers)]
                pod["metadata"]["resourceVersion"] = str(version)
                pod["metadata"]["annotations"][CARD_NOTE] = str((version + turn) % 8)
                self.write(json.dumps({"type": "MODIFIED", "object": pod}).encode() + b"\n")


if __name__ == "__main__":
    Handler.lists = read_lists(sys.argv[1])
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    print(server.server_port, flush=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    sys.stdin.read()
