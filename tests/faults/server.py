#!/usr/bin/env python3
"""An API server on loopback that replays recorded replies, and fails to order.

A rule is LIST=STEP,STEP,... where LIST is a resource, such as nodes or pods (n1's or the cluster's).
The small pages that check the cache are "first nodes" and "first pods".
Each request for the list takes the next step, and once they are used up the answer is sound; a step
that ends in '...' repeats for ever. A step is a method of Steps, with any arguments after colons.

The port goes to DIR/port, and each request to DIR/requests as a line of JSON.
"""

import argparse
import itertools
import json
import socket
import ssl
import struct
import sys
import threading
import time
import zlib
from collections.abc import Iterable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

RECORDED = Path(__file__).parent / "recorded"
JSON = "application/json"
CONTENT_TYPES = {"json": JSON, "protobuf": "application/vnd.kubernetes.protobuf"}
MIB = 1 << 20
SPOT_CHECK_ITEMS = "25"


def script_of(steps: str) -> Iterator[str]:
    for step in steps.split(","):
        yield from itertools.repeat(step[:-3]) if step.endswith("...") else [step]


def gzipped(pieces: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=31)
    yield from map(packer.compress, pieces)
    yield packer.flush()


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, options: argparse.Namespace) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.options = options
        self.scripts = {name: script_of(steps) for name, steps in (rule.split("=") for rule in options.rules)}
        self.lock = threading.Lock()
        self.log = (options.dir / "requests").open("w", buffering=1)

    def finish_request(self, request: Any, client_address: Any) -> None:
        request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if not self.options.tls:
            return super().finish_request(request, client_address)
        time.sleep(self.options.handshake)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.options.tls)
        with context.wrap_socket(request, server_side=True) as secured:
            super().finish_request(secured, client_address)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], (ConnectionError, ssl.SSLError)):  # the client may well hang up
            super().handle_error(request, client_address)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: Server

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        self.query = dict(parse_qsl(url.query))
        kind, self.recording = self.route(url.path)
        with self.server.lock:
            step = next(self.server.scripts.get(kind, iter([])), "ok")
            seen = {"list": kind, "path": url.path, "query": self.query, "step": step, "at": time.monotonic(),
                    "gzip": "gzip" in self.headers.get("Accept-Encoding", ""), "port": self.client_address[1]}
            print(json.dumps(seen), file=self.server.log)
        name, *arguments = step.split(":")
        getattr(Steps(self), name)(*arguments)

    def route(self, path: str) -> tuple[str, str]:
        """The list that a rule would name, and the recording that answers."""
        if self.query.get("limit") == SPOT_CHECK_ITEMS:
            return f"first {path.rpartition('/')[2]}", path.rpartition("/")[2]
        if not path.endswith("/pods"):
            return path.rpartition("/")[2], "nodes" if path == "/api/v1/nodes" else ""
        field, _, node = self.query.get("fieldSelector", "").split(",")[0].partition("=")
        if field != "spec.nodeName":
            return "pods", "pods-page-2" if "continue" in self.query else "pods"
        return "pods" if node == "n1" else "other pods", f"pods-of-{node or 'no-node'}"

    def reply(self, status: int, content_type: str, pieces: Iterable[bytes], length: int | None,
              headers: dict[str, str] | None = None) -> None:
        """Without a length, closing the connection ends the body."""
        self.send_response(status)
        for name, value in {"Content-Type": content_type, **(headers or {})}.items():
            self.send_header(name, value)
        if length is not None:
            self.send_header("Content-Length", str(length))
        # libcurl quietly repeats a request whose reused connection breaks, which would blur the counts.
        if length is None or not self.server.options.keep_alive:
            self.send_header("Connection", "close")
        self.end_headers()
        for piece in pieces:
            self.wfile.write(piece)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Steps:
    def __init__(self, handler: Handler) -> None:
        self._handler = handler
        self._reply = handler.reply
        self._type = CONTENT_TYPES[handler.server.options.format]

    def _body(self, recording: str = "") -> bytes:
        return (RECORDED / f"{recording or self._handler.recording}.{self._handler.server.options.format}").read_bytes()

    def _send(self, status: int, content_type: str, body: bytes, headers: dict[str, str] | None = None) -> None:
        self._reply(status, content_type, [body], len(body), headers)

    def _status(self, code: str, message: str, headers: dict[str, str] | None = None) -> None:
        self._send(int(code), JSON, json.dumps({"kind": "Status", "message": message}).encode(), headers)

    def ok(self, recording: str = "") -> None:
        if recording or self._handler.recording:
            self._send(200, self._type, self._body(recording))
        else:
            self._send(404, "text/plain", b"404 page not found\n")

    def trickle(self) -> None:
        body = self._body()
        self._reply(200, self._type, (time.sleep(0.0002) or bytes([byte]) for byte in body), len(body))

    def gzip(self) -> None:
        self._send(200, self._type, b"".join(gzipped([self._body()])), {"Content-Encoding": "gzip"})

    def gzip_cut(self) -> None:
        self._reply(200, self._type, [b"".join(gzipped([self._body()]))[:-60]], None, {"Content-Encoding": "gzip"})

    def reset(self) -> None:
        self._handler.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self._handler.close_connection = True
        self._handler.connection.close()

    def cut(self) -> None:
        """Within the last item, so the others have been read."""
        self._reply(200, self._type, [self._body()[:-40]], len(self._body()))

    def cut_unannounced(self) -> None:
        self._reply(200, self._type, [self._body()[:-40]], None)

    def hang(self) -> None:
        self._handler.rfile.read()

    def stall(self) -> None:
        self.cut()
        self.hang()

    def drip(self) -> None:
        self._reply(200, JSON, (time.sleep(0.1) or b" " for _ in itertools.count()), None)

    def status(self, code: str, retry_after: str = "") -> None:
        self._status(code, "as ordered", {"Retry-After": retry_after} if retry_after else None)

    def refuse(self, code: str) -> None:
        self._send(int(code), self._type, self._body(code))

    def redirect(self) -> None:
        self._send(302, "text/plain", b"", {"Location": "/elsewhere"})

    def html(self, code: str) -> None:
        self._send(int(code), "text/html", b"<html><head><title>Gateway</title></head><body><p>Oh.</body></html>")

    def controls(self, code: str) -> None:
        self._status(code, "a\x1b[2Jb\x9bc\r\nerror: forged\u202e\0d")

    def echo(self, code: str, delay: str = "0") -> None:
        time.sleep(float(delay))
        self._status(code, f"refused {self._handler.headers['Authorization']}")

    def file(self, name: str, format: str = "json") -> None:
        self._send(200, CONTENT_TYPES[format], (self._handler.server.options.dir / name).read_bytes())

    def late(self, seconds: str, name: str) -> None:
        time.sleep(float(seconds))
        self.file(name)

    def bomb(self, name: str, filling: str, code: str = "200") -> None:
        """The file, and then one character without end, in gzip."""
        start = (self._handler.server.options.dir / name).read_bytes()
        pieces = itertools.chain([start], itertools.repeat(chr(int(filling, 16)).encode() * MIB))
        self._reply(int(code), self._type, gzipped(pieces), None, {"Content-Encoding": "gzip"})

    def endless(self, kind: str, padding: str = "0") -> None:
        """A list of ever new objects with GPUs and a label of so many bytes."""
        gpus = {"aliyun.com/gpu-mem": "1"}
        item = {"metadata": {"name": "x%d", "labels": {"a": "a" * int(padding)}},
                "spec": {"containers": [{"resources": {"limits": gpus}}]}, "status": {"capacity": gpus}}
        start, text = f'{{"kind": "{kind}List", "items": ['.encode(), f"{json.dumps(item)},".encode()
        self._reply(200, JSON, itertools.chain([start], (text % number for number in itertools.count())), None)

    def more_pages(self, length: str = "1") -> None:
        """An empty page that points to another."""
        token = str(int(self._handler.query.get("continue", "0").lstrip("x")) + 1).rjust(int(length), "x")
        self._send(200, JSON, json.dumps({"kind": "List", "metadata": {"continue": token}, "items": []}).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dir", type=Path)
    parser.add_argument("rules", nargs="*")
    parser.add_argument("--format", choices=CONTENT_TYPES, default="protobuf")
    parser.add_argument("--tls", metavar="PEM", help="a certificate and its key")
    parser.add_argument("--handshake", type=float, default=0, metavar="SECONDS", help="delay each TLS handshake")
    parser.add_argument("--keep-alive", action="store_true")
    options = parser.parse_intermixed_args()
    with Server(options) as server:
        (options.dir / "port").write_text(f"{server.server_port}\n")
        server.serve_forever()


if __name__ == "__main__":
    main()
