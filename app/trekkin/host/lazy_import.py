"""Imports a heavy module off the loop, when it is first needed."""

import asyncio
import importlib
from collections.abc import Callable
from types import ModuleType

from trekkin.host.session import Session


class LazyImport:
    """A library such as numpy takes a Pi seconds to load, which would delay every start."""

    def __init__(
        self, session: Session, module: str, on_load: Callable[[ModuleType], None]
    ) -> None:
        """`on_load` is called inside the game's turn."""
        self._session, self._module, self._on_load = session, module, on_load
        self._loading: asyncio.Task[None] | None = None
        self._is_loaded = False

    def load(self) -> "asyncio.Future[None]":
        """It need not be awaited. A failure is reported to staff, and not raised."""
        self._loading = self._loading or asyncio.create_task(self._load())
        return asyncio.shield(self._loading)

    def is_loaded(self) -> bool:
        """If it is not, this starts the loading."""
        self.load()
        return self._is_loaded

    async def _load(self) -> None:
        try:
            module = await asyncio.to_thread(importlib.import_module, self._module)
        except (ImportError, OSError) as error:
            title = self._session.entry.title
            self._session.report(f"{title} cannot start, as a library will not load: {error}")
            return
        self._is_loaded = True
        with self._session.turn():
            self._on_load(module)
