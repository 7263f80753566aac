import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    for name in ("MUSTER_RULES", "MUSTER_PAPER", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def run(tmp_path):
    """Runs the command in an empty folder, and checks its exit code."""

    def run(*arguments, code=0, stdin="", **environment):
        done = subprocess.run(
            [sys.executable, "-m", "muster", *map(str, arguments)],
            input=stdin.encode(),
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | environment,
            timeout=300,
        )
        done.out, done.err = done.stdout.decode(errors="replace"), done.stderr.decode()
        assert done.returncode == code, done.err
        assert "Traceback" not in done.err
        return done

    return run


@pytest.fixture
def house(tmp_path):
    """Loads house rules from TOML text or bytes."""
    import muster

    def house(text):
        path = tmp_path / "house.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return muster.load_rules(path)

    return house
