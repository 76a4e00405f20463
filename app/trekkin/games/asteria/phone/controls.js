// Fingers, keys and a gamepad, turned into the controls of whichever console the player is at.

import { Holds, followFingers } from "/static/holds.js";
import { clamp } from "./vectors.js";

const KEYS = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  up: ["ArrowUp", "KeyW"],
  down: ["ArrowDown", "KeyS"],
  fire: ["Space"],
  second: ["KeyE", "KeyX"],
  boost: ["ShiftLeft", "ShiftRight"],
  brake: ["KeyQ", "KeyZ"],
  power_engines: ["Digit1"],
  power_shields: ["Digit2"],
  power_weapons: ["Digit3"],
};
const PAD = { fire: [0, 7], second: [1, 6], boost: [2, 5], brake: [3, 4], up: [12], down: [13], left: [14], right: [15] };
export const POWERS = ["power_engines", "power_shields", "power_weapons"];
const POWER_BY_WAY = { left: POWERS[0], up: POWERS[1], right: POWERS[2] };
const POWER_STEP = 0.25;
const STICK_PX = 56;
const DEAD_ZONE = 0.12;
const KEY_RAMP_S = 0.35;
const AXIS_EVERY_MS = 50;

/** Gentle near the middle, for aiming. */
const curved = (lean) => Math.sign(lean) * clamp((Math.abs(lean) - DEAD_ZONE) / (1 - DEAD_ZONE), 0) ** 1.5;

export class Controls extends Holds {
  /** Right and up, from -1 to 1. */
  stick = [0, 0];
  /** By name, each as the server last had it. */
  offered = new Map();
  /** Until a player finds the fire button, a thumb on the stick fires at whatever is locked. */
  isLocked = false;
  hasSteered = false;
  hasFired = false;
  onChange = () => {};
  #link;
  #thumb = null;
  #keyedS = [0, 0];

  constructor(link, surface, ring) {
    super(KEYS);
    this.#link = link;
    link.on("ControlsUpdated", ({ controls }) => {
      this.offered = new Map(controls.map((control) => [control.name, { ...control, sentMs: 0 }]));
      this.onChange();
    });
    followFingers(surface, this, (landing) => {
      const action = landing.target.closest("[data-action]")?.dataset.action;
      if (action) this.hold(landing.pointerId, action);
      else if (!this.#thumb && this.isLive) return this.#steer(landing, ring);
    });
  }

  changed(pressed) {
    this.hasFired ||= this.held.has("fire");
    for (const action of pressed) this.#shiftPower(POWER_BY_WAY[action] ?? action);
    this.#sendButtons();
    this.onChange(pressed);
  }

  /** Once a frame. `aim` is the camera's yaw and pitch. */
  step(frameS, aim) {
    const pads = this.isLive ? [...(navigator.getGamepads?.() ?? [])].filter(Boolean) : [];
    this.hold("pad", ...Object.keys(PAD).filter((action) => pads.some((pad) => PAD[action].some((at) => pad.buttons[at]?.pressed))));
    this.stick = [["right", "left", 1], ["up", "down", -1]].map(([more, less, sign], axis) => {
      const keyed = this.held.has(more) - this.held.has(less);
      this.#keyedS[axis] = keyed ? this.#keyedS[axis] + frameS : 0;
      const leans = [this.#thumb?.[axis] ?? 0, ...pads.map((pad) => pad.axes[axis] ?? 0)];
      return clamp(leans.reduce((sum, lean) => sum + sign * curved(lean), keyed * (0.3 + this.#keyedS[axis] / KEY_RAMP_S)));
    });
    if (!this.hasSteered && this.stick.some(Boolean)) (this.hasSteered = true), this.onChange();
    const axes = { yaw: this.stick[0], pitch: this.stick[1], aim_yaw: aim[0] / Math.PI, aim_pitch: (2 * aim[1]) / Math.PI };
    for (const [name, value] of Object.entries(axes)) this.#send(name, clamp(value), AXIS_EVERY_MS);
    this.#sendButtons();
  }

  #sendButtons() {
    const [fire, second, boost, brake] = ["fire", "second", "boost", "brake"].map((action) => Number(this.held.has(action)));
    const isHelped = this.#thumb && this.isLocked && !this.hasFired;
    const values = { weapon1fire: isHelped ? 1 : fire, weapon2fire: second, boost, thrust: (1 + boost - brake) / 2, repair: fire, barrier: second };
    for (const [name, value] of Object.entries(values)) this.#send(name, value);
  }

  #shiftPower(chosen) {
    if (!this.offered.has(chosen) || !POWERS.includes(chosen)) return;
    for (const name of POWERS) this.#send(name, clamp(this.offered.get(name).value + (name === chosen ? 1 : -0.5) * POWER_STEP, 0));
  }

  #send(controlName, value, apartMs = 0) {
    const [control, newControlValue, now] = [this.offered.get(controlName), Math.round(value * 1000) / 1000, performance.now()];
    if (!control || control.value === newControlValue || now - control.sentMs < apartMs) return;
    if (this.#link.send("InputControl", { controlName, newControlValue })) Object.assign(control, { value: newControlValue, sentMs: now });
  }

  /** The stick comes to wherever the thumb lands. */
  #steer(landing, ring) {
    const { x, y, width } = ring.getBoundingClientRect();
    ring.style.translate = `${landing.clientX - x - width / 2}px ${landing.clientY - y - width / 2}px`;
    const move = ({ clientX, clientY }) => {
      this.#thumb = [clientX - landing.clientX, clientY - landing.clientY].map((px) => clamp(px / STICK_PX));
      ring.firstChild.style.translate = this.#thumb.map((lean) => `${lean * 55}%`).join(" ");
    };
    const end = () => {
      this.#thumb = null;
      ring.style.translate = ring.firstChild.style.translate = "";
    };
    move(landing);
    return { move, end };
  }

  letGo() {
    super.letGo();
    // No frame may come to say so, if the page has been hidden.
    for (const name of ["yaw", "pitch"]) this.#send(name, 0);
  }
}
