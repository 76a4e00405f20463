"""What Asteria keeps, for how long, and what it does when the disk is slow or cannot be read."""

import asyncio
import sqlite3
import threading
import time
from contextlib import closing, suppress

import pytest
from rigs.asteria import Client, briefing, start
from rigs.hosted import Line, open_commands
from rigs.live import eventually

from trekkin.core.wire import seal
from trekkin.games.asteria import GAME, passwords
from trekkin.store.database import Database

CROWDED = "ships = 30\nasteroids = 0\nrespawn_s = 0.2\naim_assist = 2"
EMPTY = "ships = 0\nasteroids = 0"
A_DAY_AND_MORE_S = 25 * 3600


def database(kiosk):
    return closing(sqlite3.connect(kiosk.data / "trekkin.db", isolation_level=None))


def stored_best(kiosk, name):
    with database(kiosk) as connection, suppress(sqlite3.OperationalError):
        query = "SELECT best FROM asteria_accounts WHERE name = ?"
        return connection.execute(query, (name,)).fetchone()[0]
    return 0


def bytes_in(folder):
    return b"".join(path.read_bytes() for path in folder.glob("trekkin.db*"))


def store_as_the_first_release_did(kiosk, **bests):
    kiosk.data.mkdir()
    password_hash = asyncio.run(passwords.hashed("open sesame"))
    Database(kiosk.data / "trekkin.db").run(lambda connection: None)
    with database(kiosk) as connection:
        connection.executescript(GAME.tables[0])
        connection.execute("INSERT INTO game_tables VALUES ('asteria', 1)")
        for name, best in bests.items():
            row = (name.lower(), name, password_hash, best)
            connection.execute("INSERT INTO asteria_accounts VALUES (?, ?, ?, 0, ?, 1, '')", row)


def test_names_stored_before_wait_for_approval_and_their_scores_stay(kiosk):
    store_as_the_first_release_did(kiosk, **{"Brave Otter": 152, "Emma Smith 9": 900})
    tables = []
    for _ in range(2):
        tables.append(Client(start(kiosk, EMPTY)).fly().wait_for("HighScores")["best"])
        kiosk.stop()
    assert tables[0] == tables[1]
    emma, otter = tables[0]
    assert otter == {"name": "Brave Otter", "points": 152, "call_sign": "Brave Otter"}
    assert (emma["points"], "Emma" in emma["name"]) == (900, False)

    player = Client(start(kiosk, EMPTY))
    assert player.log_in("emma smith 9")[1]["best"] == 900
    kiosk.staff.order("asteria/approve-name", name=emma["name"], typed_name="Emma Smith 9")
    eventually(lambda: player.last("HighScores")["best"][0]["name"] == "Emma Smith 9")


def test_a_locked_database_is_not_taken_for_an_empty_one(kiosk):
    store_as_the_first_release_did(kiosk, Ada=152)
    with database(kiosk) as other_program:
        other_program.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        owner, stranger = Client(start(kiosk, EMPTY, "--game", "asteria")), Client(kiosk)
        assert owner.log_in("Ada")[1]["reason"] == "unavailable"
        assert stranger.create("Ada", "another password")[1]["reason"] == "unavailable"
        assert any("Asteria's accounts" in problem for problem in kiosk.status()["problems"])
        assert kiosk.staff.ask("asteria/mute", {"name": "Ada", "muted": True}).status == 409
    eventually(lambda: not kiosk.status()["problems"])
    assert owner.log_in("Ada")[1]["best"] == 152
    assert stranger.create("Ada", "another password")[1]["reason"] == "taken"


def test_it_writes_to_tables_that_a_later_release_has_added_columns_to(kiosk):
    Client(start(kiosk, EMPTY, "--game", "asteria")).fly()
    with database(kiosk) as later:
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'asteria%'"
        for (table,) in later.execute(query).fetchall():
            later.execute(f"ALTER TABLE {table} ADD later TEXT")
    ada = Client(kiosk).fly("Ada")
    assert ada.last("AccountCreatedOk")["saved"]
    answer = {"question": "fun", "answer": "Okay"}
    assert ada.ask("SendFeedback", answer, "FeedbackReceived")[1]["saved"]
    kiosk.staff.order("asteria/delete-account", name="Ada")


