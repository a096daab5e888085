"""Children requests a second under 32 clients, beside bare FastAPI routes, and reads during a generation."""

import asyncio
import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx
import psutil

from benchmarks.databases import new_database, scratch_server
from benchmarks.measure import table
from locations import connect

CLIENTS = 32
ROUNDS = 9
ROUND_S = 1.0
TOKEN = "benchmark"
_LENGTH = re.compile(rb"content-length: (\d+)")


class Server(NamedTuple):
    url: str
    process: psutil.Process


class Load(NamedTuple):
    rate: float
    cpu_ms: float
    """The server process's time for one request."""
    errors: int
    latencies: list[float]


@contextmanager
def running(*arguments: str) -> Iterator[Server]:
    command, variables = [sys.executable, "-m", *arguments], os.environ | {"LOCATIONS_TOKEN": TOKEN}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=variables) as process:
        try:
            yield Server(json.loads(process.stdout.readline())["url"], psutil.Process(process.pid))
        finally:
            process.terminate()


async def _client(url: str, path: str, body: str, until: float, latencies: list[float]) -> int:
    """Ask on one connection until the time is up, and count the errors. A client library would cost more
    than the servers do."""
    address, errors = urlsplit(url), 0
    request = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: {address.netloc}\r\n"
    request += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n" if body else ""
    request += f"Authorization: Bearer {TOKEN}\r\n\r\n{body}"
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    while (start := time.perf_counter()) < until:
        writer.write(request.encode())
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(_LENGTH.search(head)[1]))
        errors += not head.startswith(b"HTTP/1.1 200")
        latencies.append(time.perf_counter() - start)
    writer.close()
    return errors


def load(server: Server, path: str, clients: int = CLIENTS, seconds: float = ROUND_S, body: str = "") -> Load:
    """`{client}` in the path stands for each client's number. With a body, the requests are POSTs."""
    latencies: list[float] = []
    start, cpu = time.perf_counter(), sum(server.process.cpu_times()[:2])

    async def crowd() -> list[int]:
        paths = (path.format(client=number) for number in range(clients))
        asking = (_client(server.url, each, body, start + seconds, latencies) for each in paths)
        return await asyncio.gather(*asking)

    errors = sum(asyncio.run(crowd()))
    took, cpu = time.perf_counter() - start, sum(server.process.cpu_times()[:2]) - cpu
    return Load(len(latencies) / took, 1000 * cpu / len(latencies), errors, latencies)


def compare(ours: Server, bare: Server, parent: int, children: int) -> Iterator[list[object]]:
    rivals = {
        "locations serve": (ours, f"/api/v1/locations/{parent}/children"),
        "bare, threaded": (bare, f"/threaded/{parent}"),
        "bare, async": (bare, f"/async/{parent}"),
    }
    with _http() as http:
        answers = [http.get(server.url + path).json() for server, path in rivals.values()]
    assert answers[0] == answers[1] == answers[2] and len(answers[0]["items"]) == children
    rounds = [{name: load(*rival) for name, rival in rivals.items()} for _ in range(ROUNDS + 1)]
    for name in rivals:
        rate = statistics.median(each[name].rate for each in rounds[1:])
        share = statistics.median(each["locations serve"].rate / each[name].rate for each in rounds[1:])
        cpu = statistics.median(each[name].cpu_ms for each in rounds[1:])
        errors = sum(each[name].errors for each in rounds)
        yield [children, name, f"{rate:,.0f}", f"{cpu:.2f}", errors, f"{share:.2f}"]


def read_while_generating(ours: Server, parent: int) -> Iterator[list[object]]:
    def reads(label: str) -> list[object]:
        result = load(ours, f"/api/v1/locations/{parent}/children", clients=1, seconds=5)
        cuts = statistics.quantiles(result.latencies, n=100)
        return [label, f"{1000 * cuts[49]:.1f}", f"{1000 * cuts[98]:.1f}", result.errors]

    def generate() -> None:
        while not stop:
            order = {"generator": "world", "seed": 1, "options": {"size": [128, 128]}}
            http.post(f"{ours.url}/api/v1/generate", json=order).raise_for_status()

    yield reads("idle")
    stop = False
    with _http() as http, ThreadPoolExecutor() as threads:
        generations = [threads.submit(generate) for _ in range(2)]
        busy = reads("making two worlds of 128×128 tiles")
        stop = True
        for each in generations:
            each.result()
    yield busy


def _http() -> httpx.Client:
    return httpx.Client(headers={"Authorization": f"Bearer {TOKEN}"}, timeout=300, trust_env=False)


def main() -> None:
    with scratch_server() as postgres:
        url = new_database(postgres, "serving")
        with connect(url) as tree:
            parents = {count: tree.add(None, "Realm", "realm").id for count in (10, 100)}
            for count, parent in parents.items():
                for number in range(count):
                    tree.add(parent, f"Village {number}", "village")
        with (
            running("cli", "serve", "--port=0", "--json", f"--database-url={url}") as ours,
            running("benchmarks.bare_route", url) as bare,
        ):
            table(
                f"A children request under {CLIENTS} clients: medians of {ROUNDS} interleaved rounds",
                ("Children", "Route", "Requests a second", "Server CPU, ms", "Errors", "Ours ÷ this"),
                (row for count, parent in parents.items() for row in compare(ours, bare, parent, count)),
            )
            table(
                "One client's children request",
                ("The server is", "Median, ms", "99th percentile, ms", "Errors"),
                read_while_generating(ours, parents[10]),
            )


if __name__ == "__main__":
    main()
