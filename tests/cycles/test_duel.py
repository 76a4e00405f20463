"""The original's protocol and lockstep, with no sockets."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rigs.arcade import CyclesTable
from rigs.duellist import CRASH, DOWN, FIRST_TICK, LEFT, RIGHT, UP

from trekkin.core.game import Claim
from trekkin.games.cycles.rules import wire
from trekkin.games.cycles.rules.duel import Terminal
from trekkin.games.cycles.rules.grid import Heading

FIRST_WON, SECOND_WON, DRAW = b"\x01\x00", b"\x01\x01", b"\x01\x03"


class Client:
    def __init__(self, table):
        self.writes, self.is_closed = [], False
        self.terminal = Terminal(self.writes.append, lambda: setattr(self, "is_closed", True))
        table.pairing.arrive(self.terminal)

    def send(self, data):
        self.terminal.replies += wire.ReplyReader().feed(data)
        if self.terminal.duel:
            self.terminal.duel.advance()


def paired(table):
    return Client(table), Client(table)


@given(st.lists(st.none() | st.sampled_from(Heading)), st.integers(1, 5))
def test_replies_are_read_the_same_however_they_are_cut_up(replies, size):
    data, reader = b"".join(map(wire.reply, replies)), wire.ReplyReader()
    pieces = (data[at : at + size] for at in range(0, len(data), size))
    assert [reply for piece in pieces for reply in reader.feed(piece)] == replies


@pytest.mark.parametrize(
    ("data", "cause"), [(b"\x02", "2 is not a type"), (b"\x00\x04", "4 is not a direction")]
)
def test_a_bad_byte_is_named(data, cause):
    with pytest.raises(wire.BadByteError, match=cause):
        wire.ReplyReader().feed(UP + data)


def test_when_nobody_steers_each_message_is_one_write_and_it_is_a_draw():
    first, second = paired(CyclesTable())
    first.send(RIGHT * 24 + CRASH)
    second.send(LEFT * 24 + CRASH)
    assert first.writes == [b"\x00" + FIRST_TICK, *[FIRST_TICK] * 24, DRAW]
    assert second.writes == [b"\x01" + FIRST_TICK, *[FIRST_TICK] * 24, DRAW]
    assert first.is_closed


def test_no_tick_goes_out_until_both_have_replied():
    first, second = paired(CyclesTable())
    first.send(UP + UP)
    assert len(first.writes) == 1
    second.send(DOWN)
    assert first.writes[1:] == second.writes[1:] == [b"\x00\x00\x01"]


def test_a_client_that_hides_its_crash_or_reverses_gains_nothing():
    first, second = paired(CyclesTable())
    first.send(UP * 15)
    second.send(RIGHT * 15)
    assert first.writes[1:] == [*[b"\x00\x00\x02"] * 14, SECOND_WON]


def test_silence_forfeits_five_seconds_after_the_countdown():
    table = CyclesTable()
    first, second = paired(table)
    second.send(LEFT)
    table.wait(8.9)
    assert not first.is_closed
    table.wait(0.2)
    assert first.writes[-1] == second.writes[-1] == SECOND_WON


def test_a_terminal_cannot_drag_a_duel_out_by_being_almost_silent():
    table = CyclesTable()
    first, second = paired(table)
    for _ in range(5):
        first.send(RIGHT)
        table.wait(4)
        second.send(LEFT)
    assert first.writes[-1] == FIRST_WON


def test_a_terminal_that_leaves_while_waiting_is_not_paired():
    table = CyclesTable()
    table.pairing.depart(Client(table).terminal)
    assert [client.writes[0][0] for client in paired(table)] == [0, 1]


def test_a_lone_terminal_gets_a_bot_which_it_cannot_outpace():
    table = CyclesTable(difficulty="hard")
    client = Client(table)
    table.wait(14.9)
    assert client.writes == []
    table.wait(0.1)
    client.send(UP * 15)
    table.wait(0.5)
    assert len(client.writes) == 1 + 8
    table.wait(1)
    assert (client.writes[-1], table.names) == (SECOND_WON, ["Terminal", "Bolt"])
    assert (len(table.rounds), table.ranked) == (1, [])


def test_a_lone_player_meets_a_waiting_terminal_and_gets_the_whole_countdown():
    table = CyclesTable()
    client = Client(table)
    client.send(LEFT * 40)
    table.wait(12)
    ann = table.join("Ann")
    table.wait_for("get-ready")
    table.tap(ann, "down")
    table.wait(3.9)
    assert client.writes == [b"\x01" + FIRST_TICK]
    table.wait_for("game-over")
    assert client.writes[1:] == [*[b"\x00\x01\x02"] * 13, SECOND_WON]
    assert table.ranked[0].points == ann.points


def test_a_race_is_best_of_five_again_after_a_duel():
    table = CyclesTable()
    for client in paired(table):
        client.send(CRASH)
    assert table.match.claim is Claim.NONE
    table.join("Ann")
    assert (table.phase, table.match.view().wins_needed) == ("start-wait", 3)


def test_a_lobby_that_cannot_start_keeps_no_terminal_waiting():
    table = CyclesTable()
    table.has_screen = False
    table.join("Ann")
    client = Client(table)
    table.wait(15.1)
    assert (client.writes, table.names) == ([b"\x00" + FIRST_TICK], ["Ann"])


def test_a_pair_that_comes_during_a_race_is_neither_seen_nor_heard():
    table = CyclesTable()
    table.start_with("Ann", "Bob")
    cues = list(table.cues)
    first, second = paired(table)
    first.send(CRASH)
    second.send(LEFT)
    assert first.writes[-1] == SECOND_WON
    assert (table.cues, table.names, len(table.rounds)) == (cues, ["Ann", "Bob"], 1)


def test_a_duel_that_staff_end_is_a_draw():
    table = CyclesTable()
    first, _ = paired(table)
    table.match.stop()
    assert first.writes[-1] == DRAW
