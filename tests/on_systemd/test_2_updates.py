import io
import os
import signal
import sqlite3
import tarfile
from contextlib import closing

from rigs import lab
from rigs.live import eventually
from rigs.remote import SCORES, changes, finish, next_release, start_playbook
from rigs.web import Operator

MIGRATE_AND_CRASH = f"""
import contextlib, sqlite3
database = sqlite3.connect("/var/lib/trekkin/games/trekkin.db")
with contextlib.suppress(sqlite3.OperationalError):  # systemd may get to start it a second time.
    database.executescript("ALTER TABLE rounds RENAME points TO stars; PRAGMA user_version = 99")
open("{SCORES}", "w").write("[]")
raise SystemExit("so much for that")
"""
ROUNDS = """python3 -c 'import sqlite3
database = sqlite3.connect("/var/lib/trekkin/games/trekkin.db")
print(*database.execute("SELECT points FROM rounds"))'"""


def update(source, *options, **variables):
    return start_playbook(
        lab.INVENTORY, "site.yml", *options, trekkin_release_source=source, **variables
    )


def stored(pi):
    return pi.scores, pi.run(ROUNDS)


def is_updating(pi):
    return pi.attempt("systemctl is-active trekkin-update").stdout in ("active\n", "deactivating\n")


def test_check_mode_tells_of_an_update_and_makes_none(pis, tmp_path):
    pi = pis[0]
    before = pi.run("ls /opt/trekkin/*/; systemctl show -p MainPID trekkin")
    output = finish(
        update(next_release(tmp_path, "0.9.0"), "--check", "--diff", "--limit", pi.name)
    )
    assert "would restart between games, with 0.9.0" in output
    assert pi.run("ls /opt/trekkin/*/; systemctl show -p MainPID trekkin") == before


def test_three_at_once_and_the_one_with_a_game_on_waits_for_it(pis, tmp_path):
    before, crew = [pi.scores for pi in pis], pis[0].start_game()
    playbook = update(next_release(tmp_path, "1.0.0"), trekkin_batches=3)
    for pi in pis[1:]:
        eventually(lambda pi=pi: (pi.answer() or {}).get("version") == "1.0.0", within_s=240)
    pis[0].complete_command(crew)
    eventually(lambda: is_updating(pis[0]))
    assert pis[0].status()["version"] != "1.0.0"
    score = pis[0].end_game(crew)
    finish(playbook)
    assert [pi.status()["version"] for pi in pis] == ["1.0.0"] * 3
    assert [pi.scores for pi in pis[1:]] == before[1:]
    assert [line.split()[2] for line in set(pis[0].scores) - set(before[0])] == [str(score)]


def test_a_game_that_outlasts_the_wait_is_left_alone_unless_forced(pis):
    pi = pis[0]
    crew, rollback = (
        pi.start_game(commands=3),
        (lab.INVENTORY, "playbooks/rollback.yml", "--limit", pi.name),
    )
    assert "still on" in finish(start_playbook(*rollback, trekkin_release_wait_s=1), succeeds=False)
    pi.complete_command(crew)
    score = pi.status()["score"]
    finish(start_playbook(*rollback, trekkin_release_force=True))
    assert pi.status()["version"] != "1.0.0"
    assert pi.scores[0].endswith(f" {score}")


def test_a_release_that_migrates_the_data_and_crashes_is_rolled_back_and_goes_no_further(
    pis, tmp_path
):
    before = [(pi.release, stored(pi)) for pi in pis]
    source = next_release(tmp_path, "2.0.0", in_server=MIGRATE_AND_CRASH)
    output = finish(update(source), succeeds=False)
    assert "so much for that" in output
    assert "Rolled back" in output
    assert [(pi.release, stored(pi)) for pi in pis] == before
    assert not any("2.0.0" in pi.run("ls /opt/trekkin/releases") for pi in pis[1:])
    score = pis[0].play()
    assert f"({score},)" in pis[0].run(ROUNDS)


