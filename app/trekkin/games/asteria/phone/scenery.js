// What is drawn for each entity, and the dust and sparks that only this page knows of.

import { COCKPIT } from "./data.js";
import { COLOURS } from "./marks.js";
import { ZERO, add, clamp, cross, length, minus, noseOf, rotated, scaled, scatter, turnOf, unit } from "./vectors.js";

/** @import { Camera } from "./camera.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Faction } from "./types.js" */
/** @import { Vector } from "./vectors.js" */
/** @import { Entity, World } from "./world.js" */
/** @typedef {{ place: Vector, size: number, sparks: Vector[], tilt: Vector, startS: number }} Blast */

/** @param {string} colour */
const rgb = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255);
const { white, mist, violet, amber, green, orange } = Object.fromEntries(Object.entries(COLOURS).map(([name, colour]) => [name, rgb(colour)]));
const DUST_BOX_M = 260;
const DUST_SPECKS = 90;
const TRAIL_STEP_S = 0.12;
const TRAIL_STEPS = 8;
const BLAST_S = 1.1;
const MOST_BLASTS = 12;
/**
 * At their true size, ships would be specks on a phone until too late.
 * @param {number} size @param {number} distanceM
 */
export const shownSize = (size, distanceM) => size * clamp(0.8 + distanceM / 220, 1, 3);

export class Scenery {
  #painter;
  #camera;
  /** @type {Blast[]} */
  #blasts = [];
  #dust = Array.from({ length: DUST_SPECKS }, () => scatter(DUST_BOX_M));
  #lastEye = ZERO;
  #timeS = 0;

  /** @param {Painter} painter @param {Camera} camera */
  constructor(painter, camera) {
    this.#painter = painter;
    this.#camera = camera;
  }

  /** @param {Vector} place @param {number} size */
  explode(place, size) {
    const sparks = Array.from({ length: clamp(Math.round(size), 6, 36) }, () => scatter(1.7 * size));
    this.#blasts = [...this.#blasts.slice(1 - MOST_BLASTS), { place, size, sparks, tilt: turnOf(scatter(1)), startS: this.#timeS }];
  }

  /** @param {World} world @param {Faction[]} factions @param {number} frameS */
  draw({ entities, timeS }, factions, frameS) {
    const camera = this.#camera;
    const colours = factions.map(({ colour }) => rgb(colour));
    this.#timeS = timeS;
    for (const entity of entities.values()) {
      const radius = entity.size + (entity.type === "asteroid" ? 0 : COCKPIT.beacon_zone_m); // For its ring or its trail.
      if (entity !== camera.aboard && camera.frames(entity.place, radius)) this.#entity(entity, colours[entity.faction] ?? white);
    }
    this.#blasts = this.#blasts.filter((blast) => this.#blast(blast));
    this.#specks(frameS);
    this.#painter.paint(camera, timeS, frameS);
  }

