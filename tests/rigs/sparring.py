"""Simple rivals to measure the bots against, each playing as a newcomer might."""

from random import Random

from trekkin.games.cycles.rules import pilot
from trekkin.games.cycles.rules.grid import Grid, Heading
from trekkin.games.drones.rules import layout
from trekkin.games.drones.rules.physics import Sky, Stick
from trekkin.games.drones.rules.pilot import Pilot
from trekkin.games.drones.rules.settings import DronesSettings


def wall_dodger(grid, rider, random, late=0.05):
    """Rides straight until a wall is near, then turns to the longer run. Sometimes too late."""

    def run(heading):
        cells = 0
        while grid.free >> rider.cell + grid.strides[heading] * (cells + 1) & 1:
            cells += 1
        return cells

    if run(rider.heading) > random.randrange(3) or random.random() < late:
        return rider.heading
    return max((heading for heading in Heading if not heading.opposes(rider.heading)), key=run)


def ride(rival, difficulty, seed):
    """One round. Returns 1 if the bot wins, 0.5 for a draw, or 0; and how many steps it took."""
    random, grid, steps = Random(seed), Grid.for_a_race(2), 0
    bot = grid.riders[seed % 2]

    def steer(rider):
        skill = difficulty if rider is bot else rival
        if isinstance(skill, str):
            return pilot.steer(grid, rider, skill, random)
        return skill(grid, rider, random)

    while not grid.step([steer(rider) for rider in grid.riders]):
        steps += 1
    return (1 + bot.alive - grid.riders[1 - seed % 2].alive) / 2, steps


class Bomber:
    """Flies to the other base and holds the button. Sees the sky seven times a second."""

    def __init__(self, sky, side, random):
        self.sky, self.side, self._stick, self.held_steps = sky, side, Stick(), 30
        self.wakes_at, self.height = random.randrange(60, 300), random.uniform(200, 700)

    def stick(self):
        if self.sky.steps % 30 == 0 and self.sky.steps >= self.wakes_at:
            self._stick = self.decide(self.sky.drones[self.side], self.sky.drones[1 - self.side])
        return self._stick if self.sky.steps % 30 < self.held_steps else Stick()

    def decide(self, own, foe):
        # Where it would drift to, with no more thrust.
        gap_x = layout.base_at(1 - self.side, 0)[0] - own.x - 124 * own.speed_x
        gap_y = self.height - own.y - 124 * own.speed_y
        if abs(gap_x) < 70:
            return Stick(bomb=abs(own.speed_x) < 1)
        self.held_steps = abs(gap_x) / 10
        return Stick(_sign(gap_x), _sign(gap_y, 250))


class Rammer(Bomber):
    """Does nothing but chase."""

    def decide(self, own, foe):
        return Stick(_sign(foe.x - own.x, 30), _sign(foe.y - own.y - 40 * own.speed_y, 30))


def _sign(gap, slack=0):
    return (gap > slack) - (gap < -slack)


def fight(rival, difficulty, seed):
    """As `ride` is."""
    random, settings, side = Random(seed), DronesSettings(), seed % 2
    sky = Sky(settings, sway_s=random.uniform(0, 60))
    bot = Pilot(sky, side, difficulty, random)
    is_bot = isinstance(rival, str)
    other = Pilot(sky, 1 - side, rival, random) if is_bot else rival(sky, 1 - side, random)
    pilots = (other, bot) if side else (bot, other)
    while min(d.health for d in sky.drones) > 0 and sky.steps * layout.STEP_S < settings.round_s:
        sky.step([each.stick() for each in pilots])
    own, theirs = (max(sky.drones[each].health, 0) for each in (side, 1 - side))
    return (1 + _sign(own - theirs)) / 2, sky.steps