def test_a_display_that_crashes_is_rolled_back_even_when_the_controller_has_gone(pis, tmp_path):
    pi = pis[1]
    before = pi.release, stored(pi)
    source = next_release(tmp_path, "3.0.0", in_display="import time; time.sleep(4); 1 / 0")
    playbook = update(source, "--limit", pi.name)
    eventually(lambda: pi.release.startswith("3.0.0"), within_s=240)
    os.killpg(playbook.pid, signal.SIGKILL)
    pi.run("kill $(grep -l trekkin-adm /proc/*/comm | cut -d/ -f3 | sort -n | head -1)")
    finish(playbook, succeeds=False)
    eventually(lambda: not is_updating(pi))
    assert (pi.release, stored(pi)) == before
    pi.wait_until_drawing()


def test_the_plug_pulled_halfway_leaves_the_old_release_and_the_next_run_finishes(pis, tmp_path):
    pi = pis[2]
    before, source = (pi.release, stored(pi)), next_release(tmp_path, "4.0.0")
    playbook = update(source, "--limit", pi.name)
    eventually(lambda: (pi.answer() or {}).get("version") == "4.0.0", within_s=240)
    lab.pull_the_plug(pi)
    finish(playbook, succeeds=False)
    lab.power_on(pi)
    pi.wait_until_up()
    assert (pi.release, stored(pi)) == before
    finish(update(source, "--limit", pi.name))
    assert (pi.status()["version"], stored(pi)) == ("4.0.0", before[1])
    assert len(pi.run("ls -A /opt/trekkin/releases").split()) == 2


def test_a_backup_restores_to_a_spare_and_status_tells_of_it(pis, tmp_path):
    old, spare = pis[0], pis[1]
    spares_own = spare.scores
    finish(
        start_playbook(
            lab.INVENTORY, "playbooks/backup.yml", "--limit", old.name, trekkin_backups=tmp_path
        )
    )
    (backup,) = tmp_path.glob(f"{old.name}-*.tar.gz")
    restore = (lab.INVENTORY, "playbooks/restore.yml", "--limit", spare.name)
    (tmp_path / "torn").write_bytes(backup.read_bytes()[:-200])
    assert "nothing was changed" in finish(
        start_playbook(*restore, backup=tmp_path / "torn"), succeeds=False
    )
    finish(start_playbook(*restore, backup=backup))
    assert (stored(spare), spare.status()["name"]) == (stored(old), old.name)
    assert spare.run(f"cat {SCORES}.before-restore-1").splitlines() == spares_own
    assert f"({spare.play()},)" in spare.run(ROUNDS)
    for pi in pis:
        pi.wait_until_drawing()
    output = finish(start_playbook(lab.INVENTORY, "playbooks/status.yml"))
    assert changes(output) == [0, 0, 0]
    assert output.count("state: drawing") == 3


def test_a_card_that_has_gone_read_only_is_still_backed_up_and_rolled_back(pis, tmp_path):
    pi, home = pis[2], "/var/lib/trekkin"
    release, score = pi.release, pi.play()
    limit = ("--limit", pi.name)
    pi.run(f"mount --bind -o ro {home} {home}")
    try:
        backup = (lab.INVENTORY, "playbooks/backup.yml", *limit)
        finish(start_playbook(*backup, trekkin_backups=tmp_path))
        finish(start_playbook(lab.INVENTORY, "playbooks/rollback.yml", *limit))
        pi.wait_until_up()
        pin = pi.run("cat /var/lib/trekkin/games/.operator/pin").strip()
        from_console = Operator(pi, pin, tls=True, port=443).ask("backup").body
    finally:
        pi.run(f"umount {home} && systemctl restart trekkin")
    assert pi.release != release
    (from_playbook,) = tmp_path.glob("*.tar.gz")
    for content in (from_playbook.read_bytes(), from_console):
        with (
            tarfile.open(fileobj=io.BytesIO(content)) as tar,
            closing(sqlite3.connect(":memory:")) as database,
        ):
            database.deserialize(tar.extractfile("games/trekkin.db").read())
            assert (score,) in database.execute("SELECT points FROM rounds").fetchall()
    pi.wait_until_up()
