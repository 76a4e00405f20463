"""Feats, each of which a pilot can earn once in a round."""

import msgspec


class Achievement(msgspec.Struct, frozen=True):
    id: str
    title: str
    text: str


ACHIEVEMENTS = {
    each.id: each
    for each in (
        Achievement("first-kill", "First Spark", "Destroy a ship."),
        Achievement("hat-trick", "Hat Trick", "Destroy three ships without losing yours."),
        Achievement("ace", "Ace", "Destroy seven ships without losing yours."),
        Achievement("revenge", "Payback", "Destroy the ship that destroyed yours."),
        Achievement("missile", "Fire and Forget", "Destroy a ship with a missile."),
        Achievement("lance", "Skewered", "Destroy a ship with the lance."),
        Achievement("mine", "Surprise!", "Destroy a ship with a mine."),
        Achievement("teamwork", "All Inputs", "Destroy a ship with a friend aboard."),
        Achievement("turret", "Giant Slayer", "Destroy a turret."),
        Achievement("collector", "Magpie", "Collect three pick-ups with one ship."),
        Achievement("keeper", "Lighthouse Keeper", "Hold the beacon for 20 seconds with one ship."),
        Achievement("close-call", "Close Call", "Reach your base with a quarter of your hull."),
        Achievement("victory", "Ring Champion", "Be on the winning side."),
    )
}
FOR_KILLS_IN_A_LIFE = {1: "first-kill", 3: "hat-trick", 7: "ace"}
