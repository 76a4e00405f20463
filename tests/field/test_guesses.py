"""A point that is out of range guesses what the kiosk's rules would show."""

import importlib.util
import random
from pathlib import Path

import msgspec
import pytest
from rigs.field import Script

from trekkin.games.field.rules import presenting

ROOT = Path(__file__).parents[2]
MODES = ("domination", "sectorControl", "bombDefusal")
STEP_MS, LOST_AT_MS, LENGTH_MS = 250, 10_000, 45_000


def stories(mode):
    """The last that the point heard, its moves since then, and the truth at each later step."""
    for seed in range(30):
        chance, moves, at_ms = random.Random(seed), [], 0
        game = Script(mode, points="a", capture_rate=2500, fuse=12_000)
        while (at_ms := at_ms + STEP_MS * chance.choice((1, 4, 12, 30))) < LENGTH_MS:
            team, held_ms = chance.choice(("red", "blu")), STEP_MS * chance.choice((1, 6, 12, 24))
            game.hold(team, at_ms / 1000, (at_ms + held_ms) / 1000)
            moves += [
                (at_ms, "buttonPress", team),
                (at_ms := at_ms + held_ms, "buttonRelease", team),
            ]
        timeline, part = game.timeline, game.timeline.parts["a"]
        lost_ms = max(at for at, _, _ in moves if at < LOST_AT_MS)
        truths = {}
        for ms in range(lost_ms, LENGTH_MS, STEP_MS):
            point = timeline.point("a", game.STARTED + ms)
            truths[ms - lost_ms] = [presenting.leds(point, part), point.owner, point.bomb]
        view = presenting.view(timeline.terms, game.at(lost_ms / 1000), [part])
        if view.phase == "running":
            yield view, [(at - lost_ms, *move) for at, *move in moves if at > lost_ms], truths


@pytest.mark.parametrize("mode", MODES)
def test_a_phone_guesses_what_the_rules_show(browser, mode):
    page = browser.new_page()
    source = (ROOT / "app/trekkin/games/field/phone/guess.js").read_text()
    page.evaluate(
        "async (source) => void (window.rules = await import("
        "URL.createObjectURL(new Blob([source], { type: 'text/javascript' }))))",
        source,
    )
    guess = """([view, moves, ages]) => ages.map((age) => rules.guessPoint(view, view.points[0],
        moves.map(([after_ms, event, button]) => ({ after_ms, event, button })), age)
    ).map(({ leds, owner, bomb }) => [leds, owner, bomb])"""
    for view, moves, truths in stories(mode):
        guesses = page.evaluate(guess, [msgspec.to_builtins(view), moves, list(truths)])
        assert dict(zip(truths, guesses, strict=True)) == truths
    page.close()


@pytest.mark.parametrize("mode", MODES)
def test_a_box_guesses_what_the_rules_show(mode):
    spec = importlib.util.spec_from_file_location("node_guess", ROOT / "firmware/node_guess.py")
    spec.loader.exec_module(firmware := importlib.util.module_from_spec(spec))
    for view, moves, truths in stories(mode):
        own = view.points[0]
        state = msgspec.to_builtins(own) | {
            "progress": own.red - own.blu,
            "fuse_s": own.fuse_left_s,
        }
        guess, held = firmware.Guess(state | {"terms": msgspec.to_builtins(view)}, 0), own.holding
        changes = {at: team if event == "buttonPress" else None for at, event, team in moves}
        for ms, truth in truths.items():
            guess.run_on(held or "", ms)
            shown = guess.run_on((held := changes.get(ms, held)) or "", ms)
            assert [shown["leds"], shown["owner"], shown["bomb"]] == truth, ms
