import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trekkin.games.bridge.protocol import BadMessageError, SetState, decode


def say(name, data):
    return decode(json.dumps({"message": name, "data": data, "extra": 1}).encode())


def announced(**control):
    (spec,) = say("announce", {"controls": [{"id": "c", "state": "0", **control}]}).controls
    return spec


def test_extra_keys_are_ignored_and_labels_are_kept_verbatim():
    assert announced(type="button", actions={"1": " Öffnen: 100%! "}).actions == {
        "1": " Öffnen: 100%! "
    }


def test_the_older_dialect_replaces_only_percent_s():
    spec = announced(actions=[["0", 1], "Set %d {} to %s at 50%!"])
    assert spec.actions == {"0": "Set %d {} to 0 at 50%!", "1": "Set %d {} to 1 at 50%!"}


@pytest.mark.parametrize(
    ("key", "sent"),
    [("3", 3), ("2.5", 2.5), ("true", True), ("True", True), ("False", False), ("None", None)],
)
def test_numbers_and_booleans_are_their_text(key, sent):
    spec = announced(id=7, state=sent, actions={key: "Do it"})
    assert spec.actions == {spec.state: "Do it"}
    assert say("set-state", {"id": 7, "state": sent}) == SetState("7", spec.state)
    assert say("set-state", {"id": "7", "state": key}) == SetState("7", spec.state)


@pytest.mark.parametrize("actions", [[], {}, None])
def test_a_control_may_have_no_actions(actions):
    assert announced(actions=actions).actions == {}


def test_unknown_messages_are_not_errors():
    assert say("hello", {"anything": [1]}) is None
    assert decode(b'{"message":"ping"}') is None


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "truncated"),
        (b"{nope", "malformed"),
        (b"[]", "Expected `object`"),
        (b'{"data":{}}', "`message`"),
        (b'{"message":"\xff"}', "(?i)utf-8"),
        (b'{"message":"set-state","data":{"id":"a"}}', "set-state.*`state`"),
        (b'{"message":"announce"}', "announce.*`object`"),
        (b'{"message":"announce","data":{"controls":[{"state":"0"}]}}', r"`id`.*controls\[0\]"),
        (b'{"message":"x","data":' + b"[" * 149_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_message_names_its_cause(body, cause):
    with pytest.raises(BadMessageError, match=cause):
        decode(body)


@pytest.mark.parametrize(
    ("controls", "cause"),
    [
        ([{"id": n} for n in range(1001)], "1001 controls"),
        ([{"id": 1, "actions": [list(range(5001)), "%s"]}], "5001 actions"),
        ([{"id": 1, "actions": [list(range(999)), "x" * 200]}], "199800 bytes"),
        ([{"id": 1, "actions": {"a": "x" * 257}}], "257 characters"),
        ([{"id": 1, "actions": [["x" * 200], "%s" * 100]}], "20000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits_are_refused_by_name(controls, cause):
    with pytest.raises(BadMessageError, match=cause):
        say("announce", {"controls": controls})


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=6,
)


@given(st.fixed_dictionaries({"id": ANY_JSON, "state": ANY_JSON, "actions": ANY_JSON}), st.binary())
def test_anything_is_either_understood_as_text_or_refused(control, junk):
    with suppress(BadMessageError):
        assert decode(junk) is None
    with suppress(BadMessageError):
        (spec,) = say("announce", {"controls": [control]}).controls
        assert {type(t) for t in (spec.id, spec.state, *spec.actions, *spec.actions.values())} == {
            str
        }
    with suppress(BadMessageError):
        change = say("set-state", control)
        assert (type(change.id), type(change.state)) == (str, str)
