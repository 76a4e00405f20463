// What a point shows while the kiosk is out of reach: the rules, run on from the last map.
// It decides nothing. The kiosk works out the truth from the presses, once it has them.

const FULL = 100;
const LEDS = 8;
const RESTS_MS = 5000;
/** @type {Record<number, Team>} */
const OWNERS = { [FULL]: "red", [-FULL]: "blu" };
const LIGHTS = { red: "R", blu: "B" };

/** @import { FieldView, PointView, Team } from "./types.js" */
/** @typedef {PointView & { balance: number }} Guess `balance` is red's progress, or blue's below zero. */
/** @typedef {{ event: "buttonPress" | "buttonRelease", button: "red" | "blu", after_ms: number }} Move */

/** @param {Team | null} team */
const signOf = (team) => (team ? { red: 1, blu: -1 }[team] : 0);
/** @param {FieldView} view @param {number} for_ms */
const earned = (view, for_ms) => Math.floor((FULL * Math.max(0, for_ms)) / Math.round(1000 * view.capture_s));

/** @param {Guess} point @param {FieldView} view @param {number} for_ms @returns {Guess} */
function capture(point, view, for_ms) {
  const team = point.holding ?? point.owner ?? point.former_owner;
  const step = earned(view, point.holding ? for_ms : for_ms - RESTS_MS);
  const balance = point.balance + Math.max(-step, Math.min(step, FULL * signOf(team) - point.balance));
  const owner = OWNERS[balance] ?? null;
  const last = point.owner ?? point.former_owner;
  return { ...point, balance, owner, former_owner: !owner && balance * signOf(last) > 0 ? last : null };
}

/** @param {Guess} point @param {FieldView} view @param {number} for_ms @returns {Guess} */
function workOnBomb(point, view, for_ms) {
  const isAtWork = point.holding && point.bomb === (point.holding === view.attackers ? "idle" : "armed");
  const needs_ms = isAtWork ? (1000 * view.capture_s * (FULL - Math.abs(point.balance))) / FULL : Infinity;
  const fuse_ms = point.bomb === "armed" ? 1000 * Number(point.fuse_left_s) : Infinity;
  if (fuse_ms <= Math.min(for_ms, needs_ms)) return { ...point, bomb: "exploded", balance: 0, fuse_left_s: null };
  if (needs_ms <= for_ms) {
    /** @type {Partial<Guess>} */
    const done = point.bomb === "idle" ? { bomb: "armed", fuse_left_s: view.fuse_s } : { bomb: "defused", fuse_left_s: null };
    return workOnBomb({ ...point, ...done, owner: point.holding, balance: 0 }, view, for_ms - needs_ms);
  }
  const balance = isAtWork ? point.balance + signOf(point.holding) * earned(view, for_ms) : 0;
  return { ...point, balance, fuse_left_s: point.bomb === "armed" ? (fuse_ms - for_ms) / 1000 : null };
}

/**
 * With no button moving on the way.
 * @param {Guess} point
 * @param {FieldView} view
 * @param {number} for_ms
 * @returns {Guess}
 */
function runOn(point, view, for_ms) {
  if (point.bomb) return workOnBomb(point, view, for_ms);
  if (point.role !== "capturePoint") return point;
  if (view.mode === "sectorControl") return capture(point, view, for_ms);
  return point.holding ? { ...point, owner: point.holding, balance: FULL * signOf(point.holding) } : point;
}

/** @param {Guess} guess */
function lights({ role, bomb, owner, holding, balance }) {
  const [held, rest] = [holding ? LIGHTS[holding] : "", bomb && owner ? LIGHTS[owner] : "."];
  if (role === "pyroArtillery") return (held || ".").repeat(LEDS);
  if (!balance) return (holding === owner ? "" : held).padEnd(LEDS, rest);
  const light = balance > 0 ? "R" : "B";
  const bar = light.repeat(1 + Math.floor(((LEDS - 1) * Math.abs(balance)) / FULL)).padEnd(LEDS, rest);
  return held && held !== light ? bar.slice(0, -1) + held : bar;
}

/**
 * @param {FieldView} view The last map of a running game.
 * @param {PointView} own This point, in that map.
 * @param {Move[]} moves Those that the map may not know of, in order.
 * @param {number} age_ms How old the map is.
 * @returns {Guess & { leds: string }} The point as the map would have it now, with its `leds`.
 */
export function guessPoint(view, own, moves, age_ms) {
  const until_ms = Math.min(age_ms, 1000 * (view.time_limit_s - view.elapsed_s));
  let [point, since_ms] = [{ ...own, balance: own.red - own.blu }, 0];
  for (const { event, button, after_ms } of moves) {
    const holding = event === "buttonPress" ? button : null;
    if (after_ms > until_ms || holding === point.holding) continue;
    const at_ms = Math.max(since_ms, after_ms);
    point = { ...runOn(point, view, at_ms - since_ms), holding };
    if (point.bomb) point.balance = 0;
    since_ms = at_ms;
  }
  point = runOn(point, view, until_ms - since_ms);
  return { ...point, leds: lights(point) };
}
