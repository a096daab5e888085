"""The least that a Python server can do for listening clients: write fixed bytes to each on a NOTIFY."""

import json
import socket
import sys

import psycopg


def main(url: str, count: int) -> None:
    with socket.create_server(("127.0.0.1", 0)) as listener, psycopg.connect(url, autocommit=True) as raw:
        raw.execute("LISTEN locations_changes")
        print(json.dumps({"url": f"http://127.0.0.1:{listener.getsockname()[1]}"}), flush=True)
        clients = []
        for _ in range(count):
            clients.append(client := listener.accept()[0])
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
        for _ in raw.notifies():
            for client in clients:
                client.sendall(b"data: %200d\n\n" % 0)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
