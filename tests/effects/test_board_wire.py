import pytest
from hypothesis import given
from hypothesis import strategies as st

from trekkin.effects import board_wire
from trekkin.effects.board_wire import BadFrameError, FrameReader, Kind

FROM_A_BOARD = [
    ("00 0100000000000000 01", Kind.BOOL, True),
    ("01 0400000000000000 68c3a900", Kind.STRING, "hé"),
    ("02 0400000000000000 feffffff", Kind.INT, -2),
    ("03 0400000000000000 0000c03f", Kind.FLOAT, 1.5),
    ("04 0800000000000000 000000000000f8bf", Kind.DOUBLE, -1.5),
    ("05 0100000000000000 ff", Kind.BYTE, 255),
    ("06 0300000000000000 7b7d00", Kind.JSON, "{}"),
    ("07 0300000000000000 ff0100", Kind.STREAM, b"\xff\x01\x00"),
    ("08 0300000000000000 010121", Kind.ESP_COMMAND, (True, True, 33)),
    ("09 0000000000000000", Kind.APPROVAL_SIGNAL, ()),
    ("0a 0300000000000000 6e6f00", Kind.ERROR_SIGNAL, "no"),
    ("0b 0000000000000000", Kind.PING, ()),
]


def test_commands_are_level_mode_and_pin_with_no_padding():
    assert board_wire.write_pin(33, True) == bytes.fromhex("08 03 00 00 00 00 00 00 00 01 01 21")
    assert board_wire.write_pin(32, False) == bytes.fromhex("08 03 00 00 00 00 00 00 00 00 01 20")
    assert board_wire.read_pin(34) == bytes.fromhex("08 03 00 00 00 00 00 00 00 00 00 22")


@given(st.integers(1, 200))
def test_all_twelve_types_are_read_however_they_are_cut_up(size):
    stream, reader = (
        bytes.fromhex("".join(text for text, *_ in FROM_A_BOARD)) + b"\1\5",
        FrameReader(),
    )
    pieces = (stream[at : at + size] for at in range(0, len(stream), size))
    frames = [frame for piece in pieces for frame in reader.feed(piece)]
    assert frames == [(kind, value) for _, kind, value in FROM_A_BOARD]
    assert [frame.kind for frame in frames] == list(Kind)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("0c", "no frame of type 12"),
        ("01 0110000000000000", "4097 is over the limit of 4096"),
        ("07 ffffffffffffffff", "over the limit"),
        ("02 0300000000000000", "INT takes 4 bytes, not 3"),
        ("0b 0100000000000000", "PING takes 0 bytes"),
    ],
)
def test_a_bad_header_is_refused_before_its_payload_comes(text, why):
    with pytest.raises(BadFrameError, match=why):
        list(FrameReader().feed(bytes.fromhex(text)))


@given(st.sampled_from(Kind), st.binary(max_size=9))
def test_any_payload_is_one_frame_of_its_type_or_is_refused_for_its_size(kind, payload):
    sizes = {Kind(int(text[:2], 16)): len(text[20:]) // 2 for text, *_ in FROM_A_BOARD}
    frames = FrameReader().feed(board_wire.encode(kind, payload))
    if kind in (1, 6, 7, 10) or len(payload) == sizes[kind]:
        assert [frame.kind for frame in frames] == [kind]
    else:
        with pytest.raises(BadFrameError):
            list(frames)
