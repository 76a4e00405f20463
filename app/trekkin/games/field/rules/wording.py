"""How a game is put into words, for the big screen and the spreadsheet."""

from trekkin.games.field.rules.view import Ending, FieldView, Mode, Team

TEAM_NAMES: dict[Team, str] = {"red": "Red", "blu": "Blue"}
MODES: dict[Mode, str] = {
    "domination": "Domination",
    "sectorControl": "Sector control",
    "bombDefusal": "Bomb defusal",
}
_ENDINGS: dict[Ending, str] = {
    "time": "Time is up",
    "target": "The target is reached",
    "exploded": "The bomb went off",
    "defused": "The bomb was defused",
    "referee": "Ended by the referee",
}


def clock(seconds: float) -> str:
    minutes, rest = divmod(abs(int(seconds)), 60)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{'−' if seconds <= -1 else ''}{hours}:{rest:02}"


def score(mode: Mode, points: int) -> str:
    return clock(points) if mode == "domination" else f"{points:,}".replace("-", "−")


def reason(view: FieldView) -> str:
    """Why the result is what it is."""
    if view.revised:
        return "A late press changed the result"
    return _ENDINGS[view.ending] if view.ending else ""


def caveat(view: FieldView) -> str:
    if not (count := len(view.awaited)):
        return ""
    name = next((point.name for point in view.points if point.node in view.awaited), "a point")
    return f"Provisional: {f'{name} is' if count == 1 else f'{count} points are'} offline"
