"""schemathesis against a running server. LOCATIONS_TEST_EXAMPLES raises the requests for each operation."""

import os
from collections import Counter

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import CHECKS, load_all_checks

EXAMPLES = int(os.environ.get("LOCATIONS_TEST_EXAMPLES", 12))
REFS = ("ref", "from", "to", "parent", "at", "under")
WANTED = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
)


@pytest.fixture
def server(machine, database_url):
    return machine.serve(database_url)


def aim(case, data, places):
    """Random text names nothing, so most requests would end as 404. Name real things in its place."""
    real = dict.fromkeys(REFS, places) | {"generator": ["estate", "house"], "style": ["parchment"]}
    for part in (case.path_parameters, case.query, case.body):
        for key in real:
            if isinstance(part, dict) and part.get(key) is not None and data.draw(st.integers(0, 4)) < 4:
                part[key] = data.draw(st.sampled_from(real[key]))


@pytest.mark.slow
def test_no_request_fails_the_server_or_breaks_its_promises(server, tree):
    load_all_checks()
    schema = schemathesis.openapi.from_url(f"{server.url}/openapi.json", wait_for_schema=120)
    manor = schema["/api/v1/generate"]["POST"].Case(body={"generator": "estate", "seed": 1})
    statuses = []

    def fuzz(operation):
        root = manor.call(timeout=120).json()["id"]
        places = [str(root), *(each.address for each in tree.children(root))]

        @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
        @given(
            st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)), st.data()
        )
        def send(case, data):
            aim(case, data, places)
            statuses.append(
                case.call_and_validate(checks=CHECKS.get_by_names(WANTED), timeout=120).status_code
            )

        send()

    for operation in schema.get_all_operations():
        if operation.ok().path != "/api/v1/events":  # Its answer never ends.
            fuzz(operation.ok())
    print(f"{len(statuses)} requests: {Counter(statuses)}")
    assert sum(status < 300 for status in statuses) > len(statuses) / 5
    assert "Traceback" not in server.said()
    assert tree.check() == []
