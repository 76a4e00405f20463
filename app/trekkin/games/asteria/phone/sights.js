// What is drawn on the glass: the sights, a mark on each ship, arrows, and the radar.

import { COLOURS, PATHS } from "./marks.js";
import { shownSize } from "./scenery.js";
import { add, clamp, headingOf, inverse, length, minus, rotated } from "./vectors.js";

const { white, mist, green, red, ink } = COLOURS;
const SHAPES = Object.fromEntries(Object.entries(PATHS).map(([name, path]) => [name, new Path2D(path)]));
const BOLT_M_S = 520;
const BOLT_RANGE_M = 570;
const RADAR_M = 900;
const MARKED_WITHIN_M = 800;
const LOW_HULL = 0.4;
const HIT_MS = 180;
const HURT_MS = 900;
const TURN = 2 * Math.PI;

/** Where a bolt fired now would meet it. */
function leadOf(target, from) {
  let place = target.place;
  for (let round = 0; round < 3; round++) place = add(target.place, target.velocity, length(minus(place, from)) / BOLT_M_S);
  return place;
}

export class Sights {
  #pen;
  #camera;
  /** The box in which to draw the radar. */
  dish = null;

  constructor(canvas, camera) {
    [this.#pen, this.#camera] = [canvas.getContext("2d"), camera];
  }

  draw(state, { entities, names }) {
    const { ship, status, death, factions } = state;
    const own = entities.get(ship?.id);
    this.#clear();
    if (death) return this.#name(entities.get(death.killer_id), death.killer, red);
    if (!own || !status || state.round?.phase === "game-over") return;
    const all = [...entities.values()];
    const fighters = all.filter((each) => each !== own && ["ship", "turret"].includes(each.type));
    const rangeOf = (entity) => length(minus(entity.place, own.place));
    const beacon = all.find(({ type }) => type === "beacon");
    const home = all.find(({ type, faction }) => type === "base" && faction === own.faction);
    const target = entities.get(status.target);
    if (ship.console === "helm") this.#canopy(factions[own.faction].colour);
    for (const fighter of fighters) {
      if (rangeOf(fighter) > MARKED_WITHIN_M && fighter !== target) continue;
      const isNamed = fighter === target || fighter.isPerson;
      this.#tag(fighter, factions[fighter.faction], fighter.faction !== own.faction, isNamed && names.get(fighter.id), fighter === target);
    }
    if (beacon && status.zone !== "beacon") this.#point(beacon, "beacon", factions[beacon.faction]?.colour ?? white, true);
    if (home && status.hull < LOW_HULL) this.#point(home, "base", green, true);
    const enemies = fighters.filter(({ type, faction }) => type === "ship" && faction !== own.faction);
    const quarry = target ?? enemies.sort((a, b) => rangeOf(a) - rangeOf(b))[0];
    if (quarry) this.#point(quarry, "guns", red);
    if (ship.console !== "engineering") this.#aim(target && rangeOf(target) < BOLT_RANGE_M && target, own, state);
    this.#wound(entities.get(status.hurt_by), 1 - (performance.now() - state.hurtAtMs) / HURT_MS);
    this.#radar([...all.filter(({ type }) => ["base", "beacon", "pickup"].includes(type)), ...fighters], own, factions);
  }

  #clear() {
    const [pen, { width, height }] = [this.#pen, this.#camera];
    const scale = Math.min(devicePixelRatio, 2);
    const size = [width, height].map((side) => Math.round(side * scale));
    if (pen.canvas.width !== size[0] || pen.canvas.height !== size[1]) {
      [pen.canvas.width, pen.canvas.height] = size;
      Object.assign(pen, { font: "700 13px Text, sans-serif", textAlign: "center", lineCap: "round", lineJoin: "round" });
      pen.scale(scale, scale);
    }
    pen.clearRect(0, 0, width, height);
  }

  #stroke(colour, width, trace, alpha = 1) {
    const pen = this.#pen;
    Object.assign(pen, { strokeStyle: colour, lineWidth: width, globalAlpha: alpha });
    pen.beginPath();
    trace(pen);
    pen.stroke();
    pen.globalAlpha = 1;
  }

