import pytest
from hypothesis import given
from hypothesis import strategies as st

from trekkin.core.wire import FrameReader, OversizeFrameError, frame, message_frame


@given(st.lists(st.binary(max_size=40)), st.integers(1, 50))
def test_frames_survive_being_cut_anywhere(bodies, piece):
    stream, reader, seen = b"".join(map(frame, bodies)) + b"\0\0\0\x09half", FrameReader(), []
    for start in range(0, len(stream), piece):
        reader.feed(stream[start : start + piece])
        seen += reader
    assert seen == bodies


def test_the_limit_is_150_000_bytes_and_is_known_from_the_length_alone():
    reader = FrameReader()
    reader.feed(frame(bytes(150_000)) + (150_001).to_bytes(4))
    assert len(next(reader)) == 150_000
    with pytest.raises(OversizeFrameError, match="150,001"):
        next(reader)


def test_messages_are_compact_and_unescaped():
    assert message_frame("keep-alive") == b'\0\0\0\x18{"message":"keep-alive"}'
    assert message_frame("a", {"b": "é/ж"})[4:].decode() == '{"message":"a","data":{"b":"é/ж"}}'
