"""Made-up controls, with names that are fun to shout."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import product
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
KEYPAD_KEYS = "123456"


class GadgetKind(Enum):
    DIAL = "dial"
    SELECTOR = "selector"
    TOGGLE = "toggle"
    BUTTON = "button"
    SLIDER = "slider"
    KEYPAD = "keypad"


FOR_KEYS = (
    GadgetKind.DIAL,
    GadgetKind.SELECTOR,
    GadgetKind.TOGGLE,
    GadgetKind.TOGGLE,
    GadgetKind.BUTTON,
    GadgetKind.BUTTON,
)


@dataclass(frozen=True)
class Gadget:
    kind: GadgetKind
    name: str
    spec: ControlSpec

    @property
    def positions(self) -> list[str]:
        return list(self.spec.actions)


def make_gadgets(
    random: Random, kinds: Sequence[GadgetKind] = FOR_KEYS, heard: str = ""
) -> list[Gadget]:
    """One panel's worth, with no word used twice, and no name that is in the text `heard`."""
    heard = heard.lower()
    # Words that the crew has not got yet go first, since they are easier to tell apart.
    firsts, seconds = (
        sorted(random.sample(words, len(words)), key=lambda word: word.lower() in heard)
        for words in (_FIRST_WORDS, _SECOND_WORDS)
    )
    gadgets = []
    for kind, first in zip(kinds, firsts, strict=False):
        unheard = (each for each in seconds if f"{first} {each}".lower() not in heard)
        seconds.remove(second := next(unheard, seconds[0]))
        gadgets.append(_make(kind, f"{first} {second}", random))
    return gadgets


def _make(kind: GadgetKind, name: str, random: Random) -> Gadget:
    match kind:
        case GadgetKind.BUTTON:
            verb = random.choice(_VERBS)
            actions = {verb: f"{verb} the {name}"}
        case GadgetKind.TOGGLE:
            actions = {state: f"Turn {state.lower()} the {name}" for state in ("Off", "On")}
        case GadgetKind.DIAL:
            actions = {state: f"Set {name} to {state}" for state in "1234"}
        case GadgetKind.SELECTOR:
            actions = {state: f"Set {name} to {state}" for state in random.choice(_SELECTIONS)}
        case GadgetKind.SLIDER:
            actions = {state: f"Slide {name} to {state}" for state in "0123"}
        case GadgetKind.KEYPAD:
            codes = map("".join, product(KEYPAD_KEYS, repeat=3))
            actions = {code: f"Type {code} on the {name}" for code in codes}
    state = {GadgetKind.BUTTON: RELEASED, GadgetKind.KEYPAD: ""}.get(kind, next(iter(actions)))
    return Gadget(kind, name, ControlSpec(name.lower().replace(" ", "-"), state, actions))
