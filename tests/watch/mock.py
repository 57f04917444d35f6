"""An API server on loopback whose pod watch does what a real one cannot be made to.

    python3 mock.py DIR STEP...

Each request to watch pods takes the next step, a method of Handler, and then they stay quiet. Node
n1 has one card of 16 GiB. It needs DIR/tls.pem.
The port goes to DIR/port, and each request for pods to DIR/requests.
"""

import itertools
import json
import ssl
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

FOLDER, STEPS = Path(sys.argv[1]), sys.argv[2:]
RESOURCES = {"aliyun.com/gpu-mem": "16", "aliyun.com/gpu-count": "1"}
NODE = {"metadata": {"name": "n1"}, "status": {"capacity": RESOURCES}}


def pod(name: str, gib: int, version: int) -> dict:
    annotations = {"ALIYUN_COM_GPU_MEM_IDX": "0"}
    return {
        "metadata": {"name": name, "namespace": "ml", "resourceVersion": str(version), "annotations": annotations},
        "spec": {"nodeName": "n1", "containers": [{"resources": {"limits": {"aliyun.com/gpu-mem": str(gib)}}}]},
    }


FIRST_LIST = 10, pod("first", 1, 5), pod("lasting", 1, 6)
LATER_LIST = 50, pod("lasting", 1, 6), pod("second", 2, 45)


def event(kind: str, item: dict) -> bytes:
    return json.dumps({"type": kind, "object": item}).encode() + b"\n"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    lists, refused_token, knows_versions = 0, None, True

    def log_message(self, *arguments: object) -> None:
        pass

    def begin(self, status: int = 200, body: bytes = b"") -> None:
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        if body:
            self.write(body)

    def write(self, chunk: bytes) -> None:
        self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))

    def send_list(self, version: int, *items: dict) -> None:
        whole = {"kind": "List", "metadata": {"resourceVersion": str(version)}, "items": items}
        self.begin(body=json.dumps(whole).encode())

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        query, resource = dict(parse_qsl(url.query)), url.path.rsplit("/", 1)[1]
        if resource == "pods" and query.get("limit") == "25":  # the page that checks the cache
            self.send_list(*FIRST_LIST)
        elif resource == "pods":
            self.serve_pods(query)
        elif resource != "nodes":
            self.begin(404)
        elif "watch" in query:
            self.begin()
            time.sleep(int(query["timeoutSeconds"]))
        else:
            self.send_list(1, NODE)
        self.write(b"")

    def serve_pods(self, query: dict[str, str]) -> None:
        with (FOLDER / "requests").open("a") as log:
            print("watch" if "watch" in query else "list", query.get("resourceVersion", "-"), file=log)
        if Handler.refused_token and self.headers["Authorization"] == Handler.refused_token:
            self.begin(401)
        elif "watch" in query:
            getattr(self, STEPS.pop(0) if STEPS else "quiet")()
        elif not Handler.knows_versions and "resourceVersion" in query:
            self.begin(410)
        else:
            Handler.lists += 1
            self.send_list(*(FIRST_LIST if Handler.lists == 1 else LATER_LIST))

    def quiet(self) -> None:
        self.begin()
        self.rfile.read()

    def add(self) -> None:
        self.begin(body=event("ADDED", pod("added", 4, 60)))
        self.rfile.read()

    def trickle(self) -> None:
        self.begin()
        for byte in event("ADDED", pod("added", 4, 11)) + event("DELETED", pod("first", 1, 12)):
            self.write(bytes([byte]))
            time.sleep(0.001)
        self.rfile.read()

    def flood(self) -> None:
        large = pod("large-%d", 1, 60)
        large["metadata"]["labels"] = {"a": "a" * 1000000}
        text = event("ADDED", large)
        self.begin()
        for number in itertools.count():
            self.write(text % number)

    def bookmark(self) -> None:
        self.begin(body=event("BOOKMARK", {"metadata": {"resourceVersion": "20"}}))
        time.sleep(1.5)

    def cut(self) -> None:
        self.begin(body=event("ADDED", pod("whole", 8, 11)) + event("ADDED", pod("half", 2, 12))[:90])

    def empty(self) -> None:
        self.begin()

    def garbage(self) -> None:
        self.begin(body=b"{}\n")

    def expired(self) -> None:
        self.begin(body=event("ERROR", {"kind": "Status", "code": 410, "message": "too old resource version"}))

    def error(self) -> None:
        self.begin(body=event("ERROR", {"kind": "Status", "code": 500, "message": "etcd is \x1b[31mdown"}))

    def gone(self) -> None:
        self.begin(410)

    def forget(self) -> None:
        Handler.knows_versions = False
        self.gone()

    def busy(self) -> None:
        self.begin(503)

    def revoke(self) -> None:
        Handler.refused_token = self.headers["Authorization"]
        self.bookmark()


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(FOLDER / "tls.pem")
    server.socket = context.wrap_socket(server.socket, server_side=True)
    (FOLDER / "port").write_text(str(server.server_port))
    server.serve_forever()
