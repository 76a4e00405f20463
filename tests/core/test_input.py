import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trekkin.core.initials import InitialsEntry
from trekkin.core.input import Button, Press, press_for_key
from trekkin.core.konami import KonamiCode


def presses(words):
    return [Press(letter=word) if len(word) == 1 else Press(Button(word)) for word in words.split()]


def enter(sequence):
    entry = InitialsEntry()
    for press in sequence:
        entry.press(press)
    return entry


@pytest.mark.parametrize(
    ("words", "text", "finished"),
    [
        ("up confirm up up confirm down confirm", "ABZ", True),
        ("up right right right", "A??", False),
        ("up right up left up start", "BA?", True),
        ("Z up", "ZA?", False),
        ("Z left up", "???", False),
        ("A B C confirm", "ABC", True),
        ("A B back X Y", "AXY", False),
        ("A B C back back back back", "???", False),
    ],
)
def test_entering_initials(words, text, finished):
    entry = enter(presses(words))
    assert (entry.text, entry.finished) == (text, finished)


@given(st.lists(st.sampled_from([*map(Press, Button), Press(letter="Q")])))
def test_initials_are_always_three_of_the_alphabet(sequence):
    assert re.fullmatch("[?A-Z]{3}", enter(sequence).text)


def test_only_latin_letters_and_known_keys_are_presses():
    assert press_for_key("q") == Press(letter="Q")
    assert press_for_key("Return") == press_for_key("ENTER") == Press(Button.CONFIRM)
    assert [press_for_key(name) for name in ("ß", "ж", "1", "F1", "Escape", "")] == [None] * 6


@pytest.mark.parametrize("ending", ["back confirm", "confirm back", "B A"])
def test_the_konami_code_works_after_a_false_start(ending):
    code = KonamiCode()
    sequence = presses(f"up up up down down left right left right {ending}")
    assert [code.completed_by(press) for press in sequence] == [False] * 10 + [True]
