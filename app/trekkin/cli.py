"""The `trekkin` command."""

import argparse
import io
import logging
import os.path
import sys
from pathlib import Path
from typing import NoReturn

import uvloop

from trekkin import __version__, kiosk
from trekkin.host.listening import StartError
from trekkin.host.logs import start_logging
from trekkin.settings import file, schema, writing
from trekkin.settings.parsing import SettingsError, parse
from trekkin.settings.values import checked
from trekkin.store import score_file

_FLAG_SETTINGS = {
    "ip": ("server", "ip"),
    "port": ("bridge", "port"),
    "http_port": ("server", "http_port"),
    "data_dir": ("server", "data_dir"),
    "gamepad": ("gamepad", "device"),
    "sfx": ("sound", "enabled"),
}


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # What we print are files, and ours are UTF-8.
    flags = _parser().parse_args()
    try:
        flags.command(flags)
    except StartError as error:
        _fail(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="trekkin",
        description="With no command: serve the games, and open the big screen.",
        allow_abbrev=False,
    )
    parser.set_defaults(command=_play)
    flag = parser.add_argument
    flag("-ip", "--ip", metavar="ADDRESS", help="listen on this address only")
    flag("-port", "--port", metavar="N", help="the port for panels (8000)")
    flag("--http-port", metavar="N", help="the web port (8080)")
    flag("-gamepad", "--gamepad", metavar="DEVICE", help="use this pad only")
    flag("-sfx", "--sfx", action="store_const", const=True, help="play music and effects")
    flag("-verbose", "--verbose", action="store_true", help="log each message from a panel")
    flag("--headless", action="store_true", help="no big screen and no sound")
    flag("--appliance", action="store_true", help="as the appliance's systemd unit runs it")
    flag("--demo", action="store_true", help="robots play until a person joins")
    flag("--game", choices=list(schema.installed_games()), help="serve this game only")
    flag("--config", metavar="FILE", type=Path, help=f"the settings file ({file.NAME})")
    flag("--data-dir", metavar="DIR", help="where scores are kept")
    flag("--version", action="version", version=__version__)

    commands = parser.add_subparsers(metavar="COMMAND")
    panel = commands.add_parser("panel", help="play on a panel in this terminal")
    panel.add_argument("host", metavar="HOST", nargs="?", help="the server, as HOST or HOST:PORT")
    panel.add_argument("-port", "--port", metavar="N", default=argparse.SUPPRESS)
    panel.set_defaults(command=_panel)
    scores = commands.add_parser("scores", help="print the high scores")
    scores.add_argument("file", metavar="FILE", nargs="?", type=Path)
    scores.add_argument("--data-dir", metavar="DIR", default=argparse.SUPPRESS)
    scores.add_argument("--config", metavar="FILE", type=Path, default=argparse.SUPPRESS)
    scores.set_defaults(command=_scores)
    check = commands.add_parser("check-config", help="print the settings in force, or the mistake")
    check.add_argument("file", metavar="FILE", type=Path)
    check.set_defaults(command=_check_config)
    sample = commands.add_parser("sample-config", help="print a settings file to start from")
    sample.set_defaults(command=lambda flags: print(writing.sample(), end=""))
    shots = commands.add_parser("screenshots", help="draw every screen to a PNG file")
    shots.add_argument("folder", metavar="DIR", type=Path)
    shots.add_argument("--size", metavar="WxH", default=schema.Display().size)
    shots.add_argument("--rotation", type=int, choices=(0, 90, 180, 270), default=0)
    shots.set_defaults(command=_screenshots)
    return parser


def _play(flags: argparse.Namespace) -> None:
    start_logging(flags.verbose)
    settings, fault = _settings(flags)
    games = [game for name, game in schema.installed_games().items() if flags.game in (None, name)]
    plan = kiosk.Plan(
        settings, fault, games, flags.headless, flags.appliance, flags.demo, flags.verbose
    )
    uvloop.run(kiosk.serve(plan))


def _panel(flags: argparse.Namespace) -> None:
    from trekkin.panel import terminal
    from trekkin.panel.client import parse_address

    _log_plainly()
    port = getattr(_settings(flags)[0].sections["bridge"], "port")  # noqa: B009
    try:
        address = parse_address(flags.host or "localhost", port)
    except ValueError as error:
        _fail(str(error))
    if problem := terminal.unfit():
        _fail(problem)
    terminal.play(*address)


def _scores(flags: argparse.Namespace) -> None:
    _log_plainly()
    name = schema.installed_games()[flags.game or "bridge"].scores_file
    path = flags.file or kiosk.data_dir(_settings(flags)[0]) / name
    try:
        scores, faults = score_file.read(path)
    except OSError as error:
        if flags.file or not isinstance(error, FileNotFoundError):
            _fail(f"{path}: cannot be read: {error.strerror}")
        scores, faults = [], ["no scores yet"]
    for fault in faults:
        print(f"{path}: {fault}", file=sys.stderr)
    print(score_file.render(scores), end="")


def _check_config(flags: argparse.Namespace) -> None:
    path = file.as_saved(flags.file)
    try:
        choices = parse(file.read_text(path))
    except SettingsError as error:
        _fail(f"{path}: {error}")
    print(writing.in_force(schema.Settings.from_choices({**choices, **_choices(flags)})), end="")


def _screenshots(flags: argparse.Namespace) -> None:
    from trekkin.display.libraries import NoScreenError, prepare_environment

    prepare_environment()
    from trekkin.display import gallery

    try:
        size = schema.parse_size(flags.size)
    except ValueError as error:
        _fail(f"--size {error}")
    scenes = [game.scene for game in schema.installed_games().values()]
    try:
        for path in gallery.draw_all(scenes, flags.folder, size, flags.rotation):
            print(path, file=sys.stderr)
    except (OSError, NoScreenError) as error:
        _fail(f"cannot draw the screenshots: {error}")


def _settings(flags: argparse.Namespace) -> tuple[schema.Settings, str]:
    path = file.as_saved(flags.config) if flags.config else file.find()
    if path and not os.path.exists(path):
        _fail(f"{path}: there is no such settings file")
    from_flags = _choices(flags)
    if flags.appliance:
        from_file, fault = file.load_for_appliance()
    else:
        from_file, fault = file.load(path) if path else ({}, "")
    return schema.Settings.from_choices({**from_file, **from_flags}), fault


def _choices(flags: argparse.Namespace) -> schema.Choices:
    choices = {}
    for name, (table, key) in _FLAG_SETTINGS.items():
        if (value := getattr(flags, name)) is not None:
            try:
                choices[table, key] = checked(schema.declared(table)[key], value)
            except ValueError as error:
                _fail(f"--{name.replace('_', '-')} {error}")
    return choices


def _log_plainly() -> None:
    logging.basicConfig(format="%(message)s")


def _fail(message: str) -> NoReturn:
    sys.exit(f"trekkin: {message}")
