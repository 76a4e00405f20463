"""Times each screen's frames, and prints JSON. `run.py` runs it in a process of its own."""

import json
import os
import pkgutil
import statistics
import time

import msgspec

from trekkin.display.libraries import open_window, prepare_environment

FRAMES = 600
CHANGE_EVERY = 60
"""As when a command is done: the score rolls, and the words are laid out again."""


def main() -> None:
    # Mesa's no-op driver takes every call and draws nothing, which leaves Python's share.
    os.environ.update(SDL_VIDEODRIVER="offscreen", GALLIUM_NOOP="true")
    prepare_environment()
    window = open_window((1280, 720), fullscreen=False)
    from trekkin.display.contracts import FULL_DETAIL
    from trekkin.display.gpu import Batch
    from trekkin.settings.schema import installed_games

    results = {}
    for game in installed_games().values():
        scene = pkgutil.resolve_name(game.scene)()
        for sample in scene.samples():
            costs_ms, most_calls = [], 0
            for frame in range(FRAMES):
                body = None
                if frame % CHANGE_EVERY == 0:
                    view = msgspec.structs.replace(
                        sample.view, points=sample.view.points + 20 * frame
                    )
                    body = msgspec.msgpack.encode(view)
                calls_before, start_s = Batch.draw_calls, time.perf_counter()
                list(window.events())
                if body:
                    scene.show(body, sample.surroundings)
                # Slow enough that the sample's own screen stays up throughout.
                scene.advance(
                    sample.at_s + frame / 60 * (0.2 if sample.view.phase == "attract" else 1)
                )
                scene.draw(window.size, FULL_DETAIL)
                costs_ms.append(1000 * (time.perf_counter() - start_s))
                most_calls = max(most_calls, Batch.draw_calls - calls_before)
                window.swap()
            results[sample.name] = {
                "mean_ms": statistics.mean(costs_ms),
                "p99_ms": statistics.quantiles(costs_ms, n=100)[-1],
                "draw_calls": most_calls,
            }
    print(json.dumps(results))


if __name__ == "__main__":
    main()
