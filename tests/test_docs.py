"""The examples in the README and the docs, and those that the released docs had, run as written."""

import doctest
import re
import shlex
import shutil

import pytest
from scripts import ROOT

import muster
from muster.web.app import create_app

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
# The examples of 0.2.0, as they were published. Never edit them.
RELEASED = sorted((ROOT / "tests/data/released-docs").glob("*.md"))
# What they showed that has changed since, and what to expect now. Each has an upgrade step in the changelog.
UPGRADES = {
    # A seed draws other lines of detail.
    r"^In person .*\n.*\n.*\n": "",
    # A plan's steps are reworded.
    r"until then, reenlist": "until then, sign on again",
    # Verifying tells an option from a house rule.
    r"House rule: options\.": "Option: ",
}


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    for shown, now in UPGRADES.items() if page in RELEASED else ():
        text = re.sub(shown, now, text, flags=re.M)
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


def pages_with(language):
    return pytest.mark.parametrize(
        "page",
        [page for page in PAGES + RELEASED if blocks(page, language)],
        ids=lambda page: f"released-{page.name}" if page in RELEASED else page.name,
    )


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pages_with("console")
def test_commands(page, run, tmp_path):
    for block in blocks(page, "toml"):
        if named := re.match(r"# (\w+\.toml)\n", block):
            (tmp_path / named[1]).write_text(block, encoding="utf-8")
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
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_the_source_names_only_pages_that_exist():
    files = [*(ROOT / "src").rglob("*.py"), *(ROOT / "src").rglob("*.toml")]
    named = {
        name for file in files for name in re.findall(r"docs/[\w-]+\.md", file.read_text(encoding="utf-8"))
    }
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_reference_has_every_option():
    assert [option for option in muster.load_rules().options if f"`{option}`" not in REFERENCE] == []


def test_the_glossary_is_the_help_pages(tmp_path):
    page = create_app(tmp_path).test_client().get("/help").text
    own, _, games = page.partition("</dl>")
    rows = "".join(f"| {word} | {means} |\n" for word, means in re.findall("<dt>(.*)</dt><dd>(.*)</dd>", own))
    assert f"|---|---|\n{rows}\n" in REFERENCE
    assert "<dt>UPP</dt>" in games
