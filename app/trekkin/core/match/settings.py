from typing import Annotated, Literal

from trekkin.core.setting import GameSection, about


class MatchSettings(GameSection, frozen=True):
    difficulty: Annotated[Literal["easy", "normal", "hard"], about("How good the bots are.")] = (
        "normal"
    )
    best_of: Annotated[int, about("The most rounds in a match.", 1, 9)] = 5
    start_wait_s: Annotated[float, about("How long others have to join the first.", 0, 600)] = 10.0
    get_ready_s: Annotated[float, about("The countdown to each round.", 0, 60)] = 3.0
    round_over_s: Annotated[float, about("The pause after each round.", 0, 60)] = 3.0
    game_over_s: Annotated[
        float, about("The victory screen, on which players ask for a rematch.", 0.1, 600)
    ] = 10.0
