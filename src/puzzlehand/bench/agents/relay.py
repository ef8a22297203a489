"""What a sealed agent starts as its stdio server: a pipe to the real one, in the bench's process.

It is copied beside the file that says where to connect, and runs where puzzlehand is hidden, so it
imports the standard library alone.
"""

import os
import socket
import sys
import threading
from pathlib import Path

ADDRESS_FILE = "relay.txt"


def _send_requests(server: socket.socket) -> None:
    while data := os.read(sys.stdin.fileno(), 65536):
        server.sendall(data)
    server.shutdown(socket.SHUT_WR)


def main() -> None:
    port, token = Path(__file__).with_name(ADDRESS_FILE).read_text(encoding="ascii").split()
    with socket.create_connection(("127.0.0.1", int(port))) as server:
        server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server.sendall(f"{token}\n".encode())
        threading.Thread(target=_send_requests, args=(server,), daemon=True).start()
        while data := server.recv(65536):
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
