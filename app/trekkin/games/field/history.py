"""Games as they are stored: one to go on with after a restart, and the rest to look back on."""

import sqlite3
from typing import NamedTuple

import msgspec

from trekkin.games.field.archive import Journal, read_journal, read_records
from trekkin.games.field.rules import telling
from trekkin.games.field.rules.events import Event, Start, Stop, order
from trekkin.games.field.rules.timeline import Timeline
from trekkin.games.field.rules.view import Ending, Mode, Phase, Team

LISTED = 200


class Summary(msgspec.Struct):
    game: str
    started: int
    """By the time of day, which the timeline's own clock may not have known."""
    mode: Mode
    phase: Phase = "running"
    elapsed_s: float = 0.0
    red: int = 0
    blu: int = 0
    winner: Team | None = None
    ending: Ending | None = None
    until: int = 0
    """If the server is never heard of again, the game ran until then."""


class Played(NamedTuple):
    summary: Summary
    journal: Journal[Event]
    timeline: Timeline

    @property
    def last_moment(self) -> int:
        return max(self.summary.until, max(event.time for event in self.journal.events))


class Row(msgspec.Struct):
    """Of the spreadsheet."""

    time: int
    elapsed_s: float
    event: str
    node: str
    name: str
    team: str
    params: str


def read_summaries(database: sqlite3.Connection) -> list[Summary]:
    return read_records(database, "field_games", Summary, LISTED)[::-1]


def read_game(database: sqlite3.Connection, game: str | None = None) -> Played | None:
    """With no name, the newest. Its events are what counts, should its summary be damaged."""
    query = "SELECT id, CAST(body AS BLOB) FROM field_games WHERE id = coalesce(?, id)"
    if not (row := database.execute(f"{query} ORDER BY rowid DESC LIMIT 1", (game,)).fetchone()):
        return None
    journal: Journal[Event] = read_journal(database, row[0], Event)
    if not journal.events or not isinstance(start := journal.events[0], Start):
        return None
    try:
        summary = msgspec.json.decode(row[1], type=Summary)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        summary = Summary(row[0], start.time, start.params.mode)
    return Played(summary, journal, Timeline(start, journal.events))


def report(played: Played) -> dict[str, object]:
    """As it stood before the board was cleared."""
    timeline, events = played.timeline, played.journal.events
    time = next((each.time - 1 for each in events if isinstance(each, Stop)), played.last_moment)
    standing = timeline.standing(time)
    view = telling.view(timeline.terms, standing, timeline.terms.playbook)
    return {
        "started": played.summary.started,
        "view": msgspec.structs.replace(view, game=played.summary.game),
        "chart": telling.chart(timeline, time, standing.elapsed),
    }


def rows(played: Played) -> list[Row]:
    timeline, found = played.timeline, []
    for event in sorted(played.journal.events, key=order):
        plain = msgspec.to_builtins(event)
        params, elapsed = plain["params"], timeline.clock.at(event.time).elapsed_at(event.time)
        node = params.pop("node", "")
        name = timeline.posts[node].name if node in timeline.posts else ""
        team = params.pop("button", None) or params.pop("team", None) or ""
        rest = msgspec.json.encode(params).decode()
        found.append(Row(event.time, elapsed / 1000, plain["event"], node, name, team, rest))
    return found
