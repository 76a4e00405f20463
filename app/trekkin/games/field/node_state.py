"""What a node is told of its part in the game."""

import math

from msgspec.structs import replace

from trekkin.games.field.inventory import Node
from trekkin.games.field.messages import PointTerms, State
from trekkin.games.field.play import Play
from trekkin.games.field.rules import presenting

STANDBY_S = 60


def causes_of(node: Node, play: Play) -> object:
    """While this is unchanged so is the node's state, which is far slower to work out."""
    snapshot, record = play.snapshot, node.record
    p = snapshot.points.get(node.id)
    point = p and (p.owner, p.last_owner, p.holding, p.balance, p.bomb, p.blows_at and p.since)
    timeline = play.game and play.game.timeline
    return timeline, snapshot.phase, snapshot.winner, record.name, record.role, point


def state_of(node: Node, network: str, play: Play, now: int) -> State:
    name, snapshot = node.record.name, play.snapshot
    if not node.adopted:
        return State("waiting", network, node.record.suggested_name, code=node.code)
    point, is_on = play.point(node.id, now), snapshot.is_on
    standby_s = 0 if is_on else STANDBY_S
    if not (point and play.game):
        role = "spare" if is_on else node.record.role
        return State("adopted", network, name, role, snapshot.phase, standby_s=standby_s)
    part, fuse_s = play.game.timeline.parts[node.id], presenting.fuse_left_s(point)
    rules, terms = play.game.timeline.terms, None
    if is_on and part.mode != "pyroArtillery":
        terms = PointTerms(
            rules.mode, rules.capture_rate / 1000, rules.fuse / 1000, rules.attackers
        )
    if not is_on:
        point, fuse_s = replace(point, holding=None), None
    return State(
        "adopted",
        network,
        name,
        part.mode,
        snapshot.phase,
        presenting.leds(point, part),
        point.owner,
        point.holding,
        snapshot.winner,
        point.bomb,
        fuse_s if fuse_s is None else math.ceil(fuse_s),
        standby_s,
        point.balance,
        None if point.owner else point.last_owner,
        terms,
    )
