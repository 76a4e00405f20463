"""A game's events, in any order and any number of times, folded into how it stands.

Given the game's clock, no point depends on another. So each has a track of its own, with its state
after every event, and an event costs only the folding of those on its track that come after it.
"""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Hashable, Iterable
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from trekkin.games.field.rules import scoring
from trekkin.games.field.rules.events import (
    Adjust,
    ClockEvent,
    Event,
    PointEvent,
    Post,
    Start,
    identity,
    order,
)
from trekkin.games.field.rules.game_clock import GameClock
from trekkin.games.field.rules.points import Point, PointRules, Tenure, rules_for
from trekkin.games.field.rules.view import TEAMS, Ending, PausedBy, Phase, Team

_time, _since = attrgetter("time"), attrgetter("since")


class Standing(NamedTuple):
    phase: Phase
    elapsed: int
    points: dict[str, Point]
    scores: dict[Team, int]
    paused_by: PausedBy | None = None
    ending: Ending | None = None
    winner: Team | None = None

    @property
    def is_on(self) -> bool:
        return self.phase in ("running", "paused")


STOPPED = Standing("stopped", 0, {}, {"red": 0, "blu": 0})


class _Track:
    def __init__(self, rules: PointRules) -> None:
        self.rules = rules
        self.events: list[PointEvent] = []
        self.states = [rules.untouched]
        """After as many events as its index. It is made longer when it is asked for."""

    def add(self, event: PointEvent) -> None:
        events = self.events
        if not events or event.time > events[-1].time:
            events.append(event)
        else:
            place = bisect_right(events, order(event), key=order)
            events.insert(place, event)
            del self.states[place + 1 :]

    def forget_from(self, time: int) -> None:
        del self.states[bisect_left(self.events, time, key=_time) + 1 :]

    def latest(self, clock: GameClock, time: int, elapsed: int) -> int:
        """The index of the state in force, by both clocks."""
        events, states, rules = self.events, self.states, self.rules
        for event in events[len(states) - 1 :]:
            stretch, point = clock.at(event.time), states[-1]
            played = stretch.elapsed_at(event.time)
            if stretch.phase in ("running", "paused") and played < rules.terms.time_limit:
                point = rules.after(point, event, played, stretch.phase == "running")
            states.append(point)
        index = len(events)
        if index and events[-1].time > time:
            index = bisect_right(events, time, key=_time)
        if states[index].since > elapsed:
            index = bisect_right(states, elapsed, hi=index, key=_since) - 1
        return index

    def at(self, clock: GameClock, time: int, elapsed: int) -> Point:
        return self.rules.at(self.states[self.latest(clock, time, elapsed)], elapsed)


class Timeline:
    def __init__(self, start: Start, events: Iterable[Event] = ()) -> None:
        self.started, self.terms = start.time, start.params
        self.posts: dict[str, Post] = {post.node: post for post in self.terms.playbook}
        self._tracks = {n: _Track(rules_for(post, self.terms)) for n, post in self.posts.items()}
        self._known: set[Hashable] = set()
        self._clock_events: list[ClockEvent] = []
        self._adjustments: list[Adjust] = []
        self._clock: GameClock | None = None
        for event in events:
            self.add(event)

    @property
    def clock(self) -> GameClock:
        self._clock = self._clock or GameClock(self.started, self._clock_events)
        return self._clock

    def add(self, event: Event) -> bool:
        """Whether it was new, and of this game."""
        name = identity(event)
        if event.time < self.started or name in self._known or isinstance(event, Start):
            return False
        if isinstance(event, PointEvent):
            if not (track := self._tracks.get(event.params.node)):
                return False
            track.add(event)
        elif isinstance(event, Adjust):
            self._adjustments.append(event)
        else:
            insort(self._clock_events, event, key=order)
            self._clock = None
            for track in self._tracks.values():
                track.forget_from(event.time)
        self._known.add(name)
        return True

    def point(self, node: str, time: int) -> Point:
        """Quick, since it does not ask whether the game has been decided."""
        return self._tracks[node].at(self.clock, time, self._played(time))

    def standing(self, time: int) -> Standing:
        stretch, terms = self.clock.at(time), self.terms
        if stretch.phase == "stopped" or time < self.started:
            return STOPPED
        elapsed = self._played(time)
        points = self._points(time, elapsed)
        if self._decision(time, elapsed, points):
            elapsed = self._decided_at(time, elapsed)
            points = self._points(time, elapsed)
        verdict, awarded = stretch.verdict, self._awarded(time, elapsed)
        scores = scoring.scores(terms, points.values())
        scores = {team: scores[team] + awarded[team] for team in TEAMS}
        ending = self._decision(time, elapsed, points)
        ending = ending or ("time" if elapsed == terms.time_limit else None)
        ending = ending or ("referee" if verdict else None)
        if not ending:
            return Standing(stretch.phase, elapsed, points, scores, stretch.paused_by)
        named = verdict.winner if verdict else None
        winner = named or scoring.winner(terms, points.values(), awarded, ending)
        return Standing("over", elapsed, points, scores, ending=ending, winner=winner)

    def tenures(self, node: str, time: int, elapsed: int) -> list[Tenure]:
        track, joined = self._tracks[node], list[Tenure]()
        states = track.states[: track.latest(self.clock, time, elapsed) + 1]
        for point, following in pairwise([*states, Point(elapsed)]):
            for team, start, end in track.rules.run_on(point, following.since)[1]:
                if joined and (joined[-1][0], joined[-1][2]) == (team, start):
                    joined[-1] = team, joined[-1][1], end
                elif end > start:
                    joined.append((team, start, end))
        return joined

    def _played(self, time: int) -> int:
        return min(self.clock.at(time).elapsed_at(time), self.terms.time_limit)

    def _points(self, time: int, elapsed: int) -> dict[str, Point]:
        clock = self.clock
        return {node: track.at(clock, time, elapsed) for node, track in self._tracks.items()}

    def _decision(
        self, time: int, elapsed: int, points: dict[str, Point] | None = None
    ) -> Ending | None:
        return scoring.decision(self.terms, (points or self._points(time, elapsed)).values())

    def _decided_at(self, time: int, at_latest: int) -> int:
        return bisect_left(range(at_latest), True, key=lambda ms: bool(self._decision(time, ms)))

    def _awarded(self, time: int, elapsed: int) -> dict[Team, int]:
        awarded = dict.fromkeys(TEAMS, 0)
        for event in self._adjustments:
            stretch = self.clock.at(event.time)
            is_in_time = event.time <= time and stretch.elapsed_at(event.time) <= elapsed
            if is_in_time and stretch.phase in ("running", "paused"):
                awarded[event.params.team] += event.params.points
        return awarded
