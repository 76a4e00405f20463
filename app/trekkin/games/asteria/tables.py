"""Asteria's rows in `trekkin.db`: reading them all, and the changes that write them."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

import msgspec

from trekkin.core.call_signs import is_call_sign, new_call_sign
from trekkin.core.names import name_key
from trekkin.games.asteria.account import Account, DeletedAccount

# A release that knows nothing of the later tables may give a key to someone else, so a row in
# one counts only while its password is the account's.
_READ_ACCOUNTS = """
    SELECT name AS username, password_hash, muted, best, kills, achievements,
        call_sign, person, typed_name, is_approved, needs_approval, phone_key
    FROM asteria_accounts LEFT JOIN asteria_names USING (key, password_hash)
        LEFT JOIN asteria_phones USING (key, password_hash)
    ORDER BY asteria_accounts.rowid
"""
_SAVE_ACCOUNT = """
    INSERT INTO asteria_accounts (key, name, password_hash, muted, best, kills, achievements)
    VALUES (:key, :username, :password_hash, :muted, :best, :kills, :achievements)
    ON CONFLICT (key) DO UPDATE SET name = :username, password_hash = :password_hash,
        muted = :muted, best = :best, kills = :kills, achievements = :achievements
"""
_SAVE_NAMES = """
    INSERT INTO asteria_names
        (key, password_hash, call_sign, person, typed_name, is_approved, needs_approval)
    VALUES (:key, :password_hash, :call_sign, :person, :typed_name, :is_approved, :needs_approval)
    ON CONFLICT (key) DO UPDATE SET password_hash = :password_hash, call_sign = :call_sign,
        person = :person, typed_name = :typed_name, is_approved = :is_approved,
        needs_approval = :needs_approval
"""
_SAVE_PHONE = """
    INSERT INTO asteria_phones (key, password_hash, phone_key)
    VALUES (:key, :password_hash, :phone_key)
    ON CONFLICT (key) DO UPDATE SET password_hash = :password_hash, phone_key = :phone_key
"""
_SAVE_ANSWER = """
    INSERT INTO asteria_feedback (key, question, answer) VALUES (?, ?, ?)
    ON CONFLICT (key, question) DO UPDATE SET answer = excluded.answer
"""


class Change(NamedTuple):
    sql: str
    values: Sequence[object] | dict[str, object] = ()


class Stored(NamedTuple):
    accounts: Sequence[Account] = ()
    answers: Sequence[tuple[str, str, str]] = ()
    """Each is an account's key, a question and an answer."""
    deleted: Sequence[DeletedAccount] = ()


CLEAR_HIGH_SCORES = Change("UPDATE asteria_accounts SET best = 0")
CLEAR_FEEDBACK = Change("DELETE FROM asteria_feedback")


def write(batches: list[list[Change]], connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA secure_delete = ON")  # Or an erased name would stay in the file.
    for batch in batches:
        for change in batch:
            connection.execute(*change)


def saving(account: Account) -> list[Change]:
    row = msgspec.structs.asdict(account) | {"key": account.key}
    return [Change(sql, row) for sql in (_SAVE_ACCOUNT, _SAVE_NAMES, _SAVE_PHONE)]


def erasing(account: Account) -> list[Change]:
    tables = ("asteria_accounts", "asteria_names", "asteria_phones", "asteria_feedback")
    return [Change(f"DELETE FROM {table} WHERE key = ?", (account.key,)) for table in tables]


def saving_answer(account: Account, question: str, answer: str) -> Change:
    return Change(_SAVE_ANSWER, (account.key, question, answer))


def erasing_answer(account: Account, question: str) -> Change:
    sql = "DELETE FROM asteria_feedback WHERE key = ? AND question = ?"
    return Change(sql, (account.key, question))


def saving_deleted(deleted: DeletedAccount) -> Change:
    row = (deleted.account.call_sign, msgspec.json.encode(deleted).decode())
    return Change("REPLACE INTO asteria_deleted (call_sign, record) VALUES (?, ?)", row)


def erasing_deleted(call_sign: str) -> Change:
    return Change("DELETE FROM asteria_deleted WHERE call_sign = ?", (call_sign,))


def read(connection: sqlite3.Connection) -> Stored:
    """A damaged row is passed over, and hides no other."""
    connection.text_factory = lambda text: text.decode(errors="replace")
    accounts, deleted = list(_read_accounts(connection)), []
    for (record,) in connection.execute("SELECT record FROM asteria_deleted ORDER BY rowid"):
        with suppress(msgspec.DecodeError, TypeError):
            deleted.append(msgspec.json.decode(record, type=DeletedAccount))
    _give_call_signs(accounts, (each.account for each in deleted))
    answers = connection.execute("SELECT key, question, answer FROM asteria_feedback")
    return Stored(accounts, answers.fetchall(), deleted)


def _read_accounts(connection: sqlite3.Connection) -> Iterator[Account]:
    rows = connection.execute(_READ_ACCOUNTS)
    columns = [column[0] for column in rows.description]
    for row in rows:
        fields = {key: value for key, value in zip(columns, row, strict=True) if value is not None}
        with suppress(msgspec.ValidationError):
            yield msgspec.convert(fields, Account, strict=False)


def _give_call_signs(accounts: list[Account], deleted: Iterable[Account]) -> None:
    """To those with no row in `asteria_names`. Each gets the same one at every start."""
    signs = {name_key(each.call_sign) for each in (*accounts, *deleted)}
    usernames = {name_key(each.username) for each in accounts}

    def is_taken(name: str) -> bool:
        return name_key(name) in signs or name_key(name) in usernames

    for account in (each for each in accounts if not each.call_sign):
        name = account.username
        if is_call_sign(name) and name_key(name) not in signs:
            account.call_sign = name
        else:
            account.call_sign = new_call_sign(Random(account.password_hash), is_taken)
            account.typed_name = name
        signs.add(name_key(account.call_sign))
