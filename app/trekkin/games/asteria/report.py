"""What Asteria's tab in the console is told. Typed names are in it, so it is for staff alone."""

import math
from itertools import islice
from typing import TYPE_CHECKING

import msgspec

from trekkin.core.names import name_key
from trekkin.core.spelling import in_latin
from trekkin.games.asteria.account import Account
from trekkin.games.asteria.feedback import QUESTIONS
from trekkin.games.asteria.rules.catalogue import FACTIONS

if TYPE_CHECKING:
    from trekkin.games.asteria.service import AsteriaService

MOST_RECENT = 60
MOST_FOUND = 20


class Person(msgspec.Struct, omit_defaults=True):
    call_sign: str
    typed_name: str = ""
    in_latin: str = ""
    """Where that differs. The big screen spells it so if it lacks the letters."""
    is_shown: bool = False
    why_never_shown: str = ""
    muted: bool = False
    removed_for_s: int = 0
    deleted: bool = False


class Report:
    def __init__(self, service: "AsteriaService") -> None:
        self._service, self._accounts = service, service.accounts
        self._recent: dict[str, None] = {}
        """The call signs of those who last logged in or were dealt with, the latest last."""

    def list_as_recent(self, account: Account) -> None:
        self._recent.pop(account.call_sign, None)
        self._recent[account.call_sign] = None
        if len(self._recent) > MOST_RECENT:
            del self._recent[next(iter(self._recent))]

    def start_afresh(self) -> None:
        """After a restart, staff can still undo what they did before it."""
        self._recent.clear()
        for account in (each for each in self._accounts if each.muted):
            self.list_as_recent(account)
        for deleted in self._accounts.deleted.values():
            self.list_as_recent(deleted.account)

    def find(self, text: str) -> list[str]:
        """The call signs of the newest with `text` in a name. They are listed as recent."""
        key, deleted = name_key(text), (each.account for each in self._accounts.deleted.values())
        matches = (
            account
            for account in reversed([*self._accounts, *deleted])
            if key in name_key(f"{account.call_sign} {account.typed_name} {account.username}")
        )
        for account in (found := list(islice(matches, MOST_FOUND))):
            self.list_as_recent(account)
        return [account.call_sign for account in found]

    def briefing(self) -> dict[str, object]:
        service, accounts = self._service, self._accounts
        accounts.start_loading()
        arena = service.arena
        pilots = arena.scenario.roster.pilots if arena and service.round.scores else []
        seats = {seat.account.call_sign: seat for seat in service.seats if seat.account}
        flying = [(pilot, seats[pilot.key]) for pilot in pilots if pilot.key in seats]
        flying.sort(key=lambda each: each[1].number)
        leaders = [account.call_sign for account in accounts.leaders]
        speakers = [line.call_sign for line in service.chat.recent]
        listed = {*(pilot.key for pilot, _ in flying), *leaders, *speakers, *self._recent}
        return {
            "round": service.round,
            "factions": [faction.name for faction in FACTIONS[: service.settings.factions]],
            "bots": sum(pilot.is_bot for pilot in pilots),
            "accounts": len(accounts),
            "free_text": service.chat.free_text,
            "names": service.venue.names,
            "people": [person for sign in sorted(listed) if (person := self._person(sign))],
            "pilots": [
                {
                    "player": seat.number,
                    "call_sign": pilot.key,
                    "name": pilot.name,
                    "faction": pilot.faction,
                    "console": pilot.console,
                    "ship": pilot.crew and pilot.crew.name,
                    "points": pilot.tally.points,
                    "kills": pilot.tally.kills,
                    "deaths": pilot.tally.deaths,
                    "muted": seat.account and seat.account.muted,
                    "connected": not pilot.is_away,
                }
                for pilot, seat in flying
            ],
            "chat": list(service.chat.recent),
            "high_scores": [
                {"call_sign": call_sign, "name": score.name, "points": score.points}
                for call_sign, score in zip(leaders, accounts.high_scores, strict=True)
            ],
            "feedback": [
                {
                    "id": asked.id,
                    "text": asked.text,
                    "answers": [
                        {"answer": answer, "count": accounts.answer_counts[asked.id, answer]}
                        for answer in asked.answers
                    ],
                }
                for asked in QUESTIONS.values()
            ],
        }

    def _person(self, call_sign: str) -> Person | None:
        service = self._service
        if deleted := self._accounts.deleted.get(call_sign):
            return Person(call_sign, deleted.account.typed_name, deleted=True)
        if not (account := self._accounts.called(call_sign)):
            return None
        name = account.typed_name
        return Person(
            call_sign,
            name,
            "" if name.isascii() else in_latin(name),
            account.shows_typed_name(service.venue.names),
            account.why_never_shown,
            account.muted,
            math.ceil(service.staff.removed_for_s(account)),
        )
