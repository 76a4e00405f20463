// Choosing a game's terms, and running it.

import { el } from "/static/dom.js";
import { ask, order } from "/static/operator/api.js";
import { button, card, choice } from "/static/operator/parts.js";
import { stored } from "/static/storage.js";
import { teamMark, headline, map, scores } from "../board.js";
import { caveat, clock, MODES, result, rival, score, condition, SIDES, TEAMS } from "../words.js";

/** @import { View } from "/static/operator/types.js" */
/** @import { Briefing, Duration, FieldView, Mode, PointView, Team } from "../types.js" */

const SECONDS = [1, 2, 3, 5, 7, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600];
const MINUTES = [1, 2, 3, 5, 10, 15, 20, 25, 30, 45, 60, 90, 120, 180, 240, 360, 480, 720, 1440].map((each) => each * 60);
/** @type {[Duration, string, number[]]} */
const TIME_LIMIT = ["time_limit_s", "Time limit", MINUTES];
/** @type {Record<Mode, [string, [Duration, string, number[]][]]>} For each mode: what it is, and each term's key, label and steps. */
const TERMS = {
  sectorControl: [
    "Hold a button to take a point. Each point pays its owner 100 at a time.",
    [TIME_LIMIT, ["capture_s", "Hold to take", SECONDS], ["pay_every_s", "Pays every", SECONDS]],
  ],
  domination: [
    "A press takes a point, and runs that team's clock. The first to the target wins.",
    [TIME_LIMIT, ["target_s", "Target", MINUTES]],
  ],
  bombDefusal: [
    "Attackers hold a button to arm a site. Defenders hold theirs to defuse it.",
    [TIME_LIMIT, ["capture_s", "Hold to arm", SECONDS], ["fuse_s", "Fuse", [...SECONDS.slice(5), 900, 1800, 3600]]],
  ],
};

/** @type {{ mode: Mode, attackers: Team } & Partial<Record<Duration, number>>} */
const wanted = { mode: "sectorControl", attackers: "red" };
try {
  const last = JSON.parse(stored.trekkinFieldTerms ?? "");
  if (last.mode in TERMS) Object.assign(wanted, last);
} catch {
  // None have been chosen on this device.
}
/** @type {string | undefined} */
let chosen;

/** @param {FieldView} view */
const isOn = (view) => ["running", "paused"].includes(view.phase);

/** @param {Briefing} briefing @param {() => void} started */
export function nextOrder({ view, defaults }, started) {
  if (view.phase === "running") return button("Pause", "amber.main", () => order("field/pause"));
  if (view.phase === "paused") return button("Resume", "green.main", () => order("field/resume"));
  async function start() {
    const terms = { ...defaults, ...wanted };
    if (!(await ask(`Start ${MODES[terms.mode].toLowerCase()}, for ${clock(terms.time_limit_s)}?`, "Start now"))) return;
    if (await order("field/start", terms)) started();
  }
  return button("Start", "green.main", start);
}

/** @param {string} label @param {string} value @param {(() => void) | null} less @param {(() => void) | null} more */
function stepper(label, value, less, more) {
  /** @param {string} sign @param {string} word @param {(() => void) | null} onclick */
  const step = (sign, word, onclick) => button(sign, "slate", onclick, { "aria-label": `${label}: ${word}`, disabled: !onclick, "data-repeats": "" });
  return el("div.stepper", {}, el("span.quiet.grow", {}, label), step("−", "less", less), el("b.figure", {}, value), step("+", "more", more));
}

/** @param {Briefing} briefing @param {View} view */
function terms({ defaults }, view) {
  /** @type {(key: keyof typeof wanted) => (value: string | number) => void} */
  const want = (key) => (value) => {
    Reflect.set(wanted, key, value);
    if (value === Reflect.get(defaults, key)) Reflect.deleteProperty(wanted, key); // So that it follows the settings again.
    stored.trekkinFieldTerms = JSON.stringify(wanted);
    view.draw();
  };
  const [about, limits] = TERMS[wanted.mode];
  const steppers = limits.map(([key, label, steps]) => {
    const value = wanted[key] ?? defaults[key];
    const nearby = [steps.findLast((step) => step < value), steps.find((step) => step > value)];
    const [less, more] = nearby.map((step) => (step ? () => want(key)(step) : null));
    return stepper(label, value < 60 ? `${value} s` : clock(value), less, more);
  });
  return card(
    "Next game",
    "green",
    choice("Mode", Object.entries(MODES), wanted.mode, want("mode")),
    el("p.quiet", {}, about),
    steppers,
    wanted.mode === "bombDefusal" && choice("Attackers", Object.entries(TEAMS), wanted.attackers, want("attackers")),
  );
}

