"""What the field games sound like. All of it is synthesised."""

from collections.abc import Callable
from functools import partial

import msgspec

from trekkin.display.band import Piece, perform
from trekkin.display.jingles import blast, tune
from trekkin.display.synth import Tape, Wave, decay, faded, glide, hz, pluck, tone
from trekkin.games.field.rules.settings import ARTILLERY_CHANNELS
from trekkin.games.field.rules.view import FieldView

_GM, _EB, _F, _D = "G1 G3 Bb3 D4", "Eb2 G3 Bb3 Eb4", "F2 A3 C4 F4", "D2 A3 D4 F#4"
_HURRY_S = 10

_MUSTER = Piece(
    beats_per_minute=92,
    chords=(_GM, _GM, _EB, _F, _GM, _EB, _F, _D),
    melody="""
        G4 - - D5 - - . .  Bb4 - C5 - D5 - . .
        Eb5 - - Bb4 - - G4 -  A4 - C5 - F5 - . .
        G5 - - D5 - - Bb4 -  Eb5 - D5 - Bb4 - . .
        C5 - A4 - F4 - A4 -  D5 - - - - - . .
    """,
    kick="x.......x.......",
    snare="............x.xx",
    hat="..x...x...x...x.",
    bass="x.......x..x....",
    arpeggio="1.....2.....3...",
    peak=0.35,
)
_ADVANCE = Piece(
    beats_per_minute=122,
    chords=(_GM, _GM, _F, _F, _EB, _EB, _F, _D),
    melody="""
        G4 . G4 G4 D5 - - .  G5 - F5 D5 Bb4 - . .
        F4 . F4 F4 C5 - - .  F5 - Eb5 C5 A4 - . .
        Eb5 - G5 - Bb5 - - .  G5 F5 Eb5 - Bb4 - . .
        C5 - F5 - A5 - F5 .  F#5 - A5 - D5 - . .
    """,
    kick="x...x...x...x...",
    snare="....x.xx....x.x.",
    hat="x.xxx.xxx.xxx.xx",
    bass="x.xx..x.x.xx..x.",
    arpeggio="1..2..3.1..3..2.",
    peak=0.42,
)

_decode = msgspec.msgpack.Decoder(FieldView).decode


def _horn(*blasts: tuple[str, float]) -> Wave:
    """A note and its length for each. It must carry across a field."""
    tape, at_s = Tape(sum(length_s + 0.1 for _, length_s in blasts) + 0.5), 0.0
    for note, length_s in blasts:
        chord = tone(hz(note), length_s, 2.6) + tone(1.498 * hz(note), length_s, 2.2)
        tape.echoing(at_s, faded(chord, 0.02, 0.08), 1, delay_s=0.2)
        at_s += length_s + 0.1
    return tape.mastered(0.7)


def _sweeps(start_hz: float, end_hz: float, length_s: float, count: int, peak: float) -> Wave:
    tape = Tape(count * length_s + 0.1)
    sweep = tone(glide(start_hz, end_hz, length_s), length_s, 1.2) * decay(length_s, length_s)
    for index in range(count):
        tape.add(index * length_s, faded(sweep))
    return tape.mastered(peak)


def _ticks(note: str, every_s: float) -> Wave:
    tape = Tape(every_s)
    tape.add(0.02, pluck(hz(note), 0.16, 1.0))
    return tape.mastered(0.55)


class FieldSoundtrack:
    """Red's calls are brassy and rise, and blue's ring and fall, to be told apart unseen."""

    def __init__(self) -> None:
        shell = partial(_sweeps, 2100, 500, 0.6, 1, 0.3)
        self.effects: dict[str, Callable[[], Wave]] = {
            "game-start": partial(_horn, ("G3", 0.2), ("G3", 0.2), ("D4", 1.1)),
            "game-paused": partial(_horn, ("D4", 0.25), ("G3", 0.5)),
            "game-resumed": partial(_horn, ("G3", 0.25), ("D4", 0.5)),
            "last-minute": partial(tune, "D6 A5 D6 A5 D6 A5", 0.16, 0.3, 0.55, ratio=3.5),
            "red-captured": partial(tune, "G4 Bb4 D5 G5", 0.08, 0.5, 0.55, ratio=1),
            "blu-captured": partial(tune, "G6 D6 Bb5 D6", 0.08, 0.5, 0.55, ratio=3),
            "point-lost": partial(_sweeps, 520, 130, 0.4, 1, 0.4),
            "bomb-armed": partial(_sweeps, 440, 1320, 0.4, 3, 0.65),
            "bomb-defused": partial(_sweeps, 1760, 110, 1.3, 1, 0.55),
            "bomb-exploded": partial(blast, 3.2, 2400, 0.78, shards_hz=(196, 293, 233, 147)),
            "artillery": partial(blast, 1.4, 1100, 0.7),
            **{f"artillery-{channel + 1}": shell for channel in range(ARTILLERY_CHANNELS)},
            "game-over": partial(_horn, ("G2", 1.4)),
            "red-won": partial(tune, "G4 D5 G5 D5 G5 B5 G5 B5 D6 G6", 0.15, 0.9, 0.5, ratio=1),
            "blu-won": partial(tune, "G6 D6 B5 D6 B5 G5 B5 D6 B5 G6", 0.15, 0.9, 0.5, ratio=3),
        }
        self.loops: dict[str, Callable[[], Wave]] = {
            "fuse": partial(_ticks, "D6", 1.0),
            "short-fuse": partial(_ticks, "G6", 0.25),
            "muster": partial(perform, _MUSTER),
            "advance": partial(perform, _ADVANCE),
        }

    def playing(self, body: bytes) -> tuple[str | None, str | None]:
        """The music stops for a bomb, which leaves only its ticking."""
        view = _decode(body)
        if view.phase != "running":
            return "muster" if view.phase == "stopped" else None, None
        if fuses_s := [point.fuse_left_s or 0 for point in view.points if point.bomb == "armed"]:
            return None, "short-fuse" if min(fuses_s) <= _HURRY_S else "fuse"
        return "advance", "fuse" if view.time_limit_s - view.elapsed_s <= _HURRY_S else None
