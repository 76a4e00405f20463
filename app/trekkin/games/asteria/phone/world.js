// What the server has said of the world, carried forward to each frame.

import { UNTURNED, add, between, easing, inverse, minus, product, scaled, turnOf } from "./vectors.js";

/** @import { Link } from "/static/link.js" */
/** @import { Welcome } from "./types.js" */
/** @import { Vector } from "./vectors.js" */
/** @typedef {ReturnType<typeof readRecord> & { model: string, type: string, toldS: number }} Told */
/** @typedef {Told & { place: Vector, heading: Vector, slip?: Vector, twist?: Vector, trail?: Vector[], trailS?: number }} Entity */

const HEADER_BYTES = 12;
const RECORD_BYTES = 48;
const ACCELERATES_S = 0.3;
const CORRECTION_LAG_S = 0.12;
const CLOCK_LAG_S = 0.5;
const LONGEST_GUESS_S = 0.5;

/** @param {DataView} bytes @param {number} start */
function readRecord(bytes, start) {
  /** @param {number} offset */
  const byte = (offset) => bytes.getUint8(start + offset);
  /** @param {"getFloat32" | "getInt16" | "getInt8"} getter @param {number} offset @param {number} step @param {number} scale */
  const row = (getter, offset, step, scale, size = 3) =>
    Array.from({ length: size }, (_, index) => bytes[getter](start + offset + index * step, true) * scale);
  const flags = byte(7);
  return {
    id: bytes.getUint32(start, true),
    modelNumber: byte(4),
    faction: byte(5),
    soundNumber: byte(6),
    isProtected: flags & 1,
    isBoosting: flags & 2,
    isHit: flags & 4,
    isPerson: flags & 16,
    location: row("getFloat32", 8, 4, 1),
    attitude: row("getInt16", 20, 2, 1 / 32767, 4),
    velocity: row("getInt16", 28, 2, 1 / 16),
    size: bytes.getUint16(start + 34, true) / 8,
    spin: row("getInt8", 36, 1, 1 / 40),
    acceleration: row("getInt8", 39, 1, 2),
    spinUp: row("getInt8", 42, 1, 1 / 8),
    hull: byte(45) / 255,
    shield: byte(46) / 255,
    volume: byte(47) / 255,
  };
}

/** @param {Told} entity @param {number} timeS */
function predict(entity, timeS) {
  const ageS = timeS - entity.toldS;
  const pushedS = Math.min(Math.max(ageS, 0), ACCELERATES_S);
  const push = pushedS * (ageS - pushedS / 2);
  return [
    add(add(entity.location, entity.velocity, ageS), entity.acceleration, push),
    product(turnOf(add(scaled(entity.spin, ageS), entity.spinUp, push)), entity.attitude),
  ];
}

/** Each entity has its record's fields, and the `place` and `heading` at which to draw it. */
export class World {
  /** @type {Map<number, Entity>} */
  entities = new Map();
  /** @type {Map<number, string>} */
  names = new Map();
  timeS = 0;
  /**
   * Called with each entity that is seen for the first time.
   * @type {(entity: Entity, sound: string) => void}
   */
  onSighting = () => {};
  /** @type {Pick<Welcome, "models" | "sounds">} */
  #catalogue = { models: [], sounds: [] };
  #toldS = 0;
  #toldAtMs = 0;

  /** @param {Link} link */
  constructor(link) {
    link.on("Welcome", (/** @type {Welcome} */ catalogue) => {
      this.#catalogue = catalogue;
      this.entities.clear();
      this.names.clear();
    });
    link.on("binary", (/** @type {ArrayBuffer} */ frame) => this.#read(new DataView(frame)));
    link.on("EntityPerceptionUpdate", (/** @type {{ entities: { id: number, name: string }[] }} */ { entities }) => {
      for (const { id, name } of entities) this.names.set(id, name);
    });
    link.on("PerceptionLost", (/** @type {{ ids: number[] }} */ { ids }) => {
      for (const id of ids) for (const known of [this.entities, this.names]) known.delete(id);
    });
  }

  /**
   * Our clock drifts towards the server's, so that a late frame does not jerk the picture.
   * @param {number} frameS
   */
  advance(frameS) {
    const serverS = this.#toldS + Math.min((performance.now() - this.#toldAtMs) / 1000, LONGEST_GUESS_S);
    const behindS = serverS - this.timeS - frameS;
    this.timeS += frameS + behindS * (Math.abs(behindS) > LONGEST_GUESS_S ? 1 : easing(frameS, CLOCK_LAG_S));
    const fade = easing(frameS, CORRECTION_LAG_S);
    for (const entity of this.entities.values()) {
      [entity.place, entity.heading] = predict(entity, this.timeS);
      if (!entity.slip || !entity.twist) continue;
      [entity.slip, entity.twist] = [scaled(entity.slip, 1 - fade), between(entity.twist, UNTURNED, fade)];
      [entity.place, entity.heading] = [add(entity.place, entity.slip), product(entity.twist, entity.heading)];
    }
  }

  /** @param {DataView} bytes */
  #read(bytes) {
    [this.#toldS, this.#toldAtMs] = [bytes.getFloat64(4, true), performance.now()];
    for (let start = HEADER_BYTES; start < bytes.byteLength; start += RECORD_BYTES) {
      const record = readRecord(bytes, start);
      const known = this.entities.get(record.id);
      const { name: model, type } = this.#catalogue.models[record.modelNumber];
      const told = { ...record, model, type, toldS: this.#toldS };
      const [place, heading] = predict(told, this.timeS);
      // One that is known stays where it is drawn, and slides from there to the truth.
      if (known) Object.assign(known, told, { slip: minus(known.place, place), twist: product(known.heading, inverse(heading)) });
      else {
        const entity = { ...told, place, heading };
        this.entities.set(entity.id, entity);
        this.onSighting(entity, this.#catalogue.sounds[record.soundNumber]);
      }
    }
  }
}
