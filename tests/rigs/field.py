"""A field on a real kiosk: its referee, and nodes whose clocks a test can wind on."""

import itertools
import json
import random
import secrets
import time

import msgspec
from msgspec.structs import replace

from rigs.live import eventually
from rigs.web import Operator, PhoneClient, request
from trekkin.games.field.history import Summary
from trekkin.games.field.rules.events import (
    ButtonMove,
    ButtonPress,
    ButtonRelease,
    Cause,
    Part,
    Pause,
    Resume,
    Start,
    Terms,
)
from trekkin.games.field.rules.timeline import Timeline

PIN = "246810"


class Referee(Operator):
    def __init__(self, server, pin=PIN, **how):
        super().__init__(server, pin, **how)

    def say(self, order, **keys):
        answer = self.ask(f"field/{order}", keys)
        assert answer.status == 200, answer.body

    def refusal(self, order, **keys):
        answer = self.ask(f"field/{order}", keys)
        return answer.status, answer.data.get("error")

    @property
    def briefing(self):
        return self.ask("state?game=field").data["briefing"]["field"]

    @property
    def view(self):
        return self.briefing["view"]

    def point(self, node):
        return next(point for point in self.view["points"] if point["node"] == node)

    def adopt(self, box, **settings):
        self.say("adopt", node=box.id, code=box.hello()["code"])
        if settings:
            self.say("set-node", node=box.id, **settings)
        return box

    def play_until(self, elapsed_s):
        eventually(lambda: self.view["elapsed_s"] >= elapsed_s)


class Box:
    """A node over HTTP. It keeps each press until that is acknowledged."""

    def __init__(self, server, name):
        self.server, self.id, self.key = server, name, secrets.token_hex(16)
        self.kept = []
        self.power_on()

    def power_on(self):
        self.boot, self._numbers = secrets.token_hex(4), itertools.count(1)
        self._powered_on_s = time.monotonic()

    @property
    def uptime(self):
        return int(1000 * (time.monotonic() - self._powered_on_s))

    def data(self, **more):
        return {"nodeID": self.id, "key": self.key, "boot": self.boot, "uptime": self.uptime} | more

    def send(self, message, **more):
        body = {"message": message, "data": self.data(**more)}
        return request(self.server, "/api/v1/nodes/messages", body)

    def hello(self, **more):
        return self.send("hello", **more).data["state"]

    def move(self, event, button, at=None):
        """Out of range: it is only kept."""
        at = self.uptime if at is None else at
        self.kept.append(
            {"event": event, "button": button, "boot": self.boot, "seq": next(self._numbers)}
            | {"at": at}
        )
        return self.kept[-1]

    def catch_up(self):
        said = self.send("events", events=self.kept).data
        done = said.get("ack", {"events": []})["events"]
        self.kept = [each for each in self.kept if [each["boot"], each["seq"]] not in done]
        return said

    def press(self, button):
        self.move("buttonPress", button)
        return self.catch_up()

    def release(self, button):
        self.move("buttonRelease", button)
        return self.catch_up()

    def tap(self, button):
        self.press(button)
        return self.release(button)

    def connect(self):
        """A WebSocket of its own, on which it has said hello."""
        line = PhoneClient(self.server, game="field/node", join=False)
        line.send("hello", self.data())
        line.wait_for("state")
        return line


def open_field(kiosk, *flags, toml="", env=()):
    """Starts the kiosk, or starts it again."""
    return Referee(kiosk.start(*flags, toml=f'{toml}\n[operator]\npin = "{PIN}"', env=env))


def timeline(server, query=""):
    return request(server, f"/api/v1/game{query}").data


def heard(line, name):
    return [each["data"] for each in map(json.loads, line.read().bodies) if each["message"] == name]


class Script:
    """A timeline written by hand, in seconds from its start."""

    STARTED = 1_800_000_000_000

    def __init__(self, mode, points="ab", **changes):
        role = "bombSite" if mode == "bombDefusal" else "capturePoint"
        parts = (*(Part(node, role) for node in points), Part("gun", "pyroArtillery"))
        terms = Terms(mode, 1_800_000, 5000, 900_000, 60_000, 120_000, "red", parts)
        self.events = [Start(self.STARTED, replace(terms, **changes))]
        self.timeline = Timeline(self.events[0])
        self._numbers = itertools.count()

    def ms(self, at_s):
        return self.STARTED + round(1000 * at_s)

    def at(self, at_s):
        return self.timeline.snapshot(self.ms(at_s))

    def add(self, kind, at_s, *params):
        self.events.append(kind(self.ms(at_s), *params))
        assert self.timeline.add(self.events[-1])
        return self

    def press(self, team, at_s, node="a"):
        return self.add(ButtonPress, at_s, ButtonMove(node, team, "boot", next(self._numbers)))

    def release(self, team, at_s, node="a"):
        return self.add(ButtonRelease, at_s, ButtonMove(node, team, "boot", next(self._numbers)))

    def hold(self, team, from_s, to_s, node="a"):
        return self.press(team, from_s, node).release(team, to_s, node)

    def pause(self, at_s):
        return self.add(Pause, at_s, Cause("referee"))

    def resume(self, at_s):
        return self.add(Resume, at_s, Cause("referee"))


def long_game(points, presses, mode="sectorControl"):
    """Ten hours of random presses, each with its release."""
    parts = tuple(Part(f"node-{number}", "capturePoint") for number in range(points))
    terms = Terms(mode, 39_600_000, 5000, 10**12, 60_000, 1, "red", parts)
    game, chance, gap = [Start(Script.STARTED, terms)], random.Random(1), 18_000_000 // presses
    for number in range(0, 2 * presses, 2):
        who = chance.choice(parts).node, chance.choice(("red", "blu")), "3f9a01c2"
        game.append(ButtonPress(Script.STARTED + number * gap, ButtonMove(*who, number)))
        game.append(
            ButtonRelease(Script.STARTED + (number + 1) * gap, ButtonMove(*who, number + 1))
        )
    return game


def store_game(database, game, name="game"):
    summary = msgspec.json.encode(Summary(name, game[0].time, game[0].params.mode)).decode()
    database.execute("INSERT INTO field_games (id, body) VALUES (?, ?)", (name, summary))
    rows = ((name, number, msgspec.json.encode(each).decode()) for number, each in enumerate(game))
    database.executemany("INSERT INTO field_events (timeline, number, body) VALUES (?, ?, ?)", rows)
