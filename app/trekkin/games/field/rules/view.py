"""What the big screen, phones and the referee are told."""

from typing import Literal

import msgspec

Team = Literal["red", "blu"]
Mode = Literal["domination", "sectorControl", "bombDefusal"]
Role = Literal["capturePoint", "bombSite", "pyroArtillery", "spare"]
Phase = Literal["stopped", "running", "paused", "over"]
Bomb = Literal["idle", "armed", "defused", "exploded"]
PausedBy = Literal["referee", "kiosk", "outage"]
Ending = Literal["time", "target", "exploded", "defused", "referee", "late-press"]
"""`late-press`: one that came after the end has undone what ended the game."""

TEAMS: tuple[Team, Team] = ("red", "blu")


class PointView(msgspec.Struct, frozen=True):
    node: str
    name: str
    x: float
    """From 0 at the map's left to 1 at its right."""
    y: float
    """From 0 at the top to 1 at the bottom."""
    role: Role = "capturePoint"
    online: bool = True
    owner: Team | None = None
    """Of a bomb site: the attackers once it is armed, and the defenders once it is defused."""
    holding: Team | None = None
    """Whose button is down."""
    red: int = 0
    """Progress, to 100. At most one team has any. At a bomb site it is that of the present hold."""
    blu: int = 0
    bomb: Bomb | None = None
    fuse_left_s: float | None = None
    shots: int = 0
    """Presses of artillery while the game ran."""
    former_owner: Team | None = None
    """In sector control, who gets a part-drained point back if it is left alone."""


class TeamView(msgspec.Struct, frozen=True):
    score: int = 0
    """Domination: seconds held. Sector control: points paid. Bombs: those set off, or defused."""
    held_s: float = 0.0
    """Added up over all points, so it runs `points` times as fast as the clock."""
    points: int = 0
    """How many it owns now."""


class FieldView(msgspec.Struct, frozen=True):
    """While the game is stopped, `points` are the adopted nodes that have a role."""

    phase: Phase = "stopped"
    mode: Mode = "sectorControl"
    points: list[PointView] = []
    red: TeamView = TeamView()
    blu: TeamView = TeamView()
    elapsed_s: float = 0.0
    time_limit_s: float = 0.0
    capture_s: float = 5.0
    target_s: float = 0.0
    fuse_s: float = 0.0
    attackers: Team = "red"
    paused_by: PausedBy | None = None
    ending: Ending | None = None
    winner: Team | None = None
    """None in a game that is over is a draw."""
    game: str = ""
    demo: bool = False
    at_s: float = 0.0
    """When this was so, on the big screen's clock."""
    revised: bool = False
    """A press that came after the end has changed the result."""
    awaited: list[str] = []
    """The points whose presses may yet change the result, which is provisional until then."""
    unreadable: bool = False
    """The stored nodes and games cannot be read yet, so nothing else here is known."""


class Span(msgspec.Struct, frozen=True, gc=False):
    team: Team
    from_s: float
    to_s: float


class Holdings(msgspec.Struct, frozen=True):
    """One row of the chart of who held what."""

    node: str
    name: str
    spans: list[Span]
