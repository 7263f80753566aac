import csv
import io
import json
import os
import signal
import subprocess
import sys

import icepool
import pytest
from scripts import ROOT

import muster
from muster.analysis.probability import beyond_noise, wilson
from muster.engine import COMPILED

LIVES = 200_000 if COMPILED else 10_000
TWO_D = 2 @ icepool.d6


def assert_near(hits, lives, chance):
    chance = float(chance)
    assert abs(hits / lives - chance) < 4 * (chance * (1 - chance) / lives) ** 0.5


def test_enlistment_against_icepool():
    dm = (TWO_D + 2 >= 9).if_else(1, 0) + (TWO_D - 3 >= 7).if_else(2, 0)
    report = muster.odds(lives=LIVES, seed=1, choose={"path": "enlist"})
    assert_near(report.status["civilian"], LIVES, (TWO_D + dm).probability("<", 7))


@pytest.mark.parametrize(
    ("path", "group", "needed", "dm"),
    [
        ("college", "College", 9, (TWO_D >= 9).if_else(2, 0)),
        ("academy", "The Academy", 10, (TWO_D + 1 >= 10).if_else(1, 0) + (TWO_D >= 9).if_else(1, 0)),
    ],
)
def test_admission_against_icepool(path, group, needed, dm):
    report = muster.odds(lives=LIVES, seed=1, choose={"path": [path, "enlist"]}, by="path")
    assert_near(report.by[group].lives, LIVES, (TWO_D + dm).probability(">=", needed))


# The survival target for each unit assignment from 2 to 12, read from the sheet. 0 is automatic.
SURVIVAL = {
    "Artillery": [6, 0, 5, 5, 0, 0, 0, 0, 5, 5, 0],
    "Cavalry": [6, 0, 5, 5, 0, 0, 0, 0, 5, 4, 5],
    "Infantry": [7, 7, 6, 6, 4, 0, 4, 0, 6, 4, 4],
    "Support": [6, 4, 5, 0, 4, 0, 0, 0, 4, 4, 4],
    "Technical": [4, 5, 4, 0, 4, 0, 0, 0, 4, 4, 0],
}


@pytest.mark.parametrize("branch", SURVIVAL)
def test_a_years_survival_against_icepool(branch):
    def killed(name):
        return (TWO_D.map(lambda total: SURVIVAL[name][total - 2]) > TWO_D).probability(True)

    # With EDU 7, a 6 is special duty, and a 1 there is a year with one of the other four branches.
    chance = killed(branch) * 5 / 6 + sum(killed(host) for host in SURVIVAL if host != branch) / 4 / 36
    report = muster.odds(
        "serving, years = 1", lives=LIVES, seed=1, upp="7C7C77", by="branch",
        choose={"path": "enlist", "branch": branch}, rules=muster.load_rules(basic_training=False),
    ).by[branch]  # fmt: skip
    assert_near(report.status["dead"], report.lives, chance)
    assert report.service_years == report.lives


def test_the_report_counts_the_same_lives_as_rolling_them():
    lives = [
        life.character for life, _ in zip(muster.rolls("any", seed=3, log=False), range(2000), strict=False)
    ]
    home = [each for each in lives if each.status == "veteran"]
    report = muster.odds("Medical-2", lives=2000, seed=3).to_dict()
    assert report["service_years"] == sum(each.years for each in lives)
    assert (
        report["status"]["dead"]
        == sum(each.status == "dead" for each in lives)
        == sum(report["deaths"].values())
    )
    assert report["skills"]["Tactics"] == sum("Tactics" in each.skills for each in home)
    assert report["medals"]["DSM"] == sum(each.awards.DSM > 0 for each in home)
    assert report["averages"]["cash"] == pytest.approx(sum(each.cash for each in home) / len(home))
    assert report["want"]["hits"] == sum(each.skills.get("Medical", 0) >= 2 for each in home)


def test_wilson_intervals():
    # From the formula by hand: with no hits the upper end is z^2 / (n + z^2).
    assert wilson(0, 100) == pytest.approx((0, 3.8415 / 103.8415), abs=1e-5)
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_no_hits_gives_an_upper_bound(run):
    out = run("odds", "Medical-9", "-n", 1000, "--seed", 1).out
    assert "Medical-9: under 0.38% of recruits" in out


@pytest.mark.skipif(not COMPILED, reason="a plan takes minutes uncompiled")
def test_aiming_helps_and_workers_play_by_the_same_plan():
    plain, aimed = (muster.odds("Medical-1", lives=30_000, seed=1, aim=aim) for aim in (False, True))
    assert aimed.want.low > 2 * plain.want.high
    assert "steering" in aimed.policy
    assert muster.odds("Medical-1", lives=30_000, seed=1, aim=True, jobs=2) == aimed


