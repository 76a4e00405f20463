"""What clients may say, and the `Welcome` that tells them what there is."""

from typing import Annotated

import msgspec

from trekkin.core.wire import message_decoder
from trekkin.games.asteria.chat import PHRASES
from trekkin.games.asteria.rules.achievements import ACHIEVEMENTS
from trekkin.games.asteria.rules.catalogue import FACTIONS, TYPES, Model, Sound, wire_name
from trekkin.games.asteria.rules.controls import Console

MOST_IDS = 500


class Question(msgspec.Struct, frozen=True):
    """For feedback, with one tap."""

    id: str
    text: str
    answers: tuple[str, ...]


QUESTIONS = {
    each.id: each
    for each in (
        Question("fun", "How was it?", ("Great", "Okay", "Not for me")),
        Question("flying", "How was flying?", ("Easy", "Okay", "Hard")),
        Question("enemies", "How were the enemies?", ("Too easy", "Just right", "Too hard")),
    )
}
WELCOME: dict[str, object] = {
    "models": [{"name": wire_name(model), "type": TYPES[model]} for model in Model],
    "sounds": [wire_name(sound) for sound in Sound],
    "factions": [
        {"name": each.name, "colour": f"#{each.colour:06x}", "emblem": each.emblem}
        for each in FACTIONS
    ],
    "phrases": PHRASES,
    "achievements": list(ACHIEVEMENTS.values()),
    "questions": list(QUESTIONS.values()),
}


class Request(msgspec.Struct):
    """Each is named as its message is."""


class Fly(Request):
    """Logs in as the phone itself, whose token is its proof."""


class CreateAccount(Request):
    username: str
    password: str


class Login(Request):
    username: str
    password: str


class Rename(Request):
    name: str


class RequestCallSigns(Request):
    pass


class Disconnect(Request):
    pass


class SendChatMessage(Request):
    channel: str
    message: str


class InputControl(Request, rename="camel"):
    control_name: str
    new_control_value: float


class RequestPerceivedEntities(Request):
    pass


class RequestPerceptionData(Request):
    ids: Annotated[
        list[Annotated[int, msgspec.Meta(ge=1, lt=2**32)]], msgspec.Meta(max_length=MOST_IDS)
    ]


class RequestCrews(Request):
    pass


class JoinCrew(Request):
    crew: int
    console: Console


class LeaveCrew(Request):
    pass


class RequestHighScores(Request):
    pass


class SendFeedback(Request):
    question: str
    answer: str


REQUESTS = {kind.__name__: kind for kind in Request.__subclasses__()}
AUTOMATIC = (
    *(Fly, CreateAccount, Login, RequestCallSigns, RequestCrews, RequestHighScores),
    *(RequestPerceivedEntities, RequestPerceptionData),
)
"""A client sends these by itself, so they do not show that anyone is playing."""
decode = message_decoder(REQUESTS)
