import asyncio

import pytest
from rigs.hosted import open_desk

from trekkin.staff.desk import NotSavedError


def test_an_order_that_must_wait_for_something_is_also_answered_only_from_the_disk(tmp_path):
    async def clear_feedback():
        desk = await open_desk(tmp_path / "data", "asteria")
        await desk.obey("clear-feedback", b"", "asteria")
        assert (tmp_path / "data/trekkin.db").exists()
        (tmp_path / "data/trekkin.db").unlink()
        (tmp_path / "data/trekkin.db").mkdir()
        with pytest.raises(NotSavedError):
            await desk.obey("clear-feedback", b"", "asteria")

    asyncio.run(clear_feedback())
