import math

import numpy as np
import pytest
from rigs.asteria import Sky, heard

from trekkin.games.asteria.rules.catalogue import Model
from trekkin.games.asteria.rules.referee import Hit
from trekkin.games.asteria.rules.world import Part


class Range(Sky):
    """Ada flies towards -Z, high above the beacon. Her enemies sit still."""

    def __init__(self, weapon=Model.MISSILE, **settings):
        super().__init__(ships=0, asteroids=0, **settings)
        self.ada, self.bo, self.cy = map(self.join, ("Ada", "Bo", "Cy"))
        self.clear_pickups()
        self.ada.crew.weapon = weapon
        self.ship = self.place(self.ada, (0, 300, 300))
        self.put(self.cy, 0, 1400)

    def put(self, pilot, right_m, ahead_m):
        return self.place(pilot, (right_m, 300, 300 - ahead_m), still=True)

    def tap(self, trigger):
        self.wait(0.1)
        self.set(self.ada, **{trigger: 1})
        self.set(self.ada, **{trigger: 0})


def test_a_kill_is_scored_summed_up_and_followed_by_a_new_ship():
    sky = Range()
    sky.put(sky.bo, 0, 400)
    lost_id = sky.bo.crew.ship_id
    sky.set(sky.ada, weapon1fire=1)
    sky.wait(3.2)
    assert heard(sky.ada, "Scored") == [{"points": 100, "reason": "kill", "name": "Bo"}]
    assert [each.id for each in heard(sky.ada, "AchievementEarned")] == ["first-kill"]
    assert sky.scenario.status().scores[sky.ada.faction] == 10
    (summary,) = heard(sky.bo, "ShipDestroyed")
    assert (summary["killer"], summary["weapon"]) == ("Ada", "cannon")
    assert sky.world.model[sky.world.id == summary["wreck"]] == Model.WRECK
    assert sky.bo.crew.ship is None
    sky.wait(4)
    assert heard(sky.bo, "ShipAssignmentChanged")[-1]["id"] not in (lost_id, 0)
    sky.battle.hurt(sky.ship, Hit("crash", 1000))
    (summary,) = heard(sky.ada, "ShipDestroyed")
    assert (summary["kills"], summary["achievements"]) == (1, ["first-kill"])


@pytest.mark.parametrize(("assist", "hits"), [(0, 0), (1, 1)])
def test_aim_assist_turns_a_near_miss_into_a_hit(assist, hits):
    sky = Range(aim_assist=assist)
    sky.put(sky.bo, 35, 300)
    sky.tap("weapon1fire")
    sky.wait(1)
    assert sky.bo.crew.hurts == hits


def test_friends_and_the_newly_arrived_are_not_hurt():
    sky = Range()
    friend, newcomer = sky.put(sky.bo, 0, 200), sky.put(sky.cy, 0, 400)
    sky.world.faction[friend], sky.world.protected_s[newcomer] = sky.ada.faction, 4
    sky.set(sky.ada, weapon1fire=1)
    sky.wait(1.5)
    assert sky.ada.crew.life.shots > 5
    assert sky.bo.crew.hurts == sky.cy.crew.hurts == 0


def test_a_missile_turns_to_a_target_that_is_well_off_the_nose():
    sky = Range()
    sky.put(sky.bo, 300, 200)
    sky.tap("weapon2fire")
    sky.wait(2.5)
    assert (sky.bo.crew.hurts, sky.ada.crew.ammo) == (1, 3)


def test_the_lance_goes_through_every_ship_in_line_at_once():
    sky = Range(Model.LANCE)
    sky.put(sky.bo, 0, 300)
    sky.put(sky.cy, 0, 800)
    sky.tap("weapon2fire")
    sky.wait(0.05)
    assert sky.bo.crew.hurts == sky.cy.crew.hurts == 1


