// Asteria's tab in the operator's console.

import { el, figure } from "/static/dom.js";
import { button, card, tile } from "/static/operator/parts.js";
import { clock } from "./marks.js";
import { chat, confirmed, earlier, give, highScores, names, players } from "./people.js";

/** @import { Answers, Briefing, View } from "./people.js" */

const PHASES = { attract: "Nobody is playing", "start-wait": "Waiting for the screen", playing: "Playing", "game-over": "Results" };

/** @param {Briefing} briefing */
function round({ round, factions, bots, accounts, pilots }) {
  const isOn = round.phase === "playing";
  return card(
    "Round",
    "cyan",
    el("p", { id: "asteria-phase" }, PHASES[round.phase], isOn && ` · ${clock(round.left_s)} left`),
    el("div.tiles", {}, round.scores.map((score, number) => tile(factions[number], figure(score), number === round.winner ? "green" : ""))),
    el("div.tiles", {}, tile("People", pilots.length), tile("Bots", bots), tile("Accounts", figure(accounts))),
    el(
      "div.row",
      {},
      button("Add a bot", "violet", () => give("add-bot", {}, "Added")),
      button("End the round", "red", confirmed("End this round now?", "End it", "end-round"), { disabled: !isOn }),
    ),
  );
}

/** @param {Briefing} briefing */
function answers({ feedback }) {
  /** @param {Answers} asked */
  const question = ({ id, text, answers }) => {
    const total = answers.reduce((sum, { count }) => sum + count, 0);
    /** @param {Answers["answers"][number]} each */
    const bar = ({ answer, count }) => el("p.answer", { "--share": count / (total || 1) }, answer, el("b.figure", {}, count));
    return el("div.field", { id: `answers-${id}` }, text, answers.map(bar));
  };
  return card("Feedback", "pink", feedback.map(question), button("Clear the answers", "red", confirmed("Clear every answer?", "Clear", "clear-feedback")));
}

/** @param {Briefing} briefing @param {unknown} _state @param {View} view */
export const page = (briefing, _state, view) => [round, names, chat, players, earlier, highScores, answers].map((part) => part(briefing, view));
