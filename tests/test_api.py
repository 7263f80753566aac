"""The public names, as a user's script and a type checker meet them."""

import inspect
import subprocess
import sys

import pytest

import muster


def test_a_star_import_gives_every_public_name():
    names = {}
    exec("from muster import *", names)
    assert names.keys() - {"__builtins__"} == {
        "MusterError",
        *(name for home in muster._HOMES.values() for name in home),
    }


@pytest.mark.parametrize("name", muster.__all__)
def test_a_public_name_explains_itself(name):
    thing = getattr(muster, name)
    assert thing.__doc__
    if inspect.isfunction(thing):
        # `rolls` says that it takes the arguments of `roll`.
        doc = thing.__doc__ + (muster.roll.__doc__ if name == "rolls" else "")
        assert [each for each in inspect.signature(thing).parameters if f"{each}:" not in doc] == []
        assert "Raises:" in doc
        assert "Returns:" in doc or inspect.signature(thing).return_annotation is None


def test_a_type_checker_knows_the_names_and_their_types(tmp_path):
    pytest.importorskip("mypy")
    lines = [
        f"from muster import {', '.join(muster.__all__)}",
        "import muster",
        'text: str = muster.export(muster.roll(), "markdown")',
        'data: bytes = muster.export(muster.roll(), "pdf")',
        'actor: str = muster.export(muster.roll(), "foundry")',
        'actors: bytes = muster.export([muster.roll()], "foundry")',
        "events: list[Event] = muster.roll().log",
        "muster.rol()",
        'wrong: str = muster.export(muster.roll(), "pdf")',
    ]
    (tmp_path / "script.py").write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", "--strict", "--no-error-summary", "script.py"]
    found = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout.splitlines()
    assert len(found) == 2
    assert found[0].startswith('script.py:8: error: Module has no attribute "rol"')
    assert found[1].startswith("script.py:9: error: Incompatible types")


def test_a_life_a_unit_and_a_report_show_themselves_in_a_notebook():
    assert "&lt;Ada&gt;" in muster.roll(seed=1, name="<Ada>")._repr_html_()
    assert "&lt;Ours&gt;" in muster.unit("team", seed=1, name="<Ours>")._repr_html_()
    assert "officer" in muster.odds("officer", lives=100, seed=1)._repr_html_()
