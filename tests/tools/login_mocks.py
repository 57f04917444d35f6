"""What stands between a client and an API server in the field: gateways, proxies and an OIDC issuer.

All listen on loopback, lead to loopback only, and note each use in a log, one name a line.
"""
import base64
import http.client
import http.server
import json
import select
import socket
import socketserver
import ssl
import threading
import urllib.parse
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional

PASSWORD = "open sesame/@"
PATH_PREFIX = "/k8s/clusters/c-1"
LOOPBACK_NAMES = ("lab.test", "127.0.0.1")


@dataclass
class Lab:
    folder: Path
    api_port: int
    tokens: dict[str, str]


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, lab: Lab, name: str, handler: type, certificate: Optional[str] = None,
                 host: str = "127.0.0.1") -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, 0), handler)
        self.lab, self.name = lab, name
        if certificate:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(lab.folder / f"{certificate}.crt", lab.folder / f"{certificate}.key")
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def note(self, detail: str = "") -> None:
        with open(self.lab.folder / "mocks.log", "a") as log:
            print(f"{self.name} {detail}".strip(), file=log)

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Clients hang up and refuse certificates: that is what the tests are about."""


class Handler(http.server.BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def reply(self, status: int, body: bytes = b"", content_type: str = "application/json") -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def basic_credentials(self, header: str) -> tuple[str, str]:
        scheme, _, encoded = self.headers.get(header, "").partition(" ")
        user, _, password = base64.b64decode(encoded if scheme == "Basic" else "").decode().partition(":")
        return user, password

    def log_message(self, format: str, *args: Any) -> None:
        """The log of uses is enough."""


class Gateway(Handler):
    """Serves the API below a path. It knows passwords, and takes whoever shows nothing for "guest"."""

    def do_GET(self) -> None:
        lab = self.server.lab
        if not self.path.startswith(PATH_PREFIX + "/"):
            return self.reply(404)
        user, password = self.basic_credentials("Authorization")
        if "Authorization" not in self.headers or password == PASSWORD:
            del self.headers["Authorization"]
            self.headers["Authorization"] = "Bearer " + lab.tokens[user or "guest"]

        api = http.client.HTTPSConnection("127.0.0.1", lab.api_port,
                                          context=ssl.create_default_context(cafile=lab.folder / "server.crt"))
        api.putrequest("GET", self.path.removeprefix(PATH_PREFIX), skip_host=True, skip_accept_encoding=True)
        for name, value in self.headers.items():
            if name.lower() != "accept-encoding":
                api.putheader(name, value)
        api.endheaders()
        answer = api.getresponse()
        self.reply(answer.status, answer.read(), answer.headers["Content-Type"])
        api.close()


def relay(client: socket.socket, host: str, port: int) -> None:
    if host not in LOOPBACK_NAMES:
        return
    with socket.create_connection(("127.0.0.1", port)) as server:
        while True:
            for source in select.select([client, server], [], [])[0]:
                data = source.recv(1 << 16)
                if not data:
                    return
                (server if source is client else client).sendall(data)


class HttpProxy(Gateway):
    """It tunnels, and answers for the gateway when it is asked for a plain http URL."""

    def do_CONNECT(self) -> None:
        user, password = self.basic_credentials("Proxy-Authorization")
        if user and password != PASSWORD:
            return self.reply(407)
        host, _, port = self.path.rpartition(":")
        self.server.note(f"{user}@{host}" if user else host)
        self.send_response(200)
        self.end_headers()
        self.close_connection = True
        relay(self.connection, host, int(port))

    def do_GET(self) -> None:
        url = urllib.parse.urlsplit(self.path)
        self.server.note(url.hostname or "")
        self.path = f"{url.path}?{url.query}"
        super().do_GET()


class SocksProxy(socketserver.StreamRequestHandler):
    """RFC 1928, with the passwords of RFC 1929."""
    server: Server
    BY_PASSWORD, IPV4 = 2, 1

    def counted_bytes(self) -> bytes:
        return self.rfile.read(self.rfile.read(1)[0])

    def handle(self) -> None:
        self.rfile.read(1)
        user = ""
        if self.BY_PASSWORD in self.counted_bytes():
            self.wfile.write(bytes([5, self.BY_PASSWORD]))
            self.rfile.read(1)
            user, password = self.counted_bytes().decode(), self.counted_bytes().decode()
            self.wfile.write(bytes([1, password != PASSWORD]))
        else:
            self.wfile.write(bytes([5, 0]))
        is_address = self.rfile.read(4)[3] == self.IPV4
        host = socket.inet_ntoa(self.rfile.read(4)) if is_address else self.counted_bytes().decode()
        port = int.from_bytes(self.rfile.read(2), "big")
        self.server.note(f"{user}@{host}" if user else host)
        self.wfile.write(bytes([5, 0, 0, self.IPV4]) + bytes(6))
        relay(self.connection, host, port)


class Issuer(Handler):
    """Each refresh token is good once, for alice's token; its successor has a "+" appended."""
    spent: set[str] = set()
    lock = threading.Lock()

    def do_GET(self) -> None:
        self.reply(200, json.dumps({"token_endpoint": f"https://{self.headers['Host']}/token"}).encode())

    def do_POST(self) -> None:
        form = urllib.parse.parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        token = form["refresh_token"][0]
        with self.lock:
            is_spent = token in self.spent or token.startswith("revoked")
            self.spent.add(token)
        if is_spent:
            return self.reply(400, b'{"error": "invalid_grant"}')
        self.server.note("refreshed")
        self.reply(200, json.dumps({"access_token": "unused", "token_type": "Bearer", "refresh_token": token + "+",
                                    "id_token": self.server.lab.tokens["alice"]}).encode())


class DeadEnd(Handler):
    def do_GET(self) -> None:
        self.server.note()
        self.reply(404)

    do_CONNECT = do_GET


def start(lab: Lab) -> dict[str, int]:
    """Returns the port of each."""
    servers = [
        Server(lab, "gateway", Gateway, "gateway"),
        Server(lab, "ipv6_gateway", Gateway, "gateway", host="::1"),
        Server(lab, "plain_gateway", Gateway),
        Server(lab, "cn_only_gateway", Gateway, "cn-only"),
        Server(lab, "http_proxy", HttpProxy),
        Server(lab, "https_proxy", HttpProxy, "gateway"),
        Server(lab, "socks_proxy", SocksProxy),
        Server(lab, "issuer", Issuer, "gateway"),
        Server(lab, "dead_end", DeadEnd),
    ]
    return {server.name: server.server_address[1] for server in servers}
