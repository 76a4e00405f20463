import json

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from trekkin.games.asteria import messages

_JSON = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["ids", "username", "crew", "controlName"]), inner)
    ),
    max_leaves=4,
)


@given(st.sampled_from([*messages.REQUESTS, "Request", ""]), _JSON)
def test_any_message_is_read_or_refused_in_words(name, data):
    try:
        request = messages.decode(json.dumps({"message": name, "data": data}).encode())
    except msgspec.DecodeError as error:
        request = str(error)
    assert type(request).__name__ == name or 0 < len(request) <= 200