/** @param {PointView} point @param {FieldView} fieldView */
function override(point, { attackers }) {
  /** @param {string} label @param {Team | null} team */
  const give = (label, team) =>
    button(label, team ?? "slate", () => order("field/override", { node: point.node, team }, `${point.name}: ${label}`));
  const buttons = point.bomb
    ? [give("Arm", attackers), give("Reset", null), give("Defuse", rival(attackers))]
    : [give("Red", "red"), give("Neutral", null), give("Blue", "blu")];
  return [el("p.label", {}, el("b", {}, point.name), el("span.quiet", {}, ` · ${condition(point)}`)), el("div", { id: "override" }, el("div.row", { id: `override-${point.node}` }, buttons))];
}

async function end() {
  const options = [["", "Whoever leads"], ...Object.entries(TEAMS)].map(([value, text]) => el("option", { value }, text));
  const answer = await ask("End the game now?", "End game", el("label.field", {}, "Winner", el("select", { name: "winner" }, options)));
  if (answer) order("field/end-round", answer.winner ? answer : {}, "Game ended");
}

/** @param {FieldView} view */
function rulings(view) {
  const [points, unit] = view.mode === "domination" ? [30, "30 s"] : [100, "100"];
  const adjusters = SIDES.map((team) => {
    const name = TEAMS[team];
    /** @param {string} label @param {number} sign @param {string} word */
    const give = (label, sign, word) =>
      button(`${label}${unit}`, "slate", () => order("field/adjust", { team, points: sign * points }, `${name}: ${label}${unit}`), { "aria-label": `${name}'s score: ${word}` });
    const total = el("b.figure.grow", { title: name }, teamMark(team), score(view.mode, view[team].score));
    return el("div.ruling", { id: `ruling-${team}` }, total, give("−", -1, "less"), give("+", 1, "more"));
  });
  return card("Rulings", "amber", view.mode !== "bombDefusal" && adjusters, button("End game", "red", end));
}

/**
 * Only the nodes that would play the chosen mode.
 * @param {Briefing} briefing
 */
function lineUp({ view: field, point_roles }) {
  const roles = point_roles[wanted.mode];
  const playing = field.points.filter(({ role }) => roles.includes(role) || role === "pyroArtillery");
  /** @param {PointView[]} points @param {string} word @param {string} [plural] */
  const counted = (points, word, plural = `${word}s`) => points.length && `${points.length} ${points.length === 1 ? word : plural}`;
  const line = [
    counted(playing.filter(({ role }) => roles.includes(role)), wanted.mode === "bombDefusal" ? "bomb site" : "point"),
    counted(playing.filter(({ role }) => role === "pyroArtillery"), "gun"),
    counted(playing.filter(({ online }) => !online), "is offline", "are offline"),
    counted(field.points.filter((point) => !playing.includes(point)), "sits this mode out", "sit this mode out"),
  ];
  const words = line.filter(Boolean).join(" · ") || "Adopt some nodes first, under Nodes.";
  /** @type {PointView["role"]} */
  const role = wanted.mode === "bombDefusal" ? "bombSite" : "capturePoint";
  const points = playing.map((point) => (roles.includes(point.role) ? { ...point, role } : point));
  return card("Field", "violet", el("p.quiet", { id: "line-up" }, words), map(points, undefined, () => {}));
}

/**
 * It can still change, though the board is clear.
 * @param {Briefing} briefing
 */
function lastGame({ last_game: last, nodes }) {
  const note = last && caveat(last, nodes);
  return note && card("Last game", "amber", el("b", {}, result(last)), el("p", {}, note));
}

/** @param {Briefing} briefing @param {View} view */
export function game(briefing, view) {
  const field = briefing.view;
  if (field.phase === "stopped") return [lastGame(briefing), terms(briefing, view), lineUp(briefing)];
  /** @param {unknown} _ @param {{ node: string }} [nearest] */
  function choose(_, nearest) {
    chosen = nearest?.node;
    view.draw();
    document.getElementById("override")?.scrollIntoView({ block: "nearest" });
  }
  const point = field.points.find(({ node, role }) => node === chosen && role !== "pyroArtillery");
  const below = isOn(field)
    ? point ? override(point, field) : el("p.quiet", {}, "Tap a point to overrule it.")
    : button("Clear the board", "slate", () => order("field/stop"));
  return [
    el("div.stack", {}, scores(field), headline(field), map(field.points, chosen, choose), below),
    isOn(field) ? rulings(field) : terms(briefing, view),
  ];
}