def test_a_mine_waits_and_then_hurts_all_who_are_near():
    sky = Range(Model.MINE)
    sky.put(sky.bo, 0, 1300)
    sky.tap("weapon2fire")
    sky.wait(2)
    assert len(sky.world.having(Part.SHOT)) == 1
    sky.put(sky.bo, 100, 0)
    sky.put(sky.cy, 130, 0)
    sky.wait(1.5)
    assert sky.bo.crew.hurts == sky.cy.crew.hurts == 1


def test_tapping_fires_no_faster_than_holding_and_ammunition_runs_out():
    sky = Range()
    sky.put(sky.bo, 0, -1100)
    for _ in range(120):
        sky.set(sky.ada, weapon1fire=1, weapon2fire=1)
        sky.set(sky.ada, weapon1fire=0, weapon2fire=0)
        sky.wait(0.05)
    assert (sky.ada.crew.life.shots, sky.ada.crew.ammo) == (6 * 5 + 4, 0)


def test_pickups_mend_hasten_and_rearm():
    sky = Range()
    sky.world.hull[sky.ship] = 0.2
    for model in (Model.REPAIR_PICKUP, Model.OVERDRIVE_PICKUP, Model.LANCE_PICKUP):
        sky.world.add_one(model, Part.PICKUP, location=(0, 300, 230))
    sky.wait(0.5)
    assert sky.world.hull[sky.ship] == 1
    assert heard(sky.ada, "ControlsUpdated")[-1]["controls"][-1].label == "Lance"
    assert "collector" in sky.ada.tally.achievements
    sky.set(sky.ada, weapon1fire=1)
    sky.wait(1)
    assert sky.ada.crew.life.shots == 10


def test_a_base_resupplies_its_own_and_its_turrets_shoot_others():
    sky = Range()
    near_home = sky.battle.homes[sky.ada.faction] + np.array((0, 150, 0))
    ships = [sky.place(pilot, near_home, still=True) for pilot in (sky.ada, sky.bo, sky.cy)]
    sky.world.parts[ships[:2]] |= Part.FLIGHT.value
    sky.world.hull[ships], sky.ada.crew.ammo, sky.bo.crew.ammo = 0.5, 0, 0
    for _ in range(50):
        sky.world.location[ships] = near_home + np.array(((0, 0, 0), (0, 60, 0), (0, -100, 0)))
        sky.wait(0.05)
    assert (sky.world.hull[sky.ship], sky.ada.crew.ammo, sky.ada.crew.hurts) == (1, 4, 0)
    assert sky.bo.crew.ammo == 0
    assert sky.cy.crew.hurts


def test_a_turret_can_be_destroyed_and_is_rebuilt():
    sky = Range()
    turrets = sky.world.having(Part.SENTRY)
    turret = turrets[sky.world.faction[turrets] != sky.ada.faction][0]
    sky.world.parts[turret], sky.world.location[turret] = Part.HULL, (0, 300, -150)
    sky.put(sky.bo, 0, -1100)
    sky.set(sky.ada, weapon1fire=1)
    sky.wait(4)
    assert [each["reason"] for each in heard(sky.ada, "Scored")] == ["turret"]
    assert "turret-destroyed" in sky.cues
    sky.battle.step(sky.clock.now_s + 60)
    assert len(sky.world.having(Part.SENTRY)) == 9


def test_the_side_with_most_ships_at_the_beacon_scores_each_second():
    sky = Range()
    sky.put(sky.bo, 0, -1100)
    sky.place(sky.ada, (-150, 100, 0), yaw=-math.pi / 2)
    sky.wait(3)
    status = sky.scenario.status()
    assert (status.beacon, status.scores[sky.ada.faction], sum(status.scores)) == (
        sky.ada.faction,
        3,
        3,
    )


def test_a_child_who_only_holds_the_trigger_usually_soon_has_a_kill():
    def has_a_kill(seed):
        sky = Sky(seed)
        sky.set(child := sky.join("Child"), weapon1fire=1)
        sky.wait(8)
        return child.tally.kills > 0

    assert sum(map(has_a_kill, range(100))) >= 70