def test_serving_needs_a_year():
    with pytest.raises(muster.MusterError, match="years = 8"):
        muster.odds("serving")


def test_a_comparison_marks_only_real_differences(house):
    report = muster.odds(lives=LIVES // 2, seed=1, vs=house("[mustering_out.cash.line]\n1 = 500000"))
    assert (set(report.beyond_noise), report.beyond_noise["averages"]) == ({"cash", "averages"}, ["cash"])


def test_csv_and_json_agree(run):
    arguments = [
        "odds",
        "CS",
        "-n",
        2000,
        "--seed",
        1,
        "--by",
        "branch",
        "--vs",
        ROOT / "examples/gentler.toml",
    ]
    report = json.loads(run(*arguments, "-f", "json").out)
    rows = {
        (row["group"], row["chart"], row["row"]): row
        for row in csv.DictReader(io.StringIO(run(*arguments, "-f", "csv").out[1:]))
    }
    assert int(rows["Infantry", "status", "dead"]["count"]) == report["by"]["Infantry"]["status"]["dead"] > 0
    assert (rows["all", "status", "dead"]["vs_count"], rows["all", "status", "dead"]["beyond_noise"]) == (
        "0",
        "yes",
    )


def test_any_number_of_jobs_gives_the_same_figures_under_spawn(tmp_path):
    script = tmp_path / "spawned.py"
    script.write_text(
        "import json, multiprocessing, muster\n"
        "if __name__ == '__main__':\n"
        "    multiprocessing.set_start_method('spawn')\n"
        f"    report = muster.odds('CS', lives={LIVES // 2}, seed=1, jobs=3, rules=muster.load_rules(tech_level=9))\n"
        "    print(json.dumps(report.to_dict()))\n"
    )
    spawned = json.loads(subprocess.check_output([sys.executable, script]))
    assert (
        spawned
        == muster.odds("CS", lives=LIVES // 2, seed=1, rules=muster.load_rules(tech_level=9)).to_dict()
    )


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_stops_every_worker_and_reports_on_the_lives_done():
    command = [
        sys.executable,
        "-m",
        "muster",
        "odds",
        "-n",
        "100000000",
        "--jobs",
        "2",
        "--seed",
        "1",
        "-f",
        "json",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        assert b"Simulating" in process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        # A worker left alive would hold these pipes open.
        out, err = process.communicate(timeout=60)
    report = json.loads(out)
    assert (process.returncode, b"Traceback" in err) == (130, False)
    assert 0 < report["lives"] == sum(report["status"].values()) < 100_000_000


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_while_spawned_workers_start(tmp_path):
    script = tmp_path / "slow_start.py"
    script.write_text(
        "import multiprocessing, time, muster\n"
        "if __name__ != '__main__':\n"
        "    print('starting', flush=True)\n"
        "    time.sleep(1)\n"
        "else:\n"
        "    multiprocessing.set_start_method('spawn')\n"
        "    try:\n"
        "        muster.odds(lives=10**9, jobs=2)\n"
        "    except KeyboardInterrupt:\n"
        "        print('stopped')\n"
    )
    with subprocess.Popen(
        [sys.executable, script], stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, b"stopped" in out, err) == (0, True, b"")


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_a_second_ctrl_c_while_the_workers_stop_does_not_hang(tmp_path):
    script = tmp_path / "twice.py"
    script.write_text(
        "import os, signal, time\n"
        "from muster.analysis.pool import batches_of, run_in_pool\n"
        "class Impatient:\n"
        "    def run(self, batch):\n"
        "        for _ in range(2 * (batch.first == 1)):\n"
        "            os.killpg(0, signal.SIGINT)\n"
        "            time.sleep(0.3)\n"
        "if __name__ == '__main__':\n"
        "    try:\n"
        "        list(run_in_pool(Impatient, batches_of(1000, 1), 2))\n"
        "    except KeyboardInterrupt:\n"
        "        print('stopped')\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, start_new_session=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"stopped\n", b"")


@pytest.mark.parametrize(("comparisons", "limit"), [(1, 1.960), (5, 2.576), (50, 3.291)])
def test_noise_ends_where_the_normal_table_says(comparisons, limit):
    for sign in (1, -1):
        assert not beyond_noise(sign * 3 * (limit - 0.001), 3, comparisons)
        assert beyond_noise(sign * 3 * (limit + 0.001), 3, comparisons)
    assert (beyond_noise(0, 0, comparisons), beyond_noise(1, 0, comparisons)) == (False, True)
