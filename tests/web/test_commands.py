import asyncio

import pytest
from rigs.hosted import open_commands

from trekkin.core.staff import NotSavedError


def test_an_order_that_must_wait_for_something_is_also_answered_only_from_the_disk(tmp_path):
    async def clear_feedback():
        commands = await open_commands(tmp_path / "data", "asteria")
        await commands.obey("clear-feedback", b"", "asteria")
        assert (tmp_path / "data/trekkin.db").exists()
        (tmp_path / "data/trekkin.db").unlink()
        (tmp_path / "data/trekkin.db").mkdir()
        with pytest.raises(NotSavedError):
            await commands.obey("clear-feedback", b"", "asteria")

    asyncio.run(clear_feedback())
