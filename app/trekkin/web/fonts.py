"""Prints one of our typefaces cut down to Latin-1, as WOFF. Whole, they outweigh the pages."""

import io
import sys

import fontpkg_exo_2
import fontpkg_orbitron
from fontTools import subset
from fontTools.ttLib import TTFont

_FILES = {
    "title": fontpkg_orbitron.ROOT / "files" / "Orbitron[wght].ttf",
    "text": fontpkg_exo_2.ROOT / "files" / "Exo2[wght].ttf",
}


def main() -> None:
    font, output = TTFont(_FILES[sys.argv[1]], recalcTimestamp=False), io.BytesIO()
    cutter = subset.Subsetter(subset.Options(layout_features=["tnum"], hinting=False))
    cutter.populate(unicodes=[*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "’…–")])
    cutter.subset(font)
    font.flavor = "woff"
    font.save(output)
    sys.stdout.buffer.write(output.getvalue())


if __name__ == "__main__":
    main()
