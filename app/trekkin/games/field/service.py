"""Field Games as the kiosk runs them."""

import asyncio
import sqlite3
from typing import NamedTuple

from msgspec.structs import replace

from trekkin.core import phones
from trekkin.core.clock import NEVER
from trekkin.core.game import Claim, GameOptions
from trekkin.core.setting import Section
from trekkin.games.field import history, referee
from trekkin.games.field.broker import Broker
from trekkin.games.field.dormancy import is_dormant
from trekkin.games.field.field_time import FieldTime
from trekkin.games.field.hub import Hub
from trekkin.games.field.inventory import Inventory, NodeRecord
from trekkin.games.field.network import Network, StoredNetwork, read_network
from trekkin.games.field.play import Play
from trekkin.games.field.rules import presenting
from trekkin.games.field.rules.demo import Demo
from trekkin.games.field.rules.events import Cause, Pause, Resume
from trekkin.games.field.rules.points import Point
from trekkin.games.field.rules.settings import FieldSettings
from trekkin.games.field.rules.view import FieldView
from trekkin.games.field.sockets import PHONE_OPTIONS, FieldPhones
from trekkin.games.field.storage import Storage, read_records
from trekkin.host.session import Launch

RESULT_SHOWN_S = 60.0
_LOOK_AT_LOAD_S = 0.1
_KIOSK_PHASES = {
    "stopped": "attract",
    "running": "playing",
    "paused": "playing",
    "over": "game-over",
}


class _Stored(NamedTuple):
    network: StoredNetwork | None = None
    nodes: tuple[NodeRecord, ...] = ()
    game: history.StoredGame | None = None


def _read(database: sqlite3.Connection) -> _Stored:
    nodes = tuple(read_records(database, "field_nodes", NodeRecord))
    return _Stored(read_network(database), nodes, history.read_game(database))


async def start(launch: Launch) -> "FieldService":
    service = FieldService(launch)
    await service.reload()
    return service


