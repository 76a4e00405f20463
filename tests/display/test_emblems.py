from collections import Counter
from itertools import combinations
from random import Random
from xml.etree import ElementTree

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from rigs.web import request

from trekkin.core import emblems, palette
from trekkin.core.call_signs import new_call_sign
from trekkin.display.icons import draw_icon


def test_a_call_sign_keeps_its_emblem_from_one_release_to_the_next():
    assert emblems.emblem_of("Brave Otter") == ("moon", "shield", palette.VIOLET)


def test_call_signs_spread_over_every_outline():
    random = Random(1)
    names = {new_call_sign(random, lambda _: False) for _ in range(5000)}
    outlines = Counter(emblems.emblem_of(name).outline for name in names)
    assert len(outlines) == 140
    assert max(outlines.values()) < 2 * len(names) / 140


def test_no_two_figures_look_alike_when_small():
    small = {name: np.asarray(draw_icon(shape, 32)) > 0 for name, shape in emblems.FIGURES.items()}
    for (one, first), (other, second) in combinations(small.items(), 2):
        assert (first ^ second).sum() > 0.2 * (first | second).sum(), (one, other)


@settings(derandomize=True, max_examples=50)
@given(st.text(st.characters()))
def test_any_text_gives_a_picture_that_holds_only_shapes(text):
    picture = ElementTree.fromstring(emblems.svg(emblems.emblem_of(text)))
    assert {each.tag.partition("}")[2] for each in picture.iter()} == {"svg", "path"}


def test_pages_get_the_same_emblem(kiosk):
    kiosk.start()
    answer = request(kiosk, "/emblem.svg?of=Brave%20Otter")
    assert answer.headers.get_content_type() == "image/svg+xml"
    assert answer.body.decode() == emblems.svg(emblems.emblem_of("Brave Otter"))
