"""Made-up controls, with names that are fun to shout."""

from dataclasses import dataclass
from enum import Enum
from random import Random

from trekkin.core.controls import ControlSpec

_FIRST_WORDS = """
    Astro Atomic Backup Banana Bubble Cheese Comet Cosmic Crumb Disco Donut Echo Fizzy Fluffy
    Fusion Galaxy Giggle Gravy Hyper Jelly Laser Lunar Magnet Mega Moon Nebula Noodle Orbit
    Photon Pickle Plasma Proton Quantum Rocket Rubber Solar Sonic Sprocket Turbo Waffle
""".split()  # noqa: SIM905
_SECOND_WORDS = """
    Anchor Beacon Bellows Blaster Blender Boiler Booster Cannon Clamp Coil Crank Drive Dynamo
    Engine Fan Filter Flap Funnel Gasket Gizmo Grabber Hatch Horn Kettle Ladder Nozzle Piston
    Plunger Pump Radar Scoop Shield Siren Spinner Sponge Toaster Trumpet Valve Whisk Winch
""".split()  # noqa: SIM905
_VERBS = ("Bonk", "Boop", "Flush", "Honk", "Jiggle", "Launch", "Poke", "Tickle", "Vent", "Zap")
_SELECTIONS = (
    ("Low", "Medium", "Max"),
    ("Red", "Green", "Blue"),
    ("Cold", "Warm", "Toasty"),
    ("Walk", "Jog", "Zoom"),
    ("Hum", "Buzz", "Roar"),
    ("Tiny", "Big", "Huge"),
)
RELEASED = "up"


class Kind(Enum):
    DIAL = "dial"
    SELECTOR = "selector"
    TOGGLE = "toggle"
    BUTTON = "button"


@dataclass(frozen=True)
class Gadget:
    kind: Kind
    name: str
    spec: ControlSpec

    @property
    def positions(self) -> list[str]:
        return list(self.spec.actions)


def make_gadgets(random: Random) -> list[Gadget]:
    """One panel's worth, with no word used twice."""
    kinds = (Kind.DIAL, Kind.SELECTOR, Kind.TOGGLE, Kind.TOGGLE, Kind.BUTTON, Kind.BUTTON)
    firsts = random.sample(_FIRST_WORDS, len(kinds))
    seconds = random.sample(_SECOND_WORDS, len(kinds))
    return [
        _make(kind, f"{first} {second}", random)
        for kind, first, second in zip(kinds, firsts, seconds, strict=True)
    ]


def _make(kind: Kind, name: str, random: Random) -> Gadget:
    if kind is Kind.BUTTON:
        verb = random.choice(_VERBS)
        actions = {verb: f"{verb} the {name}"}
    elif kind is Kind.TOGGLE:
        actions = {state: f"Turn {state.lower()} the {name}" for state in ("Off", "On")}
    else:
        states = ("1", "2", "3", "4") if kind is Kind.DIAL else random.choice(_SELECTIONS)
        actions = {state: f"Set {name} to {state}" for state in states}
    state = RELEASED if kind is Kind.BUTTON else next(iter(actions))
    return Gadget(kind, name, ControlSpec(name.lower().replace(" ", "-"), state, actions))
