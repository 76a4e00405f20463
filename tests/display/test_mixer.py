import os

import pygame

from trekkin.display import mixer, sound_cards

CARDS = """\
 0 [Headphones     ]: bcm2835_headpho - bcm2835 Headphones
 1 [vc4hdmi        ]: vc4-hdmi - vc4-hdmi
"""


def test_the_tv_gets_the_sound_once_udev_has_let_us_open_it(tmp_path, monkeypatch):
    (tmp_path / "cards").write_text(CARDS)
    hdmi = tmp_path / "snd/pcmC1D0p"
    hdmi.parent.mkdir()
    hdmi.touch(0o600)
    monkeypatch.setattr(sound_cards, "_CARDS", tmp_path / "cards")
    monkeypatch.setattr(mixer, "_SOUND_DEVICES", hdmi.parent)
    monkeypatch.setenv("AUDIODEV", "")
    monkeypatch.setenv("SDL_AUDIODRIVER", "")
    opened, really_open = [], pygame.mixer.init

    def open_card(*arguments, **options):
        card = os.environ["AUDIODEV"].partition("=")[2]
        if card == "vc4hdmi" and not hdmi.stat().st_mode & 0o060:
            raise pygame.error("Permission denied")
        os.environ["SDL_AUDIODRIVER"] = "dummy"
        really_open(*arguments, **options)
        opened.append(card)

    monkeypatch.setattr(pygame.mixer, "init", open_card)
    playing = mixer.Mixer("auto", 1, 1)
    try:
        playing.keep_up()
        hdmi.chmod(0o660)
        playing.keep_up()
        playing.keep_up()
    finally:
        playing.close()
    assert opened == ["Headphones", "vc4hdmi"]
