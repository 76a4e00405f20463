"""Making accounts and logging in, and the limits on both."""

import hmac
import math
import secrets
from dataclasses import dataclass
from functools import lru_cache
from time import monotonic

from trekkin.core.rate import Allowance
from trekkin.games.asteria import passwords
from trekkin.games.asteria.accounts import Account, Accounts
from trekkin.games.asteria.rules.words import fault_in_name

FREE_GUESSES = 5
LONGEST_WAIT_S = 60.0
_PASSWORD_LENGTHS = range(8, 129)
_NEW_ACCOUNTS_PER_S = 0.5


class DeniedError(Exception):
    def __init__(self, reason: str, message: str, retry_s: float = 0.0) -> None:
        self.answer = {"reason": reason, "message": message, "retry_s": math.ceil(retry_s)}


def slow_down(wait_s: float) -> DeniedError:
    return DeniedError("slow-down", f"Too many tries. Wait {math.ceil(wait_s)} s.", wait_s)


@dataclass
class _Door:
    """What is known of an account's logins since start-up."""

    proof: bytes = b""
    """Of the right password, which then need not be hashed again."""
    wrong_tries: int = 0
    shut_until_s: float = 0.0


class Gate:
    def __init__(self, accounts: Accounts, seats: int) -> None:
        self._accounts = accounts
        self._secret = secrets.token_bytes()
        self._being_made: set[str] = set()
        self._doors: dict[str, _Door] = {}
        # A whole room can be behind one router.
        self._allowance_of = lru_cache(maxsize=4096)(
            lambda address: Allowance(_NEW_ACCOUNTS_PER_S, burst=max(seats, 50) + 10)
        )
        accounts.on_delete = lambda account: self._doors.pop(account.key, None)

    def is_taken(self, name: str) -> bool:
        return name.lower() in self._being_made or bool(self._accounts.named(name))

    async def create(self, name: str, password: str, address: str, own: Allowance) -> Account:
        await self._accounts.load()
        if fault := fault_in_name(name):
            raise DeniedError("name", fault)
        if len(password) not in _PASSWORD_LENGTHS:
            raise DeniedError("password", "A password is 8 to 128 characters.")
        if self.is_taken(name):
            raise DeniedError("taken", "Someone has that name.")
        allowances = (own, self._allowance_of(address))
        if wait_s := max(each.wait_s(monotonic()) for each in allowances):
            raise slow_down(wait_s)
        for each in allowances:
            each.spend(monotonic())
        self._being_made.add(name.lower())
        try:
            account = Account(name, await passwords.hashed(password))
        finally:
            self._being_made.remove(name.lower())
        self._accounts.add(account)
        self._doors[account.key] = _Door(self._proof(account, password))
        return account

    async def admit(self, name: str, password: str, trusted: Account | None) -> Account:
        """A seat that has been let in before is `trusted`: others' guesses cannot shut it out."""
        await self._accounts.load()
        wrong = DeniedError("wrong", "That name and password do not match.")
        if not (account := self._accounts.named(name)):
            raise wrong
        door, proof = self._doors.setdefault(account.key, _Door()), self._proof(account, password)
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
            raise wrong
        if self._accounts.named(name) is not account:
            raise wrong
        self._doors[account.key] = _Door(proof)
        return account

    def _proof(self, account: Account, password: str) -> bytes:
        return hmac.digest(self._secret, f"{account.password_hash} {password}".encode(), "sha256")
