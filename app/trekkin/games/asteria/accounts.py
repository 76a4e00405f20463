"""Accounts, with their best scores and their feedback: kept in memory, and written behind."""

import asyncio
import heapq
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

import msgspec

from trekkin.core.scores import TABLE_SIZE
from trekkin.games.asteria.feedback import QUESTIONS
from trekkin.games.asteria.rules.view import HighScore
from trekkin.host.session import LONGEST_SAVE_WAIT_S, Session

MOST_ACCOUNTS = 20_000


class Account(msgspec.Struct, eq=False):
    name: str
    password_hash: str
    muted: bool = False
    best: int = 0
    kills: int = 0
    achievements: str = ""
    """Their ids, with spaces between."""

    @property
    def key(self) -> str:
        return self.name.lower()


class _Change(NamedTuple):
    sql: str
    values: tuple[object, ...] = ()


# If the table could not be read, a name may have been given out twice. The first keeps it on disk.
_SAVE = """
    INSERT INTO asteria_accounts VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE
    SET muted = excluded.muted, best = excluded.best, kills = excluded.kills,
        achievements = excluded.achievements
    WHERE password_hash = excluded.password_hash
"""

_Answers = dict[tuple[str, str], str]


def _write(changes: list[_Change], connection: sqlite3.Connection) -> None:
    for change in changes:
        connection.execute(*change)


def _read(connection: sqlite3.Connection) -> tuple[list[Account], _Answers]:
    connection.text_factory = lambda text: text.decode(errors="replace")
    fields, accounts = Account.__struct_fields__, []
    query = f"SELECT {', '.join(fields)} FROM asteria_accounts ORDER BY rowid"
    for row in connection.execute(query):
        with suppress(msgspec.ValidationError):
            accounts.append(
                msgspec.convert(dict(zip(fields, row, strict=True)), Account, strict=False)
            )
    answers = connection.execute("SELECT key, question, answer FROM asteria_feedback")
    return accounts, {(key, question): answer for key, question, answer in answers}


class Accounts:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._backlog = session.shelf.backlog("Asteria's accounts", _write)
        self._accounts: dict[str, Account] = {}
        self._answers: _Answers = {}
        self._loading: asyncio.Task[None] | None = None
        self.answer_counts: Counter[tuple[str, str]] = Counter()
        self.high_scores: tuple[HighScore, ...] = ()
        self.is_in_use: Callable[[Account], bool] = lambda account: False
        self.on_delete: Callable[[Account], object] = lambda account: None
        session.shelf.restore_listeners.append(self._load)

    def __len__(self) -> int:
        return len(self._accounts)

    def named(self, name: str) -> Account | None:
        return self._accounts.get(name.lower())

    def load(self) -> "asyncio.Future[None]":
        """When they are first needed."""
        self._loading = self._loading or asyncio.create_task(self._load())
        return asyncio.shield(self._loading)

    async def _load(self) -> None:
        nothing: tuple[list[Account], _Answers] = ([], {})
        try:
            accounts, self._answers = await self._session.shelf.read(_read, nothing)
        except (OSError, sqlite3.Error) as error:
            self._session.report(f"Asteria's accounts cannot be read: {error}")
            return
        self._accounts = {account.key: account for account in accounts}
        self.answer_counts = Counter((asked, said) for (_, asked), said in self._answers.items())
        self._rank(accounts)

    async def on_disk(self) -> bool:
        """Whether all is. If not, play goes on, and the kiosk reports the trouble."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._backlog.settle(), LONGEST_SAVE_WAIT_S)
        return not self._backlog.waiting

    def add(self, account: Account) -> None:
        if len(self) >= MOST_ACCOUNTS:
            kept = {score.name for score in self.high_scores}
            idle = (
                a for a in self._accounts.values() if a.name not in kept and not self.is_in_use(a)
            )
            self.delete(next(idle))
        self._accounts[account.key] = account
        self.save(account)

    def save(self, account: Account) -> None:
        if self.named(account.name) is account:
            self._backlog.add(_Change(_SAVE, (account.key, *msgspec.structs.astuple(account))))

    def delete(self, account: Account) -> None:
        del self._accounts[account.key]
        self.on_delete(account)
        for question in QUESTIONS:
            self._take_back(account, question)
        for table in ("asteria_accounts", "asteria_feedback"):
            self._backlog.add(_Change(f"DELETE FROM {table} WHERE key = ?", (account.key,)))
        if any(score.name == account.name for score in self.high_scores):
            self._rank(self._accounts.values())

    async def publish(self, names: Iterable[str]) -> None:
        """Their scores enter the table once they are on disk."""
        await self.on_disk()
        rivals = dict.fromkeys((*(score.name for score in self.high_scores), *names))
        self._rank(filter(None, map(self.named, rivals)))

    def clear_high_scores(self) -> None:
        for account in self._accounts.values():
            account.best = 0
        self._backlog.add(_Change("UPDATE asteria_accounts SET best = 0"))
        self._rank(())

    def answer(self, account: Account, question: str, answer: str) -> None:
        self._take_back(account, question)
        self.answer_counts[question, answer] += 1
        self._answers[account.key, question] = answer
        row = (account.key, question, answer)
        self._backlog.add(_Change("REPLACE INTO asteria_feedback VALUES (?, ?, ?)", row))

    def clear_feedback(self) -> None:
        self._answers.clear()
        self.answer_counts.clear()
        self._backlog.add(_Change("DELETE FROM asteria_feedback"))

    def _take_back(self, account: Account, question: str) -> None:
        if before := self._answers.pop((account.key, question), None):
            self.answer_counts[question, before] -= 1

    def _rank(self, accounts: Iterable[Account]) -> None:
        best = heapq.nlargest(TABLE_SIZE, accounts, key=lambda account: account.best)
        self.high_scores = tuple(HighScore(each.name, each.best) for each in best if each.best > 0)
        with self._session.turn():
            self._session.view_changed()
