// How the game is put into words, for players and the referee alike.

import { figure } from "/static/dom.js";

/** @import { FieldView, Marked, Mode, Summary, Team } from "./types.js" */

export const TEAMS = { red: "Red", blu: "Blue" };
export const SIDES = /** @type {Team[]} */ (Object.keys(TEAMS));
export const MODES = { sectorControl: "Sector control", domination: "Domination", bombDefusal: "Bomb defusal" };
/** @type {Record<string, string>} */
const ENDINGS = {
  time: "Time is up",
  target: "The target is reached",
  exploded: "The bomb went off",
  defused: "The bomb was defused",
  referee: "Ended by the referee",
};
const PAUSES = { referee: "By the referee", kiosk: "The kiosk is paused", outage: "The kiosk was restarted" };

/** @param {Team} team @returns {Team} */
export const rival = (team) => (team === "red" ? "blu" : "red");
/** @param {Team | null} winner */
export const verdict = (winner) => (winner ? `${TEAMS[winner]} wins` : "A draw");
/** @param {number} number */
const sign = (number) => (number <= -1 ? "−" : "");

/** @param {number} seconds */
export function clock(seconds) {
  const length = Math.abs(seconds);
  const [hours, minutes, rest] = [length / 3600, (length / 60) % 60, length % 60].map(Math.floor);
  const parts = hours ? [hours, minutes, rest] : [minutes, rest];
  return sign(seconds) + parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

/** @param {Mode} mode @param {number} points */
export const score = (mode, points) => (mode === "domination" ? clock(points) : sign(points) + figure(Math.abs(points)));
/** @param {number | null} seconds */
export const countdown = (seconds) => clock(Math.max(0, Math.ceil(seconds ?? 0)));

/**
 * The armed bomb that will go off first.
 * @param {FieldView} view
 */
export const ticking = (view) =>
  view.phase === "over" ? undefined : view.points.filter((point) => point.bomb === "armed").sort((a, b) => Number(a.fuse_left_s) - Number(b.fuse_left_s))[0];

/**
 * Such as "Blue wins, 700 to 500".
 * @param {Summary} game
 */
export function result({ mode, red, blu, winner }) {
  const [first, second] = winner === "blu" ? [blu, red] : [red, blu];
  return `${verdict(winner)}, ${score(mode, first)} to ${score(mode, second)}`;
}

/**
 * What must be said beside a result, if anything.
 * @param {{ revised: boolean, awaited: string[] }} game
 * @param {{ node: string, name: string }[]} points
 */
export function caveat({ revised, awaited }, points) {
  const name = points.find(({ node }) => node === awaited[0])?.name ?? "a point";
  const offline = awaited.length === 1 ? `${name} is` : `${awaited.length} points are`;
  return [revised && "A late press changed the result", awaited.length && `Provisional: ${offline} offline`].filter(Boolean).join(". ");
}

/**
 * A headline, a line under it, and a tint.
 * @param {FieldView} view
 */
export function news(view) {
  const bomb = ticking(view);
  if (view.unreadable) return ["One moment", "The kiosk cannot read its games yet", "amber"];
  if (view.phase === "stopped") return ["No game yet", "The referee will start one", "violet"];
  if (view.phase === "paused") return ["Paused", PAUSES[view.paused_by ?? "referee"] + (bomb ? `. The fuse waits at ${countdown(bomb.fuse_left_s)}` : ""), "amber"];
  if (view.phase === "over") {
    const reason = [!view.revised && view.ending && ENDINGS[view.ending], caveat(view, view.points)];
    return [verdict(view.winner), reason.filter(Boolean).join(". "), view.winner ?? "violet"];
  }
  if (bomb) return [`Bomb ${countdown(bomb.fuse_left_s)}`, `${TEAMS[rival(view.attackers)]}: defuse ${bomb.name}!`, "amber"];
  const aims = {
    sectorControl: "Own points to score",
    domination: `First to hold for ${clock(view.target_s)}`,
    bombDefusal: `${TEAMS[view.attackers]} arms, ${TEAMS[rival(view.attackers)]} defuses`,
  };
  return [MODES[view.mode], view.demo ? "Robots are playing" : aims[view.mode], "cyan"];
}

/** @param {Marked} point */
export function condition(point) {
  if (point.role === "pyroArtillery") return `Artillery, ${point.shots} fired`;
  if (point.bomb) return { idle: "Not armed", armed: "Armed", defused: "Defused", exploded: "Blown up" }[point.bomb];
  if (point.holding && point.holding !== point.owner) return `${TEAMS[point.holding]} is taking it`;
  return point.owner ? `${TEAMS[point.owner]} has it` : "Neutral";
}