  /** @param {Entity} entity @param {Vector} colour */
  #entity(entity, colour) {
    const painter = this.#painter;
    const { model, type, place, size, heading } = entity;
    const distanceM = length(minus(place, this.#camera.eye));
    /** @param {Vector} tint */
    const solid = (tint, shown = size, width = 3.5) => painter.model(model, place, shown, heading, entity.isHit ? white : tint, width);
    if (type === "asteroid") {
      solid(entity.id % 3 ? scaled(violet, 0.75) : scaled(mist, 0.5), size, 2.8);
    } else if (type === "ship" || model === "missile") {
      const shown = shownSize(size, distanceM);
      solid(colour, shown);
      this.#trail(entity, add(place, noseOf(heading), -0.8 * shown), colour);
      if (entity.isProtected) this.#ring(place, 1.5 * shown, this.#camera.heading, scaled(green, 0.7), 3, 6);
    } else if (model === "bolt") {
      const side = scaled(unit(cross(entity.velocity, [0, 1, 0])), 3);
      const tail = add(place, entity.velocity, -0.08);
      for (const way of [-1, 1]) painter.line(add(tail, side, way), add(place, side, way), colour, 6);
    } else if (model === "lance") {
      for (const tint of [colour, white]) painter.line(place, add(place, noseOf(heading), size), tint, tint === white ? 7 : 26);
    } else if (type === "pickup") {
      const shown = shownSize(11, distanceM);
      painter.model(model, place, shown, turnOf([0, 2, 0], this.#timeS), green);
      this.#ring(place, 1.4 * shown, this.#camera.heading, scaled(green, 0.6), 3, 12);
    } else if (type === "wreck") {
      solid(orange);
      if (Math.random() < 0.5) painter.line(place, add(place, scatter(2 * size)), amber, 4);
    } else if (type === "base" || type === "beacon") {
      solid(colour, size, 5);
      this.#ring(place, type === "base" ? COCKPIT.resupply_zone_m : COCKPIT.beacon_zone_m, turnOf([0, 0.1, 0], this.#timeS), colour, 5, 48, 2);
      if (type === "beacon") painter.line(add(place, [0, -600, 0]), add(place, [0, 600, 0]), scaled(colour, 0.7), 9);
    } else solid(type === "moon" ? mist : colour);
  }

  /** @param {Entity} entity @param {Vector} engine @param {Vector} colour */
  #trail(entity, engine, colour) {
    entity.trail ??= [];
    const { trail } = entity;
    const sinceS = this.#timeS - (entity.trailS ?? -Infinity);
    if (sinceS > TRAIL_STEP_S * TRAIL_STEPS) trail.length = 0; // It has been out of view.
    if (sinceS >= TRAIL_STEP_S) {
      entity.trailS = this.#timeS;
      if (trail.unshift(engine) > TRAIL_STEPS) trail.pop();
    }
    this.#painter.line(engine, engine, amber, entity.isBoosting ? 16 : 9);
    for (const [step, point] of trail.entries()) this.#painter.line(trail[step - 1] ?? engine, point, scaled(colour, 0.7 * (1 - step / TRAIL_STEPS)), 5);
  }

  /**
   * It faces along its heading's nose, or lies flat if it is dashed.
   * @param {Vector} centre @param {number} radius @param {Vector} heading @param {Vector} colour @param {number} width @param {number} sides
   */
  #ring(centre, radius, heading, colour, width, sides, stride = 1) {
    /** @param {number} index */
    const corner = (index) => {
      const [x, y] = [Math.cos, Math.sin].map((wave) => radius * wave((2 * Math.PI * index) / sides));
      return add(centre, rotated(heading, stride > 1 ? [x, 0, y] : [x, y, 0]));
    };
    for (let index = 0; index < sides; index += stride) this.#painter.line(corner(index), corner(index + 1), colour, width);
  }

  /**
   * Returns whether there is more of it to come.
   * @param {Blast} blast
   */
  #blast({ place, size, sparks, tilt, startS }) {
    const age = (this.#timeS - startS) / BLAST_S;
    if (Math.abs(age) >= 1) return false;
    const [spread, glow] = [1 - (1 - age) ** 3, 1 - age];
    const scale = this.#camera.project(place)?.[2] ?? 0;
    this.#painter.line(place, place, scaled(orange, glow ** 3), Math.min(2.4 * size * scale, 160) * (0.5 + spread));
    this.#ring(place, 1.8 * size * spread, tilt, scaled(white, glow), 6, 18);
    for (const [index, spark] of sparks.entries()) this.#painter.line(add(place, spark, spread * spread), add(place, spark, spread), scaled(index % 2 ? amber : orange, 1.4 * glow), 6);
    return true;
  }

  /**
   * The specks are still, and wrap round to stay near the eye.
   * @param {number} frameS
   */
  #specks(frameS) {
    const { eye } = this.#camera;
    const moved = minus(eye, this.#lastEye);
    const smear = scaled(unit(moved), Math.min(length(moved) / frameS || 0, 250) * 0.07);
    this.#lastEye = eye;
    for (const speck of this.#dust) {
      const offset = minus(speck, eye).map((part) => part - DUST_BOX_M * Math.round(part / DUST_BOX_M));
      const glow = 0.9 - (1.8 * length(offset)) / DUST_BOX_M;
      if (glow > 0) this.#painter.line(add(eye, offset), add(add(eye, offset), smear), scaled(mist, glow), 2.2);
    }
  }
}
