"""New ships. A bot's is frailer than a person's, and hits less hard."""

import numpy as np

from trekkin.games.asteria.rules import collisions, motion, sights, space, stations
from trekkin.games.asteria.rules.catalogue import FACTIONS, Model, Sound
from trekkin.games.asteria.rules.crews import Crew, Life
from trekkin.games.asteria.rules.settings import AsteriaSettings
from trekkin.games.asteria.rules.space import Array
from trekkin.games.asteria.rules.weapons import ARSENAL
from trekkin.games.asteria.rules.world import Part, World

_SKILLS = {"easy": 0.15, "normal": 0.45, "hard": 1.0}
_PROTECTED_S = 4.0
"""Twice that for a beginner, who has yet to find the controls."""


def build(
    world: World,
    crew: Crew,
    location: Array,
    way: Array,
    settings: AsteriaSettings,
    random: np.random.Generator,
) -> None:
    skill = _SKILLS[settings.difficulty] * random.uniform(0.7, 1)
    protected_s = 2 * _PROTECTED_S if crew.is_beginner else _PROTECTED_S
    shared = {
        "faction": crew.faction,
        "location": location,
        "assist": 1 if crew.is_bot else settings.aim_assist,
    }
    crew.ship = world.add_one(
        FACTIONS[crew.faction].ship,
        Part.FLIGHT | Part.DRIFT | Part.HULL | Part.SIGHTS | Part.GUN,
        sound=Sound.ENGINE,
        size=collisions.SHIP_RADIUS_M,
        seen_within=sights.SHIPS_SEEN_WITHIN_M,
        angles=space.facing(way[None]),
        velocity=space.unit(way) * motion.CRUISE_M_S,
        speed=motion.CRUISE_M_S,
        hull=1,
        shield=1,
        energy=1,
        distance=np.inf,
        skill=skill if crew.is_bot else 0,
        toughness=40 + 50 * skill if crew.is_bot else 120,
        potency=0.25 + 0.55 * skill if crew.is_bot else 1,
        protected_s=0 if crew.is_bot else world.now_s + protected_s,
        **shared,
    )
    crew.mount = world.add_one(Model.NONE, Part.MOUNTED, carrier=crew.ship, **shared)
    world.crews[crew.ship] = world.crews[crew.mount] = crew
    crew.ship_id, crew.life = world.id.item(crew.ship), Life(world.now_s)
    crew.weapon, crew.ammo = Model.MISSILE, ARSENAL[Model.MISSILE].ammo
    stations.man(world, crew)
