"""The one-tap questions."""

import msgspec


class Question(msgspec.Struct, frozen=True):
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
