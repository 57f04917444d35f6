"""A proxy on loopback, before a control plane, whose cache stops while the file DIR/stopped exists.

    python3 stopped_cache.py LAB DIR

That file holds a resourceVersion. Lists from the cache are then as of that version, and watches are
silent. Other requests get through, as they go to etcd. The port goes to DIR/port.
"""

import http.client
import ssl
import sys
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

LAB, FOLDER = map(Path, sys.argv[1:])
STOPPED = FOLDER / "stopped"
TOKEN = (LAB / "tokens.csv").read_text().split(",")[0]
TLS = ssl.create_default_context(cafile=LAB / "server.crt")


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments: object) -> None:
        pass

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        if STOPPED.exists() and "resourceVersion" in query and "watch" not in query:
            query |= {"resourceVersion": STOPPED.read_text(), "resourceVersionMatch": "Exact", "limit": "0"}
        server = http.client.HTTPSConnection("127.0.0.1", int((LAB / "port").read_text()), context=TLS)
        headers = {"Authorization": f"Bearer {TOKEN}", "Accept": self.headers["Accept"]}
        server.request("GET", f"{url.path}?{urlencode(query)}", headers=headers)
        reply = server.getresponse()
        self.send_response(reply.status)
        self.send_header("Content-Type", reply.headers["Content-Type"])
        self.end_headers()
        with suppress(ConnectionError):
            while chunk := reply.read1():
                if "watch" not in query or not STOPPED.exists():
                    self.wfile.write(chunk)


if __name__ == "__main__":
    proxy = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    (FOLDER / "port").write_text(str(proxy.server_port))
    proxy.serve_forever()
