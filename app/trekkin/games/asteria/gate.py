"""Making accounts and logging in, and the limits on both."""

import hmac
import math
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from time import monotonic
from weakref import WeakKeyDictionary

from trekkin.core.call_signs import is_call_sign, new_call_sign
from trekkin.core.names import name_key, read_name
from trekkin.core.rate import TokenBucket
from trekkin.games.asteria import passwords
from trekkin.games.asteria.account import Account
from trekkin.games.asteria.accounts import Accounts
from trekkin.store.read_retry import READ_AGAIN_S

FREE_GUESSES = 5
LONGEST_WAIT_S = 60.0
_PASSWORD_LENGTHS = range(8, 129)
_NEW_ACCOUNTS_PER_S = 0.5
_CALL_SIGNS_OFFERED = 6
_UNREADABLE = "The kiosk cannot read its accounts just now. Yours is not lost."


class DeniedError(Exception):
    def __init__(self, reason: str, message: str, retry_s: float = 0.0, **more: object) -> None:
        self.answer = {"reason": reason, "message": message, "retry_s": math.ceil(retry_s), **more}


def slow_down(wait_s: float) -> DeniedError:
    return DeniedError("slow-down", f"Too many tries. Wait {math.ceil(wait_s)} s.", wait_s)


def wrong(*, may_return: bool = False) -> DeniedError:
    """An account that `may_return` has been deleted, and staff can still undo that."""
    return DeniedError("wrong", "That name and password do not match.", may_return=may_return)


@dataclass
class _Door:
    """What is known of an account's logins since start-up."""

    proof: bytes = b""
    """Of the right password, which then need not be hashed again."""
    wrong_tries: int = 0
    shut_until_s: float = 0.0


class Gate:
    def __init__(self, accounts: Accounts, seats: int, random: Random) -> None:
        self._accounts, self._random = accounts, random
        self._secret = secrets.token_bytes()
        self._being_made: set[str] = set()
        self._doors: WeakKeyDictionary[Account, _Door] = WeakKeyDictionary()
        # A whole room can be behind one router.
        self._bucket_of = lru_cache(maxsize=4096)(
            lambda address: TokenBucket(_NEW_ACCOUNTS_PER_S, burst=max(seats, 50) + 10)
        )

    def free_call_signs(self) -> list[str]:
        names: list[str] = []
        while len(names) < _CALL_SIGNS_OFFERED:
            names.append(new_call_sign(self._random, lambda n: n in names or self.is_spoken_for(n)))
        return names

    async def create(
        self, username: str, password: str, address: str, own: TokenBucket, offered: Collection[str]
    ) -> Account:
        """A username that is one of our call signs stays so. Any other is a typed name."""
        await self._insist_on_accounts()
        try:
            name = read_name(username)
        except ValueError as error:
            raise DeniedError("name", str(error)) from None
        if len(password) not in _PASSWORD_LENGTHS:
            raise DeniedError("password", "A password is 8 to 128 characters.")
        if self._is_taken(name):
            raise DeniedError("taken", "Someone has that name.")
        buckets = (own, self._bucket_of(address))
        if wait_s := max(each.wait_s(monotonic()) for each in buckets):
            raise slow_down(wait_s)
        for each in buckets:
            each.spend(monotonic())
        self._being_made.add(name_key(name))
        try:
            account = Account(name, await passwords.hashed(password), call_sign=name)
            if not (is_call_sign(name) or name in offered) or name in self._accounts.deleted:
                account.call_sign = new_call_sign(self._random, self.is_spoken_for)
                account.typed_name = name
        finally:
            self._being_made.remove(name_key(name))
        self._accounts.add(account)
        self._doors[account] = _Door(self._proof(account, password))
        return account

    async def admit(self, name: str, password: str, trusted: Account | None) -> Account:
        """A seat that has been let in before is `trusted`: others' guesses cannot shut it out.

        The account may be a deleted one, by which its owner is still known.
        """
        await self._insist_on_accounts()
        if not (account := self._find(name)):
            raise wrong()
        door, proof = self._doors.setdefault(account, _Door()), self._proof(account, password)
        is_proven = hmac.compare_digest(door.proof, proof)
        if is_proven and account is trusted:
            return account
        if (wait_s := door.shut_until_s - monotonic()) > 0:
            raise slow_down(wait_s)
        # Counted before the hash, so that guesses made side by side are slowed too.
        door.wrong_tries += 1
        if (excess := door.wrong_tries - FREE_GUESSES) >= 0:
            door.shut_until_s = monotonic() + min(LONGEST_WAIT_S, 2 * 2 ** min(excess, 10))
        if not (is_proven or await passwords.matches(account.password_hash, password)):
            raise wrong()
        if self._find(name) is not account:
            raise wrong()
        self._doors[account] = _Door(proof)
        return account

    async def _insist_on_accounts(self) -> None:
        if not await self._accounts.load():
            raise DeniedError("unavailable", _UNREADABLE, READ_AGAIN_S)

    def _find(self, name: str) -> Account | None:
        return self._accounts.named(name) or self._accounts.deleted_named(name)

    def _is_taken(self, name: str) -> bool:
        is_in_use = self._accounts.named(name) or self._accounts.called(name)
        return bool(is_in_use) or name_key(name) in self._being_made

    def is_spoken_for(self, call_sign: str) -> bool:
        return self._is_taken(call_sign) or call_sign in self._accounts.deleted

    def _proof(self, account: Account, password: str) -> bytes:
        return hmac.digest(self._secret, f"{account.password_hash} {password}".encode(), "sha256")
