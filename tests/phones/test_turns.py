"""Whose turn it is, on the pure rules."""

from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from trekkin.core.phones import PhoneOptions, Standing
from trekkin.phones import turns
from trekkin.phones.turns import Situation, Turns

IDLE, WATCHING, READY, PLAYING = Standing


class Visitor(SimpleNamespace):
    __hash__, __eq__ = object.__hash__, object.__eq__
    is_connected = property(lambda self: bool(self.connection))
    is_asleep = property(lambda self: not self.connection)


class Room:
    def __init__(self, seats):
        self.now_s, self.has_screen, self.is_mid_round, self.gone = 0.0, True, False, {}
        self.turns = Turns(
            PhoneOptions(seats, bytes), self._seat, lambda phone: None, self._dismiss
        )

    seated = property(lambda self: "".join(each.name for each in self.turns.seated))
    queue = property(lambda self: "".join(each.name for each in self.turns.queue))
    called = property(lambda self: "".join(p.name for p in self.turns.seated if p.called_until_s))

    def join(self, names):
        joined = [Visitor(name=name, connection=True, missed_call=False) for name in names]
        for phone in joined:
            phone.has_played, phone.called_until_s, phone.wants_turn = False, None, True
            self.turns.queue[phone] = None
        self.turns.fill_seats()
        return joined

    def set(self, standing, *phones):
        for phone in phones:
            phone.standing, phone.wants_turn = standing, standing is READY
            phone.has_played |= standing is PLAYING
        self.is_mid_round = any(each.standing is PLAYING for each in self.turns.seated)
        self.wait(0)

    def sleep(self, *phones):
        for phone in phones:
            phone.connection, phone.dropped_s, phone.missed_call = None, self.now_s, False

    def wake(self, phone):
        phone.connection, phone.called_until_s = True, None
        self.wait(0)

    def wait(self, seconds):
        self.now_s += seconds
        self.turns.review(Situation(self.now_s, self.has_screen, self.is_mid_round))

    def _seat(self, phone):
        phone.touched_s = self.now_s

    def _dismiss(self, phone, reason):
        self.gone[phone.name] = reason
        self.turns.leave(phone)
        self.turns.fill_seats()


def test_one_who_sleeps_in_the_queue_gets_the_seat_and_is_called():
    room = Room(2)
    ann, bob, cat = room.join("abc")
    room.sleep(cat)
    room.set(PLAYING, ann, bob)
    room.wait(100)
    room.set(READY, ann, bob)
    assert (room.seated, room.queue, room.called) == ("bc", "a", "c")


def test_a_missed_call_keeps_the_place_and_holds_nobody_up():
    room = Room(1)
    ann, bob, _, _ = room.join("abcd")
    room.sleep(bob)
    room.set(PLAYING, ann)
    room.set(IDLE, ann)
    room.wait(turns.CALL_S)
    assert (room.seated, room.queue, room.called) == ("c", "bd", "")
    room.wake(bob)
    (cat,) = room.turns.seated
    room.set(PLAYING, cat)
    room.set(IDLE, cat)
    assert room.seated == "b"


def test_a_line_of_people_who_have_gone_home_costs_two_calls():
    room = Room(1)
    first, *gone, _ = room.join("abcdefg")
    room.sleep(*gone)
    room.set(PLAYING, first)
    room.set(IDLE, first)
    room.wait(turns.CALL_S)
    room.wait(turns.CALL_S)
    assert (room.seated, sorted(room.queue)) == ("g", list("bcdef"))


def test_nobody_is_called_until_their_game_has_the_screen():
    room = Room(2)
    (ann,) = room.join("a")
    room.has_screen = False
    room.sleep(ann)
    room.wait(900)
    assert (room.seated, room.called) == ("a", "")
    room.has_screen = True
    room.wait(0)
    assert room.called == "a"


def test_of_two_who_do_not_ask_again_one_leaves_and_neither_is_queued():
    room = Room(2)
    ann, bob, _ = room.join("abc")
    room.set(PLAYING, ann, bob)
    room.set(IDLE, ann, bob)
    assert (room.seated, room.queue, room.gone) == ("bc", "", {"a": "turn-over"})


def test_an_unused_seat_is_taken_back_only_when_someone_is_waiting():
    room = Room(2)
    ann, bob = room.join("ab")
    room.set(IDLE, ann, bob)
    room.sleep(bob)
    room.wait(100)
    assert room.seated == "ab"
    room.join("cd")
    room.wait(0)
    assert (room.seated, room.gone) == ("cd", {"a": "idle", "b": "idle"})


def test_a_sleeper_keeps_a_seat_in_a_round_but_not_untouched_for_ever():
    room = Room(1)
    ann, _ = room.join("ab")
    room.set(PLAYING, ann)
    room.sleep(ann)
    room.wait(170)
    assert room.seated == "a"
    room.wait(20)
    assert (room.seated, room.gone) == ("b", {"a": "untouched"})


@given(st.integers(1, 3), st.lists(st.tuples(st.integers(0, 5), st.integers(0, 99)), max_size=60))
def test_whatever_happens_no_seat_is_free_while_someone_awake_waits(seats, steps):
    room, phones = Room(seats), []
    for action, number in steps:
        present = [each for each in phones if each.name not in room.gone]
        phone = present[number % len(present)] if present else None
        if action == 0 or not phone:
            phones += room.join([f"{len(phones)} "])
        elif action == 1:
            room.sleep(phone)
        elif action == 2:
            room.wake(phone)
        elif action == 3 and phone in room.turns.seated:
            room.set(list(Standing)[number % 4], phone)
        room.wait(number if action > 3 else 0)
        seated, queue = set(room.turns.seated), set(room.turns.queue)
        assert len(seated) <= seats
        assert not seated & queue
        assert seated | queue == {each for each in phones if each.name not in room.gone}
        assert len(seated) == seats or not any(each.connection for each in queue)
