"""A relay on loopback that breaks its connections to order.

    python3 relay.py TARGET_PORT OWN_PORT    prints its port, and runs until its stdin closes

Each line of stdin is a number of bytes. Every open connection passes on that many more from the
server, and is then closed, so that the break falls inside an event as often as not.
"""

import asyncio
import os
import sys
from contextlib import suppress

allowances: dict[asyncio.StreamWriter, float] = {}


async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    with suppress(ConnectionError):
        while chunk := await source.read(65536):
            allowed = allowances.get(sink, float("inf"))
            sink.write(chunk[: int(min(allowed, len(chunk)))])
            if allowed < len(chunk):
                break
            if sink in allowances:
                allowances[sink] -= len(chunk)
    allowances.pop(sink, None)
    sink.close()


async def main(target_port: int, own_port: int) -> None:
    async def connect(client_in: asyncio.StreamReader, client_out: asyncio.StreamWriter) -> None:
        server_in, server_out = await asyncio.open_connection("127.0.0.1", target_port)
        allowances[client_out] = float("inf")
        await asyncio.gather(carry(client_in, server_out), carry(server_in, client_out))

    server = await asyncio.start_server(connect, "127.0.0.1", own_port)
    print(server.sockets[0].getsockname()[1], flush=True)
    while line := await asyncio.to_thread(sys.stdin.readline):
        allowances.update(dict.fromkeys(allowances, int(line)))
    os._exit(0)  # asyncio would complain of each connection that is still open


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]), int(sys.argv[2])))
