"""docker-compose.yml as Compose itself reads it. That needs no Docker engine."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest


def compose():
    for command in (["docker-compose"], ["docker", "compose"]):
        if shutil.which(command[0]):
            asked = subprocess.run([*command, "version", "--short"], capture_output=True, text=True)
            if asked.returncode == 0 and not asked.stdout.startswith("1."):
                return command
    return pytest.skip("Docker Compose 2 or later is absent")


def services(*flags):
    read = subprocess.run(
        [*compose(), *flags, "config", "--format", "json"],
        cwd=Path(__file__).parents[4],
        env=os.environ | {"LOCATIONS_TOKEN": "word"},
        capture_output=True,
        check=True,
    )
    assert read.stderr == b""
    return json.loads(read.stdout)["services"]


def test_by_default_there_is_only_postgresql_with_a_health_check_and_a_volume():
    (database,) = services().values()
    assert "pg_isready" in database["healthcheck"]["test"]
    assert [each["type"] for each in database["volumes"]] == ["volume"]


def test_the_server_and_the_worker_start_after_the_migration_and_publish_on_loopback_only(run_cli):
    found = services("--profile", "app")
    assert {port["host_ip"] for each in found.values() for port in each.get("ports", ())} == {"127.0.0.1"}
    assert found["app"]["environment"]["LOCATIONS_TOKEN"] == "word"
    for name in ("app", "worker"):
        assert found[name]["depends_on"]["migrate"]["condition"] == "service_completed_successfully"
    for name in ("migrate", "app", "worker"):
        assert run_cli(*found[name]["command"], "--help").exit_code == 0
