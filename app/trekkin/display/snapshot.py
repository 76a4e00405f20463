"""A small picture of the screen, for the operator's console."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image

_LONGEST_SIDE_PX = 640


def jpeg(pixels: NDArray[np.uint8], rotation: int) -> bytes:
    picture, output = Image.fromarray(pixels), io.BytesIO()
    picture.thumbnail((_LONGEST_SIDE_PX, _LONGEST_SIDE_PX), reducing_gap=1)
    picture.rotate(rotation, expand=True).save(output, "JPEG", quality=75)
    return output.getvalue()