  #path(colour, width, paths, alpha) {
    this.#stroke(colour, width, (pen) => paths.forEach((path) => path.forEach((point, index) => pen[index ? "lineTo" : "moveTo"](...point))), alpha);
  }

  #shape(name, x, y, size, colour, isFilled) {
    const pen = this.#pen;
    pen.save();
    pen.transform(size / 24, 0, 0, size / 24, x - size / 2, y - size / 2);
    Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: 40 / size });
    pen[isFilled ? "fill" : "stroke"](SHAPES[name]);
    pen.restore();
  }

  #write(text, x, y, colour) {
    Object.assign(this.#pen, { fillStyle: colour, strokeStyle: ink, lineWidth: 3 });
    this.#pen.strokeText(text, x, y);
    this.#pen.fillText(text, x, y);
  }

  #name(entity, name, colour) {
    const spot = entity && this.#camera.project(entity.place);
    if (spot) this.#write(name, spot[0], spot[1] - 24, colour);
  }

  #canopy(colour) {
    const { width, height } = this.#camera;
    const half = [[0.5, 0.62], [0.34, 0.8], [0.15, 0.84], [0.1, 0.9], [0, 0.9]];
    const sides = [-1, 1].map((way) => half.map(([x, y]) => [width * (0.5 + way * x), height * y]));
    const struts = sides.map((side) => [side[1], [side[2][0] + (side[1][0] - width / 2) * 0.3, height]]);
    this.#path(colour, 7, sides, 0.14);
    this.#path(colour, 1.5, [...sides, ...struts], 0.6);
  }

  /** An enemy has a solid emblem and red corners. A friend has only a hollow emblem. */
  #tag(entity, faction, isEnemy, name, isTarget) {
    const spot = this.#camera.project(entity.place);
    if (!spot) return;
    const [x, y, scale] = spot;
    const reach = clamp(1.25 * scale * shownSize(entity, this.#camera.focalPx / scale), isTarget ? 18 : 11, 90);
    this.#shape(faction.emblem, x, y - reach - 9, 11, faction.colour, isEnemy);
    if (name) this.#write(name, x, y - reach - 19, isEnemy ? white : faction.colour);
    if (!isEnemy) return;
    const corners = [[1, 1], [1, -1], [-1, 1], [-1, -1]].map(([across, down]) =>
      [[0.55, 1], [1, 1], [1, 0.55]].map(([a, b]) => [x + across * a * reach, y + down * b * reach]),
    );
    this.#path(red, isTarget ? 3 : 1.5, corners);
    if (!isTarget) return;
    const bar = (share, below) => [[[x - reach, y + reach + below], [x + reach * (2 * share - 1), y + reach + below]]];
    this.#path(mist, 4, bar(1, 8), 0.3);
    this.#path(green, 4, bar(entity.hull, 8));
    if (entity.shield) this.#path(white, 2, bar(entity.shield, 14));
  }

  #aim(target, own, { status, hitAtMs }) {
    const [x, y] = this.#camera.middle;
    const colour = status.locked ? green : white;
    const spokes = (from, to, start) => [0, 1, 2, 3].map((quarter) => [from, to].map((reach) => this.#around(start + (quarter * TURN) / 4, reach)));
    this.#stroke(colour, status.locked ? 4 : 1.5, (pen) => pen.arc(x, y, status.locked ? 24 : 30, 0, TURN), status.locked ? 1 : 0.55);
    this.#path(colour, 2, spokes(status.locked ? 24 : 7, status.locked ? 36 : 14, 0));
    if (performance.now() - hitAtMs < HIT_MS) this.#path(white, 4, spokes(10, 21, TURN / 8));
    const [here, lead] = target ? [target.place, leadOf(target, own.place)].map((place) => this.#camera.project(place)) : [];
    if (!here || !lead) return;
    this.#path(colour, 1.5, [[here.slice(0, 2), lead.slice(0, 2)]], 0.6);
    this.#shape("circle", lead[0], lead[1], 14, colour, status.locked);
  }

  #around(angle, across, down = across) {
    const [x, y] = this.#camera.middle;
    return [x + across * Math.cos(angle), y + down * Math.sin(angle)];
  }

  /** For what is behind, the way to turn is sideways, since a ship cannot loop. */
  #bearing(entity) {
    const [x, y, z] = this.#camera.see(entity.place);
    return Math.atan2(-y, z > 0 ? Math.sign(x || 1) * Math.hypot(x, z) : x);
  }

  #point(entity, shape, colour, isMarkedInView) {
    const { middle, width, height } = this.#camera;
    const [across, down] = [Math.min(0.36 * width, 0.5 * height), Math.min(0.27 * height, 0.4 * width)];
    const spot = this.#camera.project(entity.place);
    if (spot && Math.hypot((spot[0] - middle[0]) / across, (spot[1] - middle[1]) / down) < 1.25) {
      return isMarkedInView && this.#shape(shape, spot[0], spot[1] - entity.size * spot[2] - 16, 20, colour);
    }
    const angle = this.#bearing(entity);
    const out = (turn, by) => this.#around(angle + turn, across + by, down + by);
    const inset = isMarkedInView ? -34 : 0;
    this.#shape(shape, ...out(0, inset), 20, colour);
    this.#path(colour, isMarkedInView ? 2.5 : 5, [[out(-0.09, inset + 16), out(0, inset + 27), out(0.09, inset + 16)]]);
  }

  #wound(attacker, strength) {
    if (!attacker || !(strength > 0)) return;
    const angle = this.#bearing(attacker);
    this.#stroke(red, 9, (pen) => pen.arc(...this.#camera.middle, 62, angle - 0.5, angle + 0.5), strength);
  }

  /** Seen from above, with ahead at the top. What is near gets more of the room. */
  #radar(entities, own, factions) {
    const radius = this.dish.width / 2;
    const [x, y] = [this.dish.x + radius, this.dish.y + radius];
    this.#pen.clearRect(x - radius, y - radius, 2 * radius, 2 * radius);
    const level = inverse(headingOf(this.#camera.angles[0], 0));
    for (const entity of entities) {
      const [across, up, down] = rotated(level, minus(entity.place, own.place));
      const rangeM = Math.hypot(across, down) || 1;
      if (rangeM > RADAR_M && !["base", "beacon"].includes(entity.type)) continue;
      const scale = ((radius - 7) * Math.min(rangeM / RADAR_M, 1) ** 0.7) / rangeM;
      const spot = [x + across * scale, y + down * scale];
      const { colour = white, emblem } = factions[entity.faction] ?? {};
      if (entity.type === "pickup") this.#shape("repair", ...spot, 6, green, true);
      else if (entity.type in SHAPES) this.#shape(entity.type, ...spot, 12, colour);
      else this.#shape(emblem, ...spot, entity.type === "ship" ? clamp(8 + up / 80, 6, 11) : 5, colour, entity.faction !== own.faction);
    }
    this.#shape("helm", x, y, 10, white, true);
  }
}
