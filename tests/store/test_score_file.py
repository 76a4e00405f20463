import pytest
from hypothesis import given
from hypothesis import strategies as st

from trekkin.core.scores import Score, best_first
from trekkin.store import score_file

ROWS = [Score(4, "ZOE", 77_000), Score(19, "AL", 5_100), Score(0, "???", 900)]


def read(tmp_path, content):
    path = tmp_path / "scores.txt"
    path.write_bytes(content)
    return score_file.read(path)


@pytest.mark.parametrize(
    "content",
    [
        b"4 ZOE 77000\n19 AL 5100\n0 ??? 900\n",
        b"4 ZOE 77000\n19  AL 5100\n0 ??? 900\n",
        b"\xef\xbb\xbf4 ZOE 77000\r\n\r\n19\tal\t5100\r\n0 ??? 900",
        b"4 ZOE 77000\r19 AL 5100\r0 ??? 900\r",
        b"4 ZOE 77000\n19 AL 5100\n0  900\n",
        b"0 ??? 900\n  4 Zoe 77,000  \n19\xc2\xa0AL 5.100\n",
    ],
)
def test_however_it_was_saved_the_rows_are_the_same(tmp_path, content):
    assert read(tmp_path, content) == (ROWS, [])


@pytest.mark.parametrize(
    "damage", [b"8 Q", b"8 LONG 5", b"8 A -5", b"\xff\xfe", b"8 \x1b 5", b"8 A 61 500"]
)
def test_a_damaged_line_is_named_and_hides_nothing(tmp_path, damage):
    scores, faults = read(tmp_path, b"4 ZOE 77000\n" + damage + b"\n19 AL 5100\n0 ??? 900\n")
    assert scores == ROWS
    assert [fault[:7] for fault in faults] == ["line 2 "]


def test_what_a_power_cut_leaves(tmp_path):
    assert read(tmp_path, b"") == ([], [])
    assert read(tmp_path, bytes(4096)).scores == []
    scores, faults = read(tmp_path, b"4 ZOE 77000\n" + bytes(9) + b"19 AL 5100\n")
    assert (scores, len(faults)) == (ROWS[:2], 1)


def test_a_huge_file_is_read_only_so_far_and_no_row_is_cut_short(tmp_path):
    scores, faults = read(tmp_path, b"1 ABC 123456789\n" * 100_000)
    assert scores == [Score(1, "ABC", 123_456_789)] * 10
    assert "65,536" in faults[-1]


SCORES = st.builds(
    Score,
    st.integers(0, 10**6),
    st.text("?ABCÄЖ19", min_size=1, max_size=3),
    st.integers(0, 10**15),
)


@given(st.lists(SCORES, max_size=10))
def test_what_is_written_is_read_back(scores):
    assert score_file.parse(score_file.render(scores)) == (best_first(scores), [])


@given(st.text("0123456789 \n\t\0?aßé,.-"))
def test_any_text_gives_a_table_that_survives_being_saved(text):
    scores = score_file.parse(text).scores
    assert score_file.parse(score_file.render(scores)) == (scores, [])
