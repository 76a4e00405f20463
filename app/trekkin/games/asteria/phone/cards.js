// The cards that follow a lost ship and the end of a round, and the tables in them.

import { el, figure } from "/static/dom.js";
import { emblem } from "/static/header_buttons.js";
import { guardTaps } from "/static/tap_guard.js";
import { factionMark, mark } from "./marks.js";

/** @import { State } from "./state.js" */
/** @import { Achievement, Actions, Death, Round, Score, Standings } from "./types.js" */

const SHORT_TABLE = 3;

/** @param {string} label @param {string | number} value */
const tile = (label, value) => el("div.tile", {}, el("b.figure", {}, value), el("span.quiet", {}, label));

/** @param {Achievement} achievement */
export const medal = ({ title }) => el("span.medal", {}, mark("cup"), title);

/**
 * The player's own row is shown wherever it comes.
 * @param {State} state @param {Standings} table
 */
export function table({ factions, own }, { standings, standing, place }, most = standings.length) {
  const isOwn = (/** @type {Score} */ each) => each.call_sign === own.call_sign;
  const rows = standings.map((each, index) => ({ ...each, place: index + 1 })).filter((each) => each.place <= most || isOwn(each));
  if (standing && place && !rows.some(isOwn)) rows.push({ ...standing, place: Math.max(place, standings.length + 1) });
  const row = (/** @type {Score} */ each) =>
    el(
      `li.${isOwn(each) ? "own" : ""}`,
      {},
      el("span.quiet.figure", {}, each.place),
      each.faction !== undefined && factionMark(factions[each.faction]),
      each.bot ? mark("robot") : emblem(each.call_sign),
      el("span.name", {}, each.name),
      el("b.figure", {}, figure(each.points)),
    );
  return rows.length ? el("ol.table", {}, rows.map(row)) : el("p.quiet", {}, "Nobody yet. It could be you!");
}

/**
 * One question at a time, and one tap for each.
 * @param {State} state @param {Actions} act
 */
export function feedback({ questions, answered }, act) {
  const question = questions.find(({ id }) => !answered.has(id));
  if (!question) return el("p.thanks", { id: "thanks" }, mark("tick"), "Thank you!");
  const send = (/** @type {string} */ answer) => {
    act.say("SendFeedback", { question: question.id, answer });
    guardTaps(); // Or a double tap would answer the next question too.
  };
  const answer = (/** @type {string} */ text) => el("button.button.violet", { onclick: () => send(text) }, text);
  return el("div.question", { id: `question-${question.id}` }, el("p", {}, question.text), el("div.row", {}, question.answers.map(answer)));
}

/** @param {State} state @param {Death} death */
export function lossCard(state, { killer, weapon, respawn_s, kills, points, accuracy, lived_s, achievements }) {
  return el(
    "section.card.report.red",
    { id: "loss" },
    el("h2", {}, weapon === "crash" ? "CRASHED!" : "SHOT DOWN!"),
    weapon !== "crash" && el("p", {}, `by ${killer}`),
    el("div.row", {}, tile(kills === 1 ? "kill" : "kills", kills), tile("points", points), tile("on target", `${Math.round(100 * accuracy)}%`), tile("seconds", Math.round(lived_s))),
    achievements.length > 0 && el("div.medals", {}, state.achievements.filter(({ id }) => achievements.includes(id)).map(medal)),
    table(state, state.scores, SHORT_TABLE),
    el("p.refit", { "--wait": `${respawn_s}s` }, mark("helm"), "New ship on its way"),
  );
}

/** @param {State} state @param {Round} round @param {Actions} act */
export function results(state, round, act) {
  const { ship, factions, outcome } = state;
  const winner = factions[round.winner ?? -1];
  const headline = !winner ? "A DRAW" : round.winner === ship?.faction ? "YOU WIN!" : `${winner.name} wins`;
  return el(
    "section.card.report",
    { id: "results", "--tint": winner?.colour ?? "var(--mist)" },
    el("h2", {}, winner && factionMark(winner), headline),
    table(state, outcome ?? state.scores, SHORT_TABLE),
    feedback(state, act),
    el("p.quiet", {}, `Next round in ${Math.ceil(round.left_s)}`),
  );
}
