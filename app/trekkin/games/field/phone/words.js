// How the game is put into words, for players and the referee alike.

import { figure } from "/static/dom.js";

export const TEAMS = { red: "Red", blu: "Blue" };
export const MODES = { sectorControl: "Sector control", domination: "Domination", bombDefusal: "Bomb defusal" };
const ENDINGS = {
  time: "Time is up",
  target: "The target is reached",
  exploded: "The bomb went off",
  defused: "The bomb was defused",
  referee: "Ended by the referee",
};
const PAUSES = { referee: "By the referee", kiosk: "The kiosk is paused", outage: "The kiosk was restarted" };

export const rival = (team) => (team === "red" ? "blu" : "red");
export const verdict = (winner) => (winner ? `${TEAMS[winner]} wins` : "A draw");

export function clock(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const parts = hours ? [hours, minutes, rest] : [minutes, rest];
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

export const score = (mode, points) => (mode === "domination" ? clock(points) : figure(points));
export const countdown = (seconds) => clock(Math.max(0, Math.ceil(seconds)));

/** The armed bomb that will go off first. */
export const ticking = (view) =>
  view.phase === "over" ? undefined : view.points.filter((point) => point.bomb === "armed").sort((a, b) => a.fuse_left_s - b.fuse_left_s)[0];

/** A headline, a line under it, and a tint. */
export function news(view) {
  const bomb = ticking(view);
  if (view.phase === "stopped") return ["No game yet", "The referee will start one", "violet"];
  if (view.phase === "paused") return ["Paused", PAUSES[view.paused_by], "amber"];
  if (view.phase === "over") return [verdict(view.winner), ENDINGS[view.ending], view.winner ?? "violet"];
  if (bomb) return [`Bomb ${countdown(bomb.fuse_left_s)}`, `${TEAMS[rival(view.attackers)]}: defuse ${bomb.name}!`, "amber"];
  const aims = {
    sectorControl: "Own points to score",
    domination: `First to hold for ${clock(view.target_s)}`,
    bombDefusal: `${TEAMS[view.attackers]} arms, ${TEAMS[rival(view.attackers)]} defuses`,
  };
  return [MODES[view.mode], view.demo ? "Robots are playing" : aims[view.mode], "cyan"];
}

export function standing(point) {
  if (point.role === "pyroArtillery") return `Artillery, ${point.shots} fired`;
  if (point.bomb) return { idle: "Not armed", armed: "Armed", defused: "Defused", exploded: "Blown up" }[point.bomb];
  if (point.holding && point.holding !== point.owner) return `${TEAMS[point.holding]} is taking it`;
  return point.owner ? `${TEAMS[point.owner]} has it` : "Neutral";
}
