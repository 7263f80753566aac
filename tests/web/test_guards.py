import mimetypes
import socket
import subprocess
import sys
import time
from itertools import count
from types import SimpleNamespace

import pytest

import muster
from muster.web import context
from muster.web.guards import is_our_name

OTHER_SITES = [
    {"Sec-Fetch-Site": "cross-site"},
    {"Sec-Fetch-Site": "same-site"},
    {"Origin": "http://other.example"},
    {"Origin": "http://localhost:9"},
    {"Origin": "null"},
    {"Referer": "http://other.example/localhost"},
]


def test_the_host_is_checked_and_the_policy_is_strict(web):
    assert web.get("/rules", headers={"Host": "other.example"}).status_code == 400
    names = ("192.0.2.7:8000", "[::1]:80", "other.example", "")
    assert [is_our_name(name, "0.0.0.0") for name in names] == [True, True, False, False]
    policy = web.get("/rules").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("host", ["0.0.0.0", "192.0.2.7", "anns-mbp.lan"])
def test_a_machine_on_a_network_answers_to_each_form_of_its_name(monkeypatch, host):
    monkeypatch.setattr(socket, "gethostname", lambda: "Anns-MBP.lan")
    for name in ("anns-mbp", "Anns-MBP.local:8000", "anns-mbp.local.", "anns-mbp.lan"):
        assert (is_our_name(name, host), is_our_name(name, "127.0.0.1")) == (True, False)
    assert not any(is_our_name(name, host) for name in ("anns-mbp.example", "lan", "x.anns-mbp.lan"))


@pytest.mark.parametrize("headers", OTHER_SITES, ids=str)
def test_another_site_can_change_nothing(web, headers):
    key = web.barracks.keep(muster.roll(seed=1))
    before = web.files()
    routes = [rule.rule for rule in web.application.url_map.iter_rules() if "POST" in rule.methods]
    assert {web.post(f"{route}?key={key}&seed=1", headers=headers).status_code for route in routes} == {403}
    assert web.get(f"/save/delete?key={key}").status_code == 405
    assert web.files() == before
    web.post(f"/save/delete?key={key}", headers={"Origin": "http://localhost"})
    assert web.files() == {}


@pytest.mark.parametrize(
    "address",
    [
        "/unit?size=battalion&format=pdf&with=log",
        "/odds?seed=1",
        "/?want=CS",
        "/?format=pdf",
        "/barracks/backup",
    ],
)
def test_a_heavy_address_from_another_site_shows_a_button(web, address):
    page = web.get(address, headers={"Sec-Fetch-Site": "cross-site"})
    assert f'href="{address.replace("&", "&amp;")}">Run it' in page.text


def test_a_light_address_from_another_site_just_opens(web):
    assert muster.roll(seed=1).name in web.get("/?seed=1", headers={"Sec-Fetch-Site": "cross-site"}).words


def test_a_token_is_needed_once_and_is_in_no_link(visit):
    web = visit(host="0.0.0.0", token="sesame")
    refused = [
        web.get("/barracks"),
        web.get("/?token=wrong"),
        web.get("/?token=é"),
        web.post("/keep?seed=1&token=sesame"),
    ]
    assert [page.status_code for page in refused] == [403] * 4
    page = web.get("/?want=officer&token=sesame")
    assert (page.status_code, page.request.args["want"]) == (200, "officer")
    assert "sesame" not in page.request.full_path + page.text
    assert "HttpOnly; Path=/; SameSite=Strict" in page.history[0].headers["Set-Cookie"]
    assert web.post("/keep?seed=1").status_code == 200


@pytest.mark.parametrize(("host", "has_token"), [("127.0.0.1", False), ("0.0.0.0", True)])
def test_the_printed_address_has_a_token_beyond_loopback(tmp_path, host, has_token):
    command = [sys.executable, "-m", "muster", "serve", tmp_path, "--port", "0", "--host", host]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        line = server.stdout.readline()
        server.terminate()
    assert ("Muster is at http://" in line, "?token=" in line) == (True, has_token)


def test_a_busy_port_gets_a_clear_message(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in run("serve", ".", "--port", taken.getsockname()[1], code=2).err


def test_a_request_cannot_name_a_file(web, tmp_path):
    muster.save(muster.roll(seed=1, name="Secret"), tmp_path / "a.json")
    for address in (
        f"/save?key={tmp_path / 'a.json'}",
        "/save?key=../a.json",
        "/sheet/..%2Fhtml.py",
        "/static/../app.py",
    ):
        assert web.get(address).status_code == 404


def test_a_file_or_a_form_that_is_too_large_is_refused(web):
    web.application.config["MAX_CONTENT_LENGTH"] = 1000
    for page in (web.upload("/barracks/open", b" " * 2000), web.send("/house-rules", toml="#" * 2000)):
        assert (page.status_code, "up to 200 MB" in page.words) == (413, True)


def test_scripts_are_scripts_whatever_the_system_calls_them(visit):
    mimetypes.add_type("text/plain", ".js")
    with visit().get("/static/navigation.js") as script:
        assert script.mimetype == "text/javascript"


def test_every_address_is_under_the_apps_own_path(web):
    key = web.barracks.keep(muster.unit("team", seed=1))
    for address in ("/?seed=1", "/play?seed=1", "/barracks", "/house-rules", f"/save?key={key}", "/nowhere"):
        text = web.get(address, base_url="http://localhost/games").text
        assert text.count('="/') == text.count('="/games/') > 10


def test_the_app_needs_no_server_threads_or_processes(tmp_path):
    script = (
        "import sys, threading; threading.Thread.start = None; from muster.web.app import create_app; "
        f"web = create_app({str(tmp_path)!r}).test_client(); "
        "print(web.post('/keep?seed=1').status_code, web.get('/odds?seed=1&lives=50').status_code, "
        "{'waitress', 'multiprocessing'} & set(sys.modules))"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
        == "303 200 set()\n"
    )


def test_a_long_job_rests_while_each_other_one_takes_a_step(web, monkeypatch):
    rests = []
    monkeypatch.setattr(context, "QUICK", -1)
    monkeypatch.setattr(context, "long_jobs", {1, 2, 3})
    monkeypatch.setattr(
        context,
        "time",
        SimpleNamespace(monotonic=time.monotonic, thread_time=count().__next__, sleep=rests.append),
    )
    assert web.get("/odds?seed=1&lives=50").status_code == 200
    assert set(rests) == {3}
    assert context.long_jobs == {1, 2, 3}


def test_one_long_job_too_many_is_refused_while_quick_pages_go_on(web, monkeypatch):
    monkeypatch.setattr(context, "long_jobs", set(range(8)))
    assert web.get("/rules").status_code == 200
    monkeypatch.setattr(context, "QUICK", -1)
    assert "busy with 8 long jobs" in web.get("/odds?seed=1&lives=50").text
