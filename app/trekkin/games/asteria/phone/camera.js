// Where each console looks from. The helm's view turns before the server has heard of the turn.

import { COCKPIT } from "./data.js";
import { UNTURNED, add, anglesOf, clamp, easing, headingOf, inverse, minus, noseOf, rotated, scatter, wrapped } from "./vectors.js";

/** @import { State } from "./state.js" */
/** @import { Vector } from "./vectors.js" */
/** @import { Entity } from "./world.js" */

const TURN_RAD_S = [-1.5, 1.1];
const STEEPEST_RAD = 1.1;
/** The server closes 45 % of the gap to the stick in each tick. */
const STICK_LAG_S = 0.084;
/** How long the server takes to hear of a move: half a tick, and the Wi-Fi there and back. */
const HEARD_IN_S = 0.05;
const TRUTH_LAG_S = 0.15;
const TURRET_RAD_S = [-COCKPIT.turret_rad_s[0], COCKPIT.turret_rad_s[1]];
const BANK_S = 0.17;
const SEAT_M = [0, 4, 0];
const TURRET_M = [0, 17, 24];
const CHASE_M = [0, 2, 40];
const WRECK_M = [0, 0, 60];
const isCalm = matchMedia("(prefers-reduced-motion)").matches;

export class Camera {
  eye = [0, 120, 900];
  heading = UNTURNED;
  /** Yaw and pitch, which at the guns are the aim. */
  angles = [0, 0];
  /** In CSS pixels, as are `height`, `focalPx` and `middle`. */
  width = 1;
  height = 1;
  focalPx = 1;
  middle = [0, 0];
  /**
   * The entity that it is inside of.
   * @type {Entity | null | undefined}
   */
  aboard = null;
  #rates = [0, 0];
  /** @type {Entity | null} */
  #followed = null;
  #jolt = 0;
  #widening = 0;
  #lift = 0;

  /** @param {number} strength */
  jolt(strength) {
    if (!isCalm) this.#jolt = Math.max(this.#jolt, strength);
  }

  /** @param {State} state @param {Map<number, Entity>} entities @param {number[]} stick @param {number} frameS */
  follow({ ship, death }, entities, stick, frameS) {
    const subject = entities.get(death ? death.wreck : (ship?.id ?? 0));
    const view = death ? "wreck" : ship?.console;
    this.aboard = view === "helm" ? subject : null;
    this.#focus(view, subject, frameS);
    if (!subject) return;
    const truth = anglesOf(noseOf(subject.heading));
    if (subject !== this.#followed && !death) this.angles = truth;
    this.#followed = subject;
    if (view === "helm") {
      this.#turn(stick, TURN_RAD_S, frameS);
      this.#approach(truth.map((angle, axis) => angle + this.#rates[axis] * HEARD_IN_S), easing(frameS, TRUTH_LAG_S));
      this.#stand(subject, SEAT_M, isCalm ? 0 : this.#rates[0] * BANK_S);
    } else if (view === "guns") {
      this.#turn(stick, TURRET_RAD_S, frameS);
      this.#stand(subject, TURRET_M);
    } else if (view === "engineering") {
      this.#approach([truth[0] + 0.5, truth[1] - 0.35], easing(frameS, 0.5));
      this.#stand(subject, CHASE_M);
    } else {
      const killer = entities.get(death?.killer_id ?? 0);
      const yaw = killer ? anglesOf(minus(killer.place, subject.place))[0] : this.angles[0];
      this.#approach([yaw + 0.3, -0.25], easing(frameS, 1));
      this.#stand(subject, WRECK_M);
    }
  }

  /**
   * In the camera's own axes.
   * @param {Vector} place
   */
  see(place) {
    return rotated(inverse(this.heading), minus(place, this.eye));
  }

  /**
   * Whether any of a ball might be on the screen.
   * @param {Vector} place @param {number} radius
   */
  frames(place, radius) {
    const seen = this.see(place);
    const reach = (radius - seen[2]) / this.focalPx;
    return Math.abs(seen[0]) - radius < 0.75 * this.width * reach && Math.abs(seen[1]) - radius < 0.7 * this.height * reach;
  }

  /**
   * Where on the screen, and how many pixels a metre is there. Null if it is behind.
   * @param {Vector} place
   */
  project(place) {
    const [x, y, z] = this.see(place);
    const scale = this.focalPx / -z;
    return z < -1 ? [this.middle[0] + x * scale, this.middle[1] - y * scale, scale] : null;
  }

  /**
   * The middle moves to the part of the screen that thumbs and cards leave clear.
   * @param {string | undefined} view @param {Entity | undefined} subject @param {number} frameS
   */
  #focus(view, subject, frameS) {
    const isUpright = this.height > this.width;
    this.#widening += ((subject?.isBoosting && !isCalm ? 0.18 : 0) - this.#widening) * easing(frameS, 0.25);
    this.#lift += (Number(view === "wreck") - this.#lift) * easing(frameS, 0.3);
    this.focalPx = 0.68 * Math.sqrt(this.width * this.height) * (1 - this.#widening);
    this.middle = isUpright ? [this.width / 2, this.height * (0.45 - 0.15 * this.#lift)] : [this.width * (0.5 - 0.24 * this.#lift), this.height * 0.46];
    this.#jolt *= 1 - easing(frameS, 0.12);
  }

  /** @param {number[]} stick @param {number[]} fastest @param {number} frameS */
  #turn(stick, fastest, frameS) {
    this.#rates = this.#rates.map((rate, axis) => rate + (stick[axis] * fastest[axis] - rate) * easing(frameS, STICK_LAG_S));
    const [yaw, pitch] = this.angles.map((angle, axis) => angle + this.#rates[axis] * frameS);
    this.angles = [wrapped(yaw), clamp(pitch, -STEEPEST_RAD, STEEPEST_RAD)];
  }

  /** @param {number[]} angles @param {number} share */
  #approach(angles, share) {
    this.angles = this.angles.map((angle, axis) => angle + wrapped(angles[axis] - angle) * share);
  }

  /** @param {Entity} subject @param {Vector} offset */
  #stand(subject, offset, roll = 0) {
    const [yaw, pitch] = add([...this.angles, 0], scatter(this.#jolt));
    this.heading = headingOf(yaw, pitch, roll);
    this.eye = add(subject.place, rotated(this.heading, offset));
  }
}