class FieldService:
    options = GameOptions(PHONE_OPTIONS)

    def __init__(self, launch: Launch) -> None:
        assert isinstance(launch.settings, FieldSettings)
        self.session = session = launch.session
        self.venue = launch.venue
        self.storage = Storage(session.tables)
        self.storage.on_loss = self._write_all
        self.hub = Hub(session, self.storage)
        self._broker = Broker(self.hub, launch.settings)
        self._referee = referee.RefereeOrders(session, self.storage, self.hub, launch.settings)
        self.orders = self._referee.orders
        self.on_phone = FieldPhones(self.hub, self._map).on_phone
        self._demo = Demo(session) if launch.demo else None
        self._view: FieldView | None = None
        self._viewed_s = 0.0
        self._was_on = False
        self._loading: asyncio.Task[None] | None = None
        self._is_dormant = False
        self._showing_result = NEVER

    @property
    def settings(self) -> FieldSettings:
        return self._referee.defaults

    async def reload(self) -> None:
        """Returns once the data is read, or has proved unreadable. Then the trying goes on."""
        if self._loading:
            self._loading.cancel()
            self.hub.play.abandon()
        self._serve(_Stored(), is_ready=False)
        loading = self._loading = asyncio.create_task(self._read_until_it_works())
        while not (loading.done() or self.session.tables.unreadable):
            await asyncio.wait([loading], timeout=_LOOK_AT_LOAD_S)
        if loading.done() and not loading.cancelled():
            loading.result()

    async def _read_until_it_works(self) -> None:
        stored = await self.session.tables.load("the field's nodes and games", _read, _Stored())
        self._serve(stored, is_ready=True)
        self.hub.play.review_soon()

    def _serve(self, stored: _Stored, *, is_ready: bool) -> None:
        time_of_day = round(1000 * self.session.wall_clock.now().unix_s)
        time = FieldTime(max(time_of_day, stored.game.last_moment + 2 if stored.game else 0))
        play = Play(self.session, self.storage, time, stored.game)
        play.on_news = self._take_news
        network = Network(self.storage, stored.network, time.began)
        inventory = Inventory(self.storage, stored.nodes)
        self.hub.serve(time, network, inventory, play, is_ready=is_ready)
        self._was_on = False
        self._take_news()

    @property
    def _is_busy(self) -> bool:
        return self.hub.play.snapshot.is_on and not self._is_dormant

    @property
    def claim(self) -> Claim:
        """The least that there is, so that a game of hours makes way for anyone who is ready."""
        return Claim.GATHERING if self._is_busy or self._showing_result.pending else Claim.NONE

    @property
    def has_people(self) -> bool:
        return bool(self.hub.play.game)

    def screen_changed(self) -> None:
        if self._demo:
            self._demo.keep_playing(self.session.has_screen and not self.claim)

    def pause_changed(self) -> None:
        play, time = self.hub.play, self.hub.time
        play.review()
        if self.session.paused and play.snapshot.phase == "running":
            play.rule(Pause(time.unique(), Cause("kiosk")))
        elif not self.session.paused and play.snapshot.paused_by == "kiosk":
            play.rule(Resume(time.unique(), Cause("kiosk")))

    def standing_of(self, phone: phones.Phone) -> phones.Standing:
        """A point may lie untouched for hours, and so may the map. Neither loses its seat."""
        return phones.Standing.WATCHING

    def view(self) -> FieldView:
        if self._demo and not self.claim:
            return replace(self._demo.view(), at_s=self.session.now_s)
        return FieldView() if self._is_dormant else self._true_view()

    def _map(self) -> FieldView:
        """Phones keep a game that has given way, since some of them are its points."""
        return self._true_view() if self.hub.play.snapshot.is_on else self.view()

    def status(self) -> dict[str, object]:
        snapshot, nodes = self.hub.play.snapshot, self.hub.inventory.nodes.values()
        return {
            "phase": "attract" if self._is_dormant else _KIOSK_PHASES[snapshot.phase],
            "busy": self._is_busy,
            "readable": self.hub.is_ready,
            "score": max(snapshot.scores.values()),
            "scores": snapshot.scores,
            "winner": snapshot.winner,
            "paused_by": snapshot.paused_by,
            "broker": self._broker.status,
            "nodes": {
                "adopted": len(nodes),
                "online": sum(node.online for node in nodes),
                "waiting": len(self.hub.inventory.waiting),
            },
        }

    def briefing(self) -> dict[str, object]:
        inventory, now = self.hub.inventory, self.hub.time.now()
        game = self.hub.play.game
        return {
            "view": self._true_view(),
            "last_game": game.summary if game and game.summary.phase == "over" else None,
            "point_roles": self._referee.point_roles(),
            "network": {"name": self.settings.network_name, "address": self.hub.network.address},
            "defaults": {name: getattr(self.settings, name) for name in referee.DEFAULTS},
            "nodes": [referee.describe(node, now) for node in inventory.nodes.values()],
            "waiting": [referee.describe(node, now) for node in inventory.waiting.values()],
        }

    def settings_changed(self, settings: Section) -> None:
        assert isinstance(settings, FieldSettings)
        self._referee.defaults = settings

    def stop(self) -> None:
        if self._loading:
            self._loading.cancel()
        self.hub.play.close()
        self._broker.stop()
        self.storage.hand_over()

    def _take_news(self) -> None:
        snapshot = self.hub.play.snapshot
        if snapshot.phase != "over":
            self._showing_result.cancel()
        elif self._was_on:
            self._showing_result = self.session.clock.after(RESULT_SHOWN_S, self._make_way)
        self._was_on, self._view = snapshot.is_on, None
        self._viewed_s = self.session.now_s
        self._is_dormant = is_dormant(self.hub, self.session)
        self.screen_changed()
        self.hub.tell_all()

    def _make_way(self) -> None:
        self.screen_changed()
        self.session.view_changed()

    def _true_view(self) -> FieldView:
        self._view = self._view or replace(self._build_view(), at_s=self._viewed_s)
        return self._view

    def _build_view(self) -> FieldView:
        """Names and places are today's, since the referee may move a point in mid-game."""
        game, snapshot, nodes = self.hub.play.game, self.hub.play.snapshot, self.hub.inventory.nodes
        if not self.hub.is_ready:
            return FieldView(unreadable=True)
        if not game or snapshot.phase == "stopped":
            playing = (node for node in nodes.values() if node.record.role != "spare")
            points = [presenting.point_view(n.record.part(), Point(), n.online) for n in playing]
            return FieldView(points=points, time_limit_s=self.settings.time_limit_s)
        terms = game.timeline.terms
        parts = [nodes[p.node].record.part(p.mode) for p in terms.playbook if p.node in nodes]
        offline = {part.node for part in parts if not nodes[part.node].online}
        awaited = [] if snapshot.is_on else game.summary.awaited
        view = presenting.view(terms, snapshot, parts, offline)
        return replace(view, game=game.summary.game, awaited=awaited)

    def _write_all(self) -> None:
        if not self.hub.is_ready:
            return
        self.hub.network.write_all()
        self.hub.play.write_all()
        for node in self.hub.inventory.nodes.values():
            self.hub.inventory.store(node)
