"""Each seated phone is a panel like any other, with controls that we make up for it."""

import asyncio

from trekkin.core.controls import ControlSpec
from trekkin.core.input import Press
from trekkin.games.bridge import protocol
from trekkin.games.bridge.outbox import Outbox
from trekkin.games.bridge.phone import news
from trekkin.games.bridge.phone.readout import PhoneReadout
from trekkin.games.bridge.robots import Robots
from trekkin.games.bridge.rules.panel import Command, Panel
from trekkin.games.bridge.rules.phase import Phase
from trekkin.games.bridge.rules.voyage import Voyage
from trekkin.host.phone import RELOAD_S, Line, Phone
from trekkin.host.seating import Seating
from trekkin.host.session import Session
from trekkin.panel.gadgets import Gadget, Kind, make_gadgets


class PhoneSeats:
    def __init__(self, robots: Robots, session: Session, outbox: Outbox) -> None:
        self.bridge = robots.bridge
        self.robots = robots
        self.session = session
        self.outbox = outbox
        self.loop = asyncio.get_running_loop()
        self.seats: dict[PhoneSeat, None] = {}
        self.signer: PhoneSeat | None = None
        """The first of the crew to type has the initials."""
        self.seating = Seating(
            session, self.bridge.settings.max_phones, lambda phone: PhoneSeat(self, phone)
        )
        self.seating.is_closed = lambda: self.bridge.phase is Phase.GAME_OVER
        self.seating.on_news = self._tell_news
        self.bridge.on_verdict = self._tell_verdict

    def remove(self, panel: Panel) -> None:
        self.seating.remove(next(seat.phone for seat in self.seats if seat.panel is panel))

    def labels(self) -> str:
        """Those of phones that are away too, since they will come back with them."""
        names = (gadget.name for seat in self.seats for gadget in seat.gadgets)
        return "\n".join([self.bridge.roster.labels(), *names])

    def _tell_news(self) -> None:
        if not self.bridge.initials:
            self.signer = None
        for seat in list(self.seats):
            seat.keep_up()

    def _tell_verdict(self, command: Command, done: bool) -> None:
        """The player who made the move hears first."""
        doer, shower = command.doer.readout, command.shower.readout
        if isinstance(doer, PhoneReadout):
            doer.say("verdict", {"done": done, "control": command.control.id})
            self.outbox.send_first(doer)
        if shower is not doer and isinstance(shower, PhoneReadout):
            shower.say("verdict", {"done": done, "control": None})


class PhoneSeat:
    def __init__(self, seats: PhoneSeats, phone: Phone) -> None:
        self._seats = seats
        self._bridge = seats.bridge
        self._readout = PhoneReadout(seats.outbox)
        self._specs: list[ControlSpec] = []
        self._unplugging: asyncio.TimerHandle | None = None
        self._scene: news.Scene | None = None
        self._serves_on: Voyage | None = None
        """Where it goes back on duty, if it dropped out of the crew."""
        self._played_on: Voyage | None = None
        self._mission = 0
        self.phone = phone
        self.panel: Panel | None = None
        self.gadgets: list[Gadget] = []
        seats.seats[self] = None

    @property
    def is_playing(self) -> bool:
        return self.panel in self._bridge.roster.crew or self._played_on is not None

    def arrive(self, line: Line) -> None:
        if self._unplugging:
            self._unplugging.cancel()
        self._readout.attach(line.transport)
        self._scene = None
        panel = self.panel or self._plug_in()
        panel.absent = False
        self._readout.say("set-controls", news.controls(panel, self.gadgets))
        self._tell_scene(panel)

    def drop(self) -> None:
        self._readout.detach()
        if self.panel:
            self.panel.absent = True
        self._unplugging = self._seats.loop.call_later(RELOAD_S, self._give_up_waiting)

    def leave(self) -> None:
        if self._unplugging:
            self._unplugging.cancel()
        self._readout.detach()
        self._unplug()
        del self._seats.seats[self]
        if self._seats.signer is self:
            self._seats.signer = None

    def hear(self, body: bytes) -> None:
        bridge, panel = self._bridge, self.panel
        assert panel
        try:
            message = protocol.decode(body)
        except protocol.BadMessageError as error:
            self._readout.say("ignored", {"message": str(error)[:200]})
            return
        if isinstance(message, protocol.SetState):
            # One that is not known is a tap that crossed with a new set of controls.
            if control := panel.controls.get(message.id):
                asked_on = control.last_shown_on
                bridge.move(panel, control, message.state)
                self._seats.outbox.send_first(asked_on)
        elif isinstance(message, protocol.Announce):
            self.gadgets = []
            bridge.announce(panel, message.controls)
        elif isinstance(message, Press):
            if self._may_sign() and not self._seats.session.paused:
                self._seats.signer = self
                bridge.enter_initials(message)
        elif message:
            self._seats.robots.add()

    def keep_up(self) -> None:
        """New controls for each mission, and after a game the seat goes to whoever is waiting."""
        bridge, voyage = self._bridge, self._bridge.voyage
        if self._played_on and (self._played_on is not voyage or bridge.phase is Phase.ATTRACT):
            self._played_on = None
            self._seats.seating.make_way(self.phone)
            if self.phone.seat is not self:
                return
            self._deal()
        if bridge.phase.under_way and self.panel in bridge.roster.crew:
            if self._played_on and voyage.mission != self._mission:
                self._deal()
            self._played_on, self._mission = voyage, voyage.mission
        if self.panel:
            self._tell_scene(self.panel)

    def _plug_in(self) -> Panel:
        bridge = self._bridge
        self.panel = panel = bridge.connect(self.phone.address, self._readout, is_phone=True)
        if self._specs:
            bridge.announce(panel, self._specs)
        elif self.phone.opening:
            self.hear(self.phone.opening)
        else:
            self._deal(first=True)
        was_boarding = self._serves_on and not self._serves_on.mission
        is_still_on = self._serves_on is bridge.voyage and bridge.phase.under_way
        if is_still_on or (was_boarding and bridge.phase is not Phase.GAME_OVER):
            bridge.rejoin(panel)
        return panel

    def _give_up_waiting(self) -> None:
        with self._seats.session.turn():
            self._unplug()

    def _unplug(self) -> None:
        if panel := self.panel:
            on_duty = panel in self._bridge.roster.crew
            self.panel, self._serves_on = None, self._bridge.voyage if on_duty else None
            self._specs = [ControlSpec(c.id, c.state, c.actions) for c in panel.controls.values()]
            self._bridge.disconnect(panel)

    def _deal(self, first: bool = False) -> None:
        """A client that has announced controls of its own keeps them."""
        if first or self.gadgets:
            random = self._seats.session.random
            kinds = random.sample(list(Kind), len(Kind))
            self.gadgets = make_gadgets(random, kinds, heard=self._seats.labels())
            self._specs = [gadget.spec for gadget in self.gadgets]
            if self.panel:
                self._bridge.announce(self.panel, self._specs)
                self._readout.say("set-controls", news.controls(self.panel, self.gadgets))

    def _may_sign(self) -> bool:
        was_aboard = self._played_on is self._bridge.voyage
        return bool(self._bridge.initials) and was_aboard and self._seats.signer in (None, self)

    def _tell_scene(self, panel: Panel) -> None:
        session = self._seats.session
        scene = news.scene(
            self._bridge,
            panel,
            session.now_s,
            paused=session.paused,
            can_add_robot=self._seats.robots.can_add,
            signs=self._may_sign(),
        )
        if scene != self._scene:
            self._scene = scene
            self._readout.say("set-scene", scene)
