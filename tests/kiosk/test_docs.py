import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from rigs.live import eventually

from trekkin.games.bridge.rules.settings import PRESETS, BridgeSettings
from trekkin.settings import writing
from trekkin.settings.parsing import parse

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md")]


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def test_the_settings_page_is_up_to_date():
    page = (ROOT / "docs/venue/settings.md").read_text()
    assert page.endswith(writing.reference()), "run: make docs"
    for key in PRESETS["easy"]:
        values = (getattr(BridgeSettings(**preset), key) for preset in PRESETS.values())
        assert f"| `{key}` | {' | '.join(writing.toml(v).strip('[]') for v in values)} |" in page


def test_every_settings_example_is_accepted():
    examples = [block for page in PAGES for block in blocks(page, "toml")]
    assert examples
    assert all(parse(each) for each in examples if not each.startswith("[project]"))


@pytest.mark.parametrize("page", ["building/panel-protocol.md", "building/build-a-panel.md"])
def test_the_example_panel_plays(kiosk, page):
    kiosk.start(min_crew=1, start_wait_s=0, new_mission_s=0)
    (program,) = blocks(ROOT / "docs" / page, "python")
    with subprocess.Popen([sys.executable, "-c", program, "127.0.0.1", str(kiosk.port)]) as panel:
        try:
            assert eventually(lambda: kiosk.status()["score"]) > 0
        finally:
            panel.kill()


def test_the_example_of_the_operators_api_works(kiosk):
    kiosk.start(toml="[operator]\npin = 1234")
    (script,) = blocks(ROOT / "docs/venue/operator.md", "sh")
    script = script.replace("localhost:8080", f"127.0.0.1:{kiosk.http_port}")
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    assert subprocess.check_output(["sh", "-ec", script], env={"PATH": path}) == b'{"ok":true}'


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
