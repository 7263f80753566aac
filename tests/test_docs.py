"""The examples in the README and the docs, run as written."""

import doctest
import re
import shlex
import shutil
import tomllib

import pytest
from scripts import ROOT

import muster

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pages_with("console")
def test_commands(page, run):
    for command, shown in re.findall(
        r"^\$ muster (.*)\n((?:[^$].*\n)*)", "".join(blocks(page, "console")), re.M
    ):
        words = shlex.split(command)
        if words[0] == "serve":
            # The server never ends, so only its options are checked here.
            words.append("--help")
        elif words[0] in ("roll", "unit", "marine") and "--seed" not in words:
            # So that a failure can be had again.
            words += ["--seed", "1"]
        done = run(*words)
        assert done.out.startswith(shown.removesuffix("...\n")), command


@pages_with("python")
def test_python(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "python")), {}, page.name, None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted > results.failed == 0


@pages_with("toml")
def test_house_rules(page, house):
    for block in blocks(page, "toml"):
        rules = house(block)
        assert rules.changes()
        assert muster.unit("platoon", seed=1, rules=rules).members


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in target.read_text(encoding="utf-8").lower()


def test_the_rules_page_has_every_ruling_skill_and_option():
    text = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    rulings = tomllib.loads((ROOT / "src/muster/rules/rulings.toml").read_text(encoding="utf-8"))["rulings"]
    rules = muster.load_rules()
    lines = [*(ruling for ruling, _ in rulings), *rules.document["skills"].values(), *rules.options]
    assert [line for line in lines if line not in text] == []
