import shutil
import subprocess
from pathlib import Path

import pytest
from rigs.live import QUICK, pip
from rigs.web import request

ROOT = Path(__file__).parents[2]


def run(*command):
    subprocess.run(command, check=True, capture_output=True)


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_plays_and_draws_away_from_the_checkout(kiosk, tmp_path, way):
    source, target = tmp_path / "source", tmp_path / "installed"
    built = shutil.ignore_patterns("*.egg-info", "*.woff")
    shutil.copytree(ROOT / "app", source / "app", ignore=built)
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    if way == "wheel":
        pip("wheel", "--wheel-dir", tmp_path, source)
        (requirement,) = tmp_path.glob("*.whl")
    else:
        git = ("git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org")
        for command in ("init", "add .", "commit -m test"):
            run(*git, *command.split())
        requirement = f"git+file://{source}"
    pip("install", "--target", target, "--no-compile", requirement)
    shutil.rmtree(source)

    environment = {
        "PYTHONPATH": target,
        "SDL_VIDEODRIVER": "offscreen",
        "PYTHONDONTWRITEBYTECODE": "",
    }
    kiosk.start(**QUICK, program=target / "bin" / "trekkin", headless=False, env=environment)
    kiosk.complete_command(kiosk.crew("a", "b"))
    kiosk.wait_for_screen("playing")
    for name in ("title", "text"):
        font = request(kiosk, f"/static/{name}.woff").body
        assert font.startswith(b"wOFF")
        assert len(font) < 32_000
    assert list(target.glob("trekkin/games/bridge/scene/__pycache__/ship.*")), "it ran the checkout"
