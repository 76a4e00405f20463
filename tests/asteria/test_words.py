import json
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trekkin.games.asteria import messages
from trekkin.games.asteria.rules import words


@pytest.mark.parametrize(
    "rude",
    [
        "shit",
        "SHIIIT",
        "sh1t",
        "$hit",
        "s h i t",
        "s.h.i.t",
        "shït",
        "ｓｈｉｔ",
        "sh\u200bit",
        "a55",
    ],
)
def test_a_rude_word_is_starred_out_whatever_its_disguise(rude):
    assert words.cleaned(f"oh {rude} no") == "oh *** no"


@pytest.mark.parametrize(
    "text",
    [
        "Pass the grapes",
        "this hit",
        "my cockpit",
        "assist me",
        "455 points",
        "<b>é</b>",
        *words.PHRASES,
    ],
)
def test_harmless_text_is_left_alone(text):
    assert words.cleaned(text) == text


@given(st.text(max_size=120))
def test_any_text_comes_out_on_one_printable_line(text):
    assert words.cleaned(text).isprintable()


@pytest.mark.parametrize(
    "name",
    [
        "A",
        "x" * 17,
        " Ada",
        "Ada  B",
        "Ada\n",
        "Аda",
        "Bolt Mk.1",
        "BigAss",
        "ass99",
        "fu_ck",
        "Sh1t Hawk",
    ],
)
def test_a_name_that_could_not_go_on_the_big_screen_is_refused(name):
    assert words.fault_in_name(name)


def test_call_signs_are_free_and_allowed_even_when_all_the_plain_ones_are_taken():
    plain = {f"{a} {b}" for a, b in product(words._MANNERS, words._CREATURES)}
    names = words.call_signs(Random(1), plain.__contains__)
    assert len(set(names) - plain) == 6
    assert not any(map(words.fault_in_name, names))


_JSON = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["ids", "username", "crew", "controlName"]), inner)
    ),
    max_leaves=4,
)


@given(st.sampled_from([*messages._READERS, "Request", ""]), _JSON)
def test_any_message_is_read_or_refused_in_words(name, data):
    try:
        request = messages.read(json.dumps({"message": name, "data": data}).encode())
    except messages.InvalidError as error:
        request = str(error)
    assert type(request).__name__ == name or 0 < len(request) <= 200
