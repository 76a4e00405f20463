"""Backs up and restores a running kiosk's data, for the console."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from trekkin.host.host import DATABASE, NOTES
from trekkin.settings import schema
from trekkin.staff.desk import Desk
from trekkin.store import backup


async def back_up(desk: Desk, into: IO[bytes]) -> None:
    await desk.host.save()
    await asyncio.to_thread(backup.pack, desk.host.rounds, _text_files(), into)


async def restore(desk: Desk, archive: IO[bytes]) -> list[str]:
    host, names = desk.host, [*_text_files(), DATABASE]
    with TemporaryDirectory(dir=host.data_dir, prefix=".backup-") as folder:
        drafts = await asyncio.to_thread(backup.unpack, archive, names, Path(folder))
        await host.save()
        desk.insist_on_no_game()
        await asyncio.to_thread(backup.put_in_place, drafts, host.database)
    host.notes.reload()
    for session, _ in host.games.values():
        session.scores.reload()
        for listener in session.shelf.restore_listeners:
            await listener()
    desk.tuning.reload()
    desk.apply_settings()
    return sorted(draft.name for draft in drafts)


def _text_files() -> list[str]:
    files = (game.scores_file for game in schema.installed_games().values())
    return [NOTES, *filter(None, files)]
