// The cards that follow a lost ship and the end of a round, and the tables in them.

import { el, figure } from "/static/dom.js";
import { emblem, mark } from "./marks.js";

const SHORT_TABLE = 3;

const tile = (label, value) => el("div.tile", {}, el("b.figure", {}, value), el("span.quiet", {}, label));

export const medal = ({ title }) => el("span.medal", {}, mark("cup"), title);

/** The player's own row is shown wherever it comes. */
export function table({ factions, name }, rows, most = rows.length) {
  const row = (each, index) =>
    (index < most || each.name === name) &&
    el(
      `li.${each.name === name ? "own" : ""}`,
      {},
      el("span.quiet.figure", {}, each.place ?? index + 1),
      factions[each.faction] && emblem(factions[each.faction]),
      el("span.name", {}, each.name),
      each.bot && mark("robot"),
      el("b.figure", {}, figure(each.points)),
    );
  return rows.length ? el("ol.table", {}, rows.map(row)) : el("p.quiet", {}, "Nobody yet. It could be you!");
}

/** One question at a time, and one tap for each. */
export function feedback({ questions, answered, isSettled }, act) {
  const question = questions.find(({ id }) => !answered.has(id));
  if (!question) return el("p.thanks", { id: "thanks" }, mark("tick"), "Thank you!");
  const answer = (text) => el("button.button.violet", { onclick: () => act.answer(question.id, text) }, text);
  return el("div.question", { id: `question-${question.id}`, inert: !isSettled }, el("p", {}, question.text), el("div.row", {}, question.answers.map(answer)));
}

export function epitaph(state) {
  const { killer, weapon, respawn_s, kills, points, accuracy, lived_s, achievements } = state.death;
  return el(
    "section.card.report.red",
    { id: "epitaph" },
    el("h2", {}, weapon === "crash" ? "CRASHED!" : "SHOT DOWN!"),
    weapon !== "crash" && el("p", {}, `by ${killer}`),
    el("div.row", {}, tile(kills === 1 ? "kill" : "kills", kills), tile("points", points), tile("on target", `${Math.round(100 * accuracy)}%`), tile("seconds", Math.round(lived_s))),
    achievements.length > 0 && el("div.medals", {}, state.achievements.filter(({ id }) => achievements.includes(id)).map(medal)),
    table(state, state.scores.standings, SHORT_TABLE),
    el("p.refit", { "--wait": `${respawn_s}s` }, mark("helm"), "New ship on its way"),
  );
}

export function results(state, act) {
  const { round, ship, factions, outcome } = state;
  const winner = factions[round.winner];
  const standings = outcome?.standings ?? state.scores.standings;
  const own = outcome?.place > standings.length ? [{ ...outcome.standing, place: outcome.place }] : [];
  const headline = !winner ? "A DRAW" : round.winner === ship?.faction ? "YOU WIN!" : `${winner.name} wins`;
  return el(
    "section.card.report",
    { id: "results", "--tint": winner?.colour ?? "var(--mist)" },
    el("h2", {}, winner && emblem(winner), headline),
    table(state, [...standings, ...own], SHORT_TABLE),
    feedback(state, act),
    el("p.quiet", {}, `Next round in ${Math.ceil(round.left_s)}`),
  );
}
