import html
import io
import json
import re
import socket

from hypothesis import given, settings
from hypothesis import strategies as st
from scripts import ROOT

import muster
from muster.web import visit
from muster.web.app import PAGES, create_app, is_ours

CLIENT = create_app(muster.load_rules()).test_client()


def get(address, client=CLIENT):
    return client.get(address, follow_redirects=True)


def post(address, saved):
    data = saved if isinstance(saved, bytes) else muster.export(saved, "json").encode()
    page = CLIENT.post(address, data={"save": (io.BytesIO(data), "a.json")})
    return post(page.location, data) if page.status_code == 307 else page


def test_the_first_page_shows_a_soldier_whose_address_holds_the_seed():
    page = get("/")
    seed = page.request.args["seed"]
    assert muster.roll(seed=seed).name in html.unescape(page.text)
    assert get(f"/?seed={seed}", create_app(muster.load_rules()).test_client()).text == page.text


def test_a_download_is_what_the_library_gives():
    life = muster.roll(
        "officer", seed=3, name='Zoë "x"\r\nSet-Cookie: a', rules=muster.load_rules(tech_level=9)
    )
    for format in ("text", "markdown", "json", "jsonl", "csv", "html", "pdf", "foundry"):
        got = CLIENT.get(
            "/",
            query_string={"want": "officer", "seed": 3, "name": life.name, "tech_level": 9, "format": format},
        )
        expected = muster.export(life, format)
        assert got.data == (expected if format == "pdf" else expected.encode())
        assert re.fullmatch(r"attachment; filename=[\w.-]+", got.headers["Content-Disposition"])


def test_house_rules_apply_to_every_page():
    client = create_app(muster.load_rules(ROOT / "examples/drop-troops.toml")).test_client()
    for address in (
        "/?want=Drop+Troops",
        "/unit?size=patrol&branch=drop_troops",
        "/odds?lives=500",
        "/rules?table=mos",
        "/play?seed=12&choices=enlist",
    ):
        page = get(address, client)
        assert (
            page.status_code,
            "Drop Troops" in page.text.split('class="result"')[address.startswith("/play") - 1],
        ) == (200, True)


def test_a_mistake_shows_beside_its_field_and_keeps_what_was_typed():
    page = get("/?want=<b>Cavlry&upp=777777")
    assert page.status_code == 400
    assert re.search(r'id="want" name="want" value="&lt;b&gt;Cavlry"[^>]*aria-invalid', page.text)
    assert 'id="want-mistake"' in page.text
    assert 'value="777777"' in page.text
    assert 'name="from_seed" value=""' in page.text
    assert 'id="max_terms-mistake"' in get("/?max_terms=0").text


def test_an_opened_life_plays_on_under_its_own_house_rules():
    game = muster.play(seed=12, rules=muster.load_rules(ROOT / "examples/drop-troops.toml")).answer("enlist")
    page = post("/play?file=a", game.life)
    assert 'value="drop_troops"' in page.text
    address = page.request.full_path
    assert "Opening your file" in get(address).text
    moved = post(f"{address}&answer=drop_troops", game.life).request.full_path
    assert (
        json.loads(post(f"{moved}&format=json", game.life).data) == game.answer("drop_troops").life.to_dict()
    )


def test_an_opened_life_under_the_usual_tables_moves_into_the_address():
    game = muster.play(seed=12, own_dice=True, goal="CS", rules=muster.load_rules(ageing=False)).answer("34")
    address = post("/play?file=a", game.life).request.full_path
    assert json.loads(get(f"{address}&format=json").data) == game.life.to_dict()


def test_the_host_is_checked_and_the_policy_is_strict():
    assert CLIENT.get("/rules", headers={"Host": "other.example"}).status_code == 400
    assert [is_ours(name, "0.0.0.0") for name in ("192.0.2.7:8000", "[::1]:80", "other.example", "")] == [
        True,
        True,
        False,
        False,
    ]
    policy = get("/rules").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_a_request_cannot_name_a_file(tmp_path):
    muster.save(muster.roll(seed=1, name="Secret"), tmp_path / "a.json")
    assert "Secret" not in get(f"/open?file={tmp_path / 'a.json'}").text
    assert get("/sheet/..%2Fprinting.py").status_code == get("/static/../app.py").status_code == 404


def test_limits(monkeypatch):
    assert "1,000,000" in get("/odds?lives=1000001").text
    assert post("/open", b" " * (visit.MOST_UPLOAD + 200_000)).status_code == 413
    assert "records or cards for 500 at most" in get("/unit?size=regiment&format=pdf&with=cards").text
    monkeypatch.setattr(visit, "MOST_SECONDS", -1)
    for address in ("/?want=Medical-40", "/odds", "/unit"):
        assert "the web app&#39;s limit" in get(address).text


def test_a_busy_port_gets_a_clear_message(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in run("serve", "--port", taken.getsockname()[1], code=2).err


FIELDS = """
want seed from_seed upp name goal new_goal own dice choices marks standing answer move always size branch
experience post replaced by aim intelligence charisma rank table file item format with paper tech_level ageing
""".split()
WORDS = """
1 12 -1 34 enlist enlist.infantry 11-0 buck-no undo term next aim reprieve roll team marines guards leader
json csv foundry pdf cards path serving dead 777777
""".split()
VALUES = st.text(max_size=8) | st.sampled_from(WORDS)


@settings(max_examples=500)
@given(
    st.sampled_from(list(PAGES)),
    st.dictionaries(st.sampled_from(FIELDS), VALUES, max_size=6),
    st.sampled_from([None, "life", "unit", "junk"]),
)
def test_no_query_gives_a_500(page, fields, upload):
    address = "/" if page == "roll" else f"/{page}"
    saves = {"life": muster.play(seed=12).life, "unit": muster.unit("team", seed=1)}
    data = upload and {
        "save": (
            io.BytesIO(muster.export(saves[upload], "json").encode() if upload in saves else b"\xff{"),
            "a",
        )
    }
    answer = CLIENT.post(
        address, query_string={"lives": "50", "size": "team"} | fields, data=data, follow_redirects=True
    )
    assert answer.status_code in (200, 400)
