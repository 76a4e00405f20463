import asyncio
import os
import random
import subprocess
import sys
import time

from trekkin.core.scores import Score
from trekkin.store import score_file
from trekkin.store.score_table import ScoreTable


def use(path, action):
    async def run():
        table = ScoreTable(path, lambda: None)
        action(table)
        await table.write_queue.settle()
        return table

    return asyncio.run(run())


def test_only_the_best_ten_are_kept_and_an_equal_score_goes_below(tmp_path):
    path = tmp_path / "new" / "folder" / "scores.txt"
    use(path, lambda table: [table.add(play, 100 * min(play, 11)) for play in range(1, 13)])
    assert [score.play for score in score_file.read(path).scores] == [11, 12, *range(10, 2, -1)]


def test_initials_go_on_the_new_row_and_not_on_yesterdays_twin(tmp_path):
    path = tmp_path / "scores.txt"
    path.write_text("1 ??? 500\n")
    use(path, lambda table: (table.add(1, 500), table.sign(1, "A??"), table.sign(1, "AB?")))
    assert path.read_text() == "1 ??? 500\n1 AB? 500\n"


def test_initials_that_staff_have_corrected_stand_though_the_player_types_on(tmp_path):
    def correct(table):
        table.add(1, 500)
        table.sign(1, "BA?")
        table.edit(table.scores[0], Score(1, "XYZ", 500))
        table.sign(1, "BAD")

    use(path := tmp_path / "scores.txt", correct)
    assert path.read_text() == "1 XYZ 500\n"


def test_a_damaged_file_is_left_alone_until_it_is_written_and_then_copied_aside(tmp_path, caplog):
    path, damaged = tmp_path / "scores.txt", "3 TOP 900\n4 M\n5 LOW 100\n"
    path.write_text(damaged)
    (tmp_path / "scores.txt.damaged-1").write_text("older")
    use(path, lambda table: None)
    assert "line 2" in caplog.text
    assert path.read_text() == damaged
    use(path, lambda table: table.add(1, 500))
    assert path.read_text() == "3 TOP 900\n1 ??? 500\n5 LOW 100\n"
    assert [p.read_text() for p in sorted(tmp_path.glob("*.damaged-*"))] == ["older", damaged]


def test_an_edit_made_while_the_kiosk_runs_stands(tmp_path):
    path = tmp_path / "scores.txt"
    path.write_text("3 BAD 900\n")
    table = use(path, lambda table: (path.write_text("3 AOK 900\n"), table.add(1, 500)))
    assert (
        table.scores == score_file.read(path).scores == [Score(3, "AOK", 900), Score(1, "???", 500)]
    )


def test_the_data_is_synced_before_the_rename_and_the_folder_after(tmp_path, monkeypatch):
    path, synced, fsync = tmp_path / "scores.txt", [], os.fsync

    def spy(descriptor):
        is_folder = os.path.samestat(os.fstat(descriptor), tmp_path.stat())
        synced.append(("folder" if is_folder else os.fstat(descriptor).st_size, path.exists()))
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", spy)
    use(path, lambda table: table.add(1, 500))
    assert synced == [(len("1 ??? 500\n"), False), ("folder", True)]


WRITER = """
import asyncio, itertools, pathlib, sys
from trekkin.store.score_table import ScoreTable

async def write_forever():
    table = ScoreTable(pathlib.Path(sys.argv[1]), lambda: None)
    for points in itertools.count(table.scores[0].points + 1):
        table.add(1, points)
        await table.write_queue.settle()
        print(points, flush=True)

asyncio.run(write_forever())
"""


def test_a_kill_at_any_instant_leaves_a_whole_table_with_all_that_was_acknowledged(tmp_path):
    path, chance = tmp_path / "scores.txt", random.Random(0)
    path.write_text("1 ??? 0\n" * 10)
    for _ in range(25):
        with subprocess.Popen(
            [sys.executable, "-c", WRITER, path], stdout=subprocess.PIPE
        ) as writer:
            first = writer.stdout.readline()
            time.sleep(chance.uniform(0, 0.02))
            writer.kill()
            acknowledged = int((first + writer.stdout.read()).split()[-1])
        scores, faults = score_file.read(path)
        assert (len(scores), faults) == (10, [])
        assert scores[0].points >= acknowledged


def test_a_folder_that_cannot_be_synced_does_not_get_the_score_twice(tmp_path, monkeypatch):
    path = tmp_path / "scores.txt"

    def refuse_folders(descriptor):
        if os.path.samestat(os.fstat(descriptor), tmp_path.stat()):
            raise OSError(22, "Invalid argument")

    monkeypatch.setattr(os, "fsync", refuse_folders)
    table = use(path, lambda table: table.add(1, 500))
    assert (path.read_text(), table.write_queue.waiting) == ("1 ??? 500\n", [])
