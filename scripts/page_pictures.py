"""Pictures of the phone page and the console, from a real kiosk in real Chromium."""

import io
import random
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from rigs.browser import Phone, Window, chromium
from rigs.live import QUICK, Kiosk, eventually

SIZE = (360, 640)
GAP = 16


def write(folder: Path) -> None:
    with TemporaryDirectory() as scratch, chromium() as browser:
        kiosk = Kiosk(Path(scratch))
        flags = ("--config", Path(scratch, "trekkin.toml"))
        env = {"SDL_VIDEODRIVER": "offscreen", "XDG_STATE_HOME": scratch}
        toml = 'name = "Science Hall"\n[operator]\npin = 1234\n[display]\nsize = "640x360"'
        kiosk.start(*flags, headless=False, env=env, toml=toml, **QUICK, game_over_s=60)
        try:
            _pose(kiosk, browser, folder)
        finally:
            kiosk.stop()


def _pose(kiosk, browser, folder: Path) -> None:
    crew = [Phone(browser, kiosk, SIZE) for _ in range(2)]
    phones = [_picture(crew[0], after_s=3)]
    for phone in crew:
        phone.report_for_duty()
    kiosk.wait_for_phase("playing")
    for _ in range(5):
        time.sleep(0.7)
        label = crew[0].display
        eventually(lambda label=label: [each for each in crew if each.can_do(label)])[0].do(label)
    phones.append(_picture(crew[0], after_s=3))

    console = Window(browser, f"http://127.0.0.1:{kiosk.http_port}/operator", SIZE)
    console.page.fill("#pin", "1234")
    console.page.keyboard.press("Enter")
    pages = [_picture(console, after_s=2)]
    _make_up_a_fortnight(kiosk.data / "trekkin.db")
    for tab in ("Service", "Plays"):
        console.page.get_by_role("link", name=tab, exact=True).click()
        pages.append(_picture(console))
    console.page.evaluate("fetch('/api/operator/end-round', {method: 'POST'})")
    crew[0].page.get_by_role("button", name="Z", exact=True).tap()
    phones.append(_picture(crew[0]))
    _side_by_side(phones).save(folder / "phones.png", optimize=True)
    _side_by_side(pages).save(folder / "console.png", optimize=True)


def _make_up_a_fortnight(path: Path) -> None:
    chance, midnight_s = random.Random(0), time.mktime((*time.localtime()[:3], 0, 0, 0, 0, 0, -1))
    times_s = (
        midnight_s - 86_400 * chance.randrange(14) + 3600 * chance.triangular(9, 19, 14)
        for _ in range(900)
    )
    with closing(sqlite3.connect(path)) as database, database:
        database.executemany(
            "INSERT INTO rounds (game, ended_unix_s, duration_s, play, players, level, points,"
            " ending) VALUES ('bridge', ?, 200, 1, 3, 2, 100, 'hull')",
            ([at_s] for at_s in times_s),
        )


def _picture(window: Window, after_s: float = 0.6) -> Image.Image:
    time.sleep(after_s)
    return Image.open(io.BytesIO(window.page.screenshot()))


def _side_by_side(pictures: list[Image.Image]) -> Image.Image:
    sheet = Image.new("RGB", (len(pictures) * (SIZE[0] + GAP) - GAP, SIZE[1]))
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index * (SIZE[0] + GAP), 0))
    return sheet
