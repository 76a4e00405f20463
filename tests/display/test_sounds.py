import re
from pathlib import Path

import msgspec
import numpy as np
import pytest

import trekkin
from trekkin.display.synth import RATE
from trekkin.games.bridge.rules.phase import Phase
from trekkin.games.bridge.sound.soundtrack import BridgeSoundtrack
from trekkin.games.bridge.view import BridgeView

SOUNDTRACK = BridgeSoundtrack()
MAKERS = {**SOUNDTRACK.effects, **SOUNDTRACK.loops}


@pytest.mark.parametrize("name", MAKERS)
def test_each_sound_is_audible_does_not_clip_and_has_no_click_where_it_ends(name):
    wave = MAKERS[name]()
    assert wave.shape[1] == 2
    assert 0.25 < np.abs(wave).max() < 0.8
    assert abs(wave.mean()) < 0.02
    after_end = wave[0] if name in SOUNDTRACK.loops else 0
    assert np.abs(wave[-1] - after_end).max() < 0.03


def test_the_capacitor_whines_upward():
    wave = MAKERS["panel-ready"]()[:, 0]
    pieces = wave[RATE // 4 : RATE].reshape(3, -1)
    low, middle, high = np.abs(np.fft.rfft(pieces)).argmax(axis=1)
    assert low < middle < high


def test_every_cue_has_a_sound():
    source = "".join(path.read_text() for path in Path(trekkin.__file__).parent.rglob("*.py"))
    calls = " ".join(re.findall(r'\.cue\((".*)\)', source))
    assert set(re.findall(r'"(.*?)"', calls)) == set(SOUNDTRACK.effects)


@pytest.mark.parametrize(
    ("view", "loops"),
    [
        (BridgeView(), ("drift", None)),
        (BridgeView(phase=Phase.PLAYING, mission=1, warning=True), ("cruise", None)),
        (BridgeView(phase=Phase.PLAYING, mission=5, klaxon=True), ("scramble", "klaxon")),
        (BridgeView(phase=Phase.GAME_OVER), (None, None)),
    ],
)
def test_the_loops_follow_the_view(view, loops):
    assert SOUNDTRACK.playing(msgspec.msgpack.encode(view)) == loops
