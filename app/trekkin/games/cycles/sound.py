"""What Light Cycles sounds like. All of it is synthesised."""

from trekkin.display.band import Piece
from trekkin.display.jingles import blast
from trekkin.display.match.soundtrack import MatchSoundtrack

_DM, _BB, _GM, _A = "D2 A3 D4 F4", "Bb1 Bb3 D4 F4", "G2 G3 Bb3 D4", "A2 A3 C#4 E4"

_IDLING = Piece(
    beats_per_minute=100,
    chords=(_DM, _DM, _BB, _BB, _GM, _GM, _A, _A),
    melody="""
        A4 - - - - - D5 -  F5 - - - - - . .
        F5 - - - D5 - Bb4 -  D5 - - - - - . .
        G4 - - - Bb4 - D5 -  G5 - - - F5 - - -
        E5 - - - - - C#5 -  A4 - - - - - . .
    """,
    kick="x.......x.......",
    snare="............x...",
    hat="..x...x...x...x.",
    bass="x..x..x.x..x..x.",
    arpeggio="1..3..2.1..3..2.",
    peak=0.36,
)
_FLAT_OUT = Piece(
    beats_per_minute=150,
    chords=(_DM, _DM, _GM, _GM, _BB, _BB, _A, _A),
    melody="""
        D5 - - A4 D5 - F5 -  E5 - D5 - A4 - . .
        G5 - - D5 G5 - Bb5 -  A5 - G5 - D5 - . .
        F5 - - D5 F5 - Bb5 -  D6 - C6 - Bb5 - . .
        A5 - E5 - A5 - C#6 -  E6 - - - . . . .
    """,
    kick="x...x...x...x...",
    snare="....x.......x...",
    hat="..x...x...x...x.",
    bass="xxxxxxxxxxxxxxxx",
    arpeggio="1313231313132313",
    peak=0.46,
)


def soundtrack() -> MatchSoundtrack:
    effects = {"crash": lambda: blast(1.0, 5000, 0.7, shards_hz=(1760, 1245, 2093, 932, 1480))}
    return MatchSoundtrack(effects, _IDLING, _FLAT_OUT)
