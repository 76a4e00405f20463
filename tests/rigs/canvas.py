import numpy as np

from trekkin.display.canvas import QUAD_FLOATS


def overhang(canvas):
    """How far anything but glow reaches into the margin."""
    quads = np.reshape(canvas.floats, (-1, QUAD_FLOATS))
    glow = quads[:, 10:11] / canvas.px_per_unit / 2
    across, up = np.abs(quads[:, :4]) - glow, np.abs(quads[:, 4:6]) - glow
    return max(across.max() - canvas.right, up.max() - canvas.top)