@pytest.mark.parametrize("leaves", [True, False], ids=["on leaving", "while flying"])
def test_a_score_outlasts_a_power_cut_in_mid_round(kiosk, leaves):
    Client(start(kiosk, CROWDED, "--game", "asteria")).fly()
    ada = Client(kiosk).fly("Ada")
    points = ada.score()
    if leaves:
        kiosk.staff.order("pause")  # The game's clock stops, so only leaving can save it.
        ada.ask("Disconnect", None, "Disconnected")
    eventually(lambda: ada.read() and stored_best(kiosk, "Ada") >= points)
    kiosk.stop(9)
    assert Client(start(kiosk, EMPTY)).log_in("Ada")[1]["best"] >= points


def test_kills_are_counted_once_however_often_a_round_is_saved(kiosk):
    ada = Client(start(kiosk, CROWDED, "--game", "asteria")).fly("Ada")
    ada.score()
    eventually(lambda: [each for each in ada.all("Scored") if each["reason"] == "kill"])
    eventually(lambda: ada.read() and briefing(kiosk)["high_scores"])
    kiosk.staff.order("asteria/end-round")
    standing, career = ada.wait_for("RoundOver")["standing"], ada.log_in("Ada")[1]
    assert (career["best"], career["kills"]) == (standing["points"], standing["kills"])


def test_of_thirty_new_accounts_each_waits_only_for_its_own_write(tmp_path, monkeypatch):
    run, writing, may_write = Database.run, threading.Event(), threading.Semaphore(0)

    def held_back(self, job):
        writing.set()
        assert may_write.acquire(timeout=60)
        return run(self, job)

    async def hashed_at_once(password):
        return password

    def create(host, number):
        login = {"username": f"Pilot {number}", "password": "open sesame"}
        host.seatings["asteria"].arrive(line := Line(), seal("CreateAccount", login))
        return asyncio.create_task(asyncio.wait_for(line.wait_for('"saved":true'), 20))

    async def crowd():
        host = (await open_commands(tmp_path, "asteria")).host
        game = host.games["asteria"].game
        await game.accounts.load()
        monkeypatch.setattr(Database, "run", held_back)
        monkeypatch.setattr(passwords, "hashed", hashed_at_once)
        try:
            first = create(host, 0)
            await asyncio.to_thread(writing.wait)
            others = [create(host, number) for number in range(1, 30)]
            await asyncio.to_thread(eventually, lambda: len(game.accounts) == 30)
            may_write.release()
            await first
            assert not any(each.done() for each in others)
        finally:
            may_write.release(100)
        await asyncio.gather(*others)
        await host.stop()

    asyncio.run(crowd())


def test_a_typed_name_is_on_the_disk_only_while_it_is_approved(kiosk):
    ada = Client(start(kiosk, EMPTY, "--game", "asteria")).fly("Calm Heron")
    ada.rename("Emma Smith 9")
    assert b"Emma" not in bytes_in(kiosk.data)
    kiosk.staff.order("asteria/approve-name", name="Calm Heron", typed_name="Emma Smith 9")
    assert b"Emma" in bytes_in(kiosk.data)
    kiosk.staff.order("asteria/hide-name", name="Calm Heron")
    kiosk.stop()
    assert b"Emma" not in bytes_in(kiosk.data)


def test_after_a_day_a_deleted_account_and_an_unshown_name_are_gone(tmp_path, monkeypatch):
    async def two_days():
        commands = await open_commands(tmp_path, "asteria")
        session, game = commands.host.games["asteria"]
        for name in ("Emma Smith 9", "Calm Heron"):
            login = {"username": name, "password": "open sesame"}
            commands.host.seatings["asteria"].arrive(line := Line(), seal("CreateAccount", login))
            await line.wait_for("AccountCreatedOk")
        game.naming.rename(heron := game.accounts.called("Calm Heron"), "Tom Jones 8")
        await commands.obey("delete-account", b'{"name": "Emma Smith 9"}', "asteria")
        game.naming.expire()
        assert (len(game.accounts.deleted), heron.typed_name) == (1, "Tom Jones 8")

        later = session.wall_clock.now()._replace(unix_s=time.time() + A_DAY_AND_MORE_S)
        monkeypatch.setattr(session.wall_clock, "now", lambda: later)
        monkeypatch.setattr(
            "trekkin.games.asteria.naming.monotonic", lambda: time.monotonic() + A_DAY_AND_MORE_S
        )
        game.naming.expire()
        assert (len(game.accounts.deleted), heron.typed_name) == (0, "")
        await commands.host.stop()

    asyncio.run(two_days())
    assert b"emma" not in bytes_in(tmp_path).lower()
