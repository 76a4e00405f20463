"""Three pieces, each eight bars that loop."""

from functools import cache, partial
from typing import NamedTuple

from trekkin.display.synth import Tape, Wave, decay, faded, glide, hz, noise, pluck, tone

_STEPS_PER_BAR = 16


class Piece(NamedTuple):
    """Rhythms have a character for each sixteenth. A melody has a word for each eighth."""

    beats_per_minute: int
    chords: tuple[str, ...]
    melody: str
    kick: str
    snare: str
    hat: str
    bass: str
    arpeggio: str
    peak: float


_AM, _F, _C, _G = "A2 A3 C4 E4", "F2 A3 C4 F4", "C3 G3 C4 E4", "G2 G3 B3 D4"
_DM, _E, _BB = "D3 A3 D4 F4", "E2 G#3 B3 E4", "Bb2 Bb3 D4 F4"

DRIFT = Piece(
    beats_per_minute=92,
    chords=(_AM, _F, _C, _G, _AM, _F, _DM, _E),
    melody="""
        E5 - - - - - A4 B4  C5 - - - A4 - - -
        G5 - - E5 - - C5 -  D5 - - - - - . .
        E5 - - - A5 - G5 -  F5 - - E5 C5 - - -
        D5 - F5 - A5 - F5 -  E5 - - - - - . .
    """,
    kick="x.........x.....",
    snare="................",
    hat="....x.......x...",
    bass="x.....x...x.....",
    arpeggio="1.2.3.2.1.3.2.3.",
    peak=0.36,
)
CRUISE = Piece(
    beats_per_minute=122,
    chords=(_AM, _AM, _F, _G, _AM, _C, _F, _E),
    melody="""
        A4 - - E5 - - D5 C5  D5 - C5 - A4 - . .
        F4 - - C5 - - D5 E5  D5 - - - B4 - G4 -
        A4 - - E5 - - G5 A5  G5 - E5 - C5 - . .
        F5 - E5 - C5 - A4 -  B4 - - - G#4 - . .
    """,
    kick="x...x...x...x...",
    snare="....x.......x...",
    hat="..x...x...x...xx",
    bass="x.xx..x.x.xx..x.",
    arpeggio="1.23.21.3.21.23.",
    peak=0.45,
)
SCRAMBLE = Piece(
    beats_per_minute=152,
    chords=(_DM, _DM, _BB, _C, _DM, _F, _BB, "A2 A3 C#4 E4"),
    melody="""
        D5 . D5 F5 . D5 A5 -  G5 F5 E5 F5 D5 - . .
        Bb4 . D5 F5 . D5 Bb5 -  G5 - E5 - C5 - E5 -
        D5 . D5 F5 . A5 D6 -  C6 A5 F5 A5 C6 - . .
        Bb5 - F5 - D5 - F5 -  E5 - A5 - C#6 - . .
    """,
    kick="x...x...x...x.x.",
    snare="....x.......x..x",
    hat="x.xxx.xxx.xxx.xx",
    bass=".xxx.xxx.xxx.xxx",
    arpeggio="1232123212321323",
    peak=0.48,
)


def perform(piece: Piece) -> Wave:
    step_s = 15 / piece.beats_per_minute
    bar_s = _STEPS_PER_BAR * step_s
    tape = Tape(bar_s * len(piece.chords))
    kick = faded(tone(glide(150, 42, 0.22), 0.22) * decay(0.22, 0.06))
    snare = faded(noise(0.2, 900, 6000) * decay(0.2, 0.04))
    hat = faded(noise(0.06, 7000, 14000) * decay(0.06, 0.012))
    note, pad = cache(pluck), cache(partial(_pad, duration_s=bar_s * 1.15))
    for bar, chord in enumerate(piece.chords):
        root, *upper = map(hz, chord.split())
        for voice, pitch in enumerate(upper):
            tape.add(bar * bar_s, pad(pitch), 0.07, pan=0.6 * (voice - 1))
        bass = note(root, 2.5 * step_s, 3.0)
        parts = (
            (piece.kick, kick, 0.7),
            (piece.snare, snare, 0.5),
            (piece.hat, hat, 0.2),
            (piece.bass, bass, 0.4),
        )
        for step in range(_STEPS_PER_BAR):
            at_s = bar * bar_s + step * step_s
            for rhythm, wave, gain in parts:
                if rhythm[step] == "x":
                    tape.add(at_s, wave, gain)
            if piece.arpeggio[step] != ".":
                pitch = 2 * upper[int(piece.arpeggio[step]) - 1]
                tape.echoing(at_s, note(pitch, 2 * step_s, 1.4, 2), 0.11, delay_s=3 * step_s)
    _sing(tape, piece.melody.split(), 2 * step_s)
    return tape.mastered(piece.peak)


def _pad(pitch: float, duration_s: float) -> Wave:
    voices = tone(pitch * 0.997, duration_s, 1.1) + tone(pitch * 1.003, duration_s, 1.1)
    return faded(voices, duration_s / 5, duration_s / 4)


def _sing(tape: Tape, words: list[str], eighth_s: float) -> None:
    """A dash holds the note before it, and a dot is a rest."""
    for start, word in enumerate(words):
        if word not in "-.":
            end = next(at for at, later in enumerate([*words, "."]) if at > start and later != "-")
            held_s = (end - start) * eighth_s
            voice = tone(hz(word), held_s, 0.7 + decay(held_s, 0.15)) * decay(held_s, 0.9)
            tape.echoing(start * eighth_s, faded(voice, 0.012, 0.06), 0.2, delay_s=1.5 * eighth_s)
