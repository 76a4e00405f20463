"""What Drone Fight sounds like. All of it is synthesised."""

from collections.abc import Callable
from functools import partial

from trekkin.display.band import Piece
from trekkin.display.jingles import blast, tune
from trekkin.display.match.soundtrack import MatchSoundtrack
from trekkin.display.synth import Tape, Wave, decay, faded, glide, tone

_EM, _C, _D, _B = "E2 G3 B3 E4", "C2 G3 C4 E4", "D2 A3 D4 F#4", "B1 B3 D#4 F#4"

_HOVERING = Piece(
    beats_per_minute=96,
    chords=(_EM, _EM, _C, _D, _EM, _EM, _C, _B),
    melody="""
        B4 - - G4 - - E4 -  B4 - A4 - G4 - . .
        E5 - - C5 - - G4 -  F#4 - A4 - D5 - . .
        E5 - - B4 - - G5 -  F#5 - E5 - B4 - . .
        C5 - E5 - G5 - E5 -  D#5 - - - - - . .
    """,
    kick="x.....x.........",
    snare="........x.......",
    hat="x...x...x...x.x.",
    bass="x.....x...x.x...",
    arpeggio="..1...2...3...2.",
    peak=0.36,
)
_DOGFIGHT = Piece(
    beats_per_minute=138,
    chords=(_EM, _EM, _D, _C, _EM, _D, _C, _B),
    melody="""
        E5 E5 . E5 G5 - E5 .  B5 - A5 G5 E5 - . .
        D5 D5 . D5 F#5 - A5 .  G5 - E5 - C5 - . .
        E5 E5 . G5 B5 - E6 .  D6 - A5 - F#5 - . .
        G5 - E5 G5 C6 - G5 .  F#5 - D#5 - B4 - . .
    """,
    kick="x..x..x...x.x...",
    snare="....x..x....x...",
    hat="x.x.x.x.x.x.x.xx",
    bass="x..x..x.x.xx..x.",
    arpeggio="3.1.2.31.2.3.12.",
    peak=0.47,
)


def _whistle() -> Wave:
    tape = Tape(0.8)
    tape.add(0, faded(tone(glide(1900, 620, 0.7), 0.7, 0.3) * decay(0.7, 0.35), 0.02, 0.1))
    return tape.mastered(0.3)


def soundtrack() -> MatchSoundtrack:
    wreck = partial(blast, 2.4, 2200, 0.75, shards_hz=(311, 523, 421, 262))
    effects: dict[str, Callable[[], Wave]] = {
        "bomb-dropped": _whistle,
        "bomb-burst": partial(blast, 0.8, 1400, 0.65),
        "ram": partial(blast, 0.4, 4000, 0.6, shards_hz=(587, 831)),
        "drone-1-hit": partial(tune, "B5 F5", 0.05, 0.12, 0.35, ratio=3.5),
        "drone-2-hit": partial(tune, "E5 Bb4", 0.05, 0.12, 0.35, ratio=3.5),
        "drone-1-died": wreck,
        "drone-2-died": wreck,
    }
    return MatchSoundtrack(effects, _HOVERING, _DOGFIGHT)
