import numpy as np

from trekkin.display.canvas import QUAD_FLOATS, Canvas


def overhang(canvas):
    """How far anything but glow reaches into the margin."""
    quads = np.reshape(canvas.floats, (-1, QUAD_FLOATS))
    glow = quads[:, 10:11] / canvas.px_per_unit / 2
    across, up = np.abs(quads[:, :4]) - glow, np.abs(quads[:, 4:6]) - glow
    return max(across.max() - canvas.right, up.max() - canvas.top)


class ReadBack(Canvas):
    """Notes the emblems that are painted, and the words that are not cut short."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.words, self.emblems = "", []

    def text(self, text, *arguments, **options):
        before = len(self.floats)
        super().text(text, *arguments, **options)
        quads = (len(self.floats) - before) // QUAD_FLOATS
        if quads == len(text) * (2 if options.get("shadow") else 1):
            self.words += f"{text} "

    def emblem(self, call_sign, *arguments):
        super().emblem(call_sign, *arguments)
        self.emblems.append(call_sign)
