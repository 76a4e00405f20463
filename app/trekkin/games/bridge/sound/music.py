"""Three pieces, each eight bars that loop."""

from trekkin.display.band import Piece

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
