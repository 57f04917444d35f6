"""A slow link on loopback: every connection gets the round trip, and all share the bandwidth.

    python3 relay.py TARGET_PORT    prints its own port, and runs until its stdin closes
"""

import asyncio
import os
import sys

ROUND_TRIP = 0.040
BYTES_PER_SECOND = 100e6 / 8
CHUNK_BYTES = 16384

# How far one connection may book the link ahead. Timers are too coarse to wait for each chunk, and
# an endless queue would let one large reply starve the others.
QUEUE_SECONDS = 0.005


class Direction:
    def __init__(self) -> None:
        self.busy_until = 0.0

    async def carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        try:
            while chunk := await source.read(CHUNK_BYTES):
                self.busy_until = max(self.busy_until, loop.time()) + len(chunk) / BYTES_PER_SECOND
                loop.call_at(self.busy_until + ROUND_TRIP / 2, deliver, sink, chunk)
                await asyncio.sleep(self.busy_until - loop.time() - QUEUE_SECONDS)
        except ConnectionError:
            pass
        loop.call_at(max(self.busy_until, loop.time()) + ROUND_TRIP, sink.close)


def deliver(sink: asyncio.StreamWriter, chunk: bytes) -> None:
    if not sink.is_closing():
        sink.write(chunk)


async def main(target_port: int) -> None:
    up, down = Direction(), Direction()

    async def connect(client_in: asyncio.StreamReader, client_out: asyncio.StreamWriter) -> None:
        await asyncio.sleep(ROUND_TRIP)  # the TCP handshake
        server_in, server_out = await asyncio.open_connection("127.0.0.1", target_port)
        await asyncio.gather(up.carry(client_in, server_out), down.carry(server_in, client_out))

    server = await asyncio.start_server(connect, "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await asyncio.to_thread(sys.stdin.read)
    os._exit(0)  # asyncio would complain of each connection that is still closing


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1])))
