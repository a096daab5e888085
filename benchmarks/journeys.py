"""How many `travel` calls a second one server takes, beside the plainest write that it offers."""

import json
import statistics

from benchmarks.databases import new_database, scratch_server
from benchmarks.measure import table
from benchmarks.serving import CLIENTS, load, running
from locations import connect

ROUNDS, ROUND_S = 3, 3.0


def main() -> None:
    with scratch_server() as postgres:
        url = new_database(postgres, "journeys")
        with connect(url) as tree:
            world = tree.generate("world", name="Aldor", seed=7)
            start = tree.children(world)[0]
            goal = tree.near(start, 1000)[-1].location
            for number in range(CLIENTS):
                tree.reveal(tree.add_party(f"party-{number}", at=start, knows="geography"), goal)
                tree.reveal(f"party-{number}", world, recursive=True)
        calls = {
            "travel, half an hour along a road": ("/travel", {"to": goal.id, "hours": 0.5}),
            "reveal of a place that it knows": ("/reveal", {"ref": goal.id}),
            "look": ("/look", None),
        }
        with running("cli", "serve", "--port=0", "--json", f"--database-url={url}") as server:
            rounds = [
                {
                    name: load(
                        server,
                        "/api/v1/parties/party-{client}" + path,
                        CLIENTS,
                        ROUND_S,
                        json.dumps(body) if body else "",
                    )
                    for name, (path, body) in calls.items()
                }
                for _ in range(ROUNDS + 1)
            ][1:]
    rates = {name: statistics.median(each[name].rate for each in rounds) for name in calls}
    table(
        f"{CLIENTS} clients, each with a party of its own on a default world: medians of {ROUNDS} rounds",
        ("Call", "Calls a second", "Server CPU, ms", "Errors", "Rate to reveal's"),
        [
            (
                name,
                f"{rate:,.0f}",
                f"{statistics.median(each[name].cpu_ms for each in rounds):.1f}",
                sum(each[name].errors for each in rounds),
                f"{rate / rates['reveal of a place that it knows']:.2f}",
            )
            for name, rate in rates.items()
        ],
    )


if __name__ == "__main__":
    main()
