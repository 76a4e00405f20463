// Asteria's tab in the operator's console.

import { el, figure } from "/static/dom.js";
import { ask, order } from "/static/operator/api.js";
import { button, card, choice, tile } from "/static/operator/parts.js";
import { clock } from "./marks.js";

const PHASES = { attract: "Nobody is playing", "start-wait": "Waiting for the screen", playing: "Playing", "game-over": "Results" };

const give = (name, body, success) => order(`asteria/${name}`, body, success);
const confirmed = (question, verb, name, body) => async () => (await ask(question, verb)) && give(name, body, "Done");
const list = (rows, otherwise) => (rows.length ? el("ol.list", {}, rows) : el("p.quiet", {}, otherwise));
const entry = (id, title, detail, ...buttons) =>
  el("li", { id }, el("div.grow.label", {}, el("b", {}, title), el("p.quiet", {}, detail)), buttons);
const mute = (name, isMuted) =>
  button(isMuted ? "Unmute" : "Mute", isMuted ? "amber" : "slate", () => give("mute", { name, muted: !isMuted }, `${name} is ${isMuted ? "unmuted" : "muted"}`));

function round({ round, factions, bots, accounts, pilots }) {
  const isOn = round?.phase === "playing";
  return card(
    "Round",
    "cyan",
    el("p", { id: "asteria-phase" }, PHASES[round?.phase ?? "attract"], isOn && ` · ${clock(round.left_s)} left`),
    round && el("div.tiles", {}, round.scores.map((score, number) => tile(factions[number], figure(score), number === round.winner ? "green" : ""))),
    el("div.tiles", {}, tile("People", pilots.length), tile("Bots", bots), tile("Accounts", figure(accounts))),
    el(
      "div.row",
      {},
      button("Add a bot", "violet", () => give("add-bot", {}, "Added")),
      button("End the round", "red", confirmed("End this round now?", "End it", "end-round"), { disabled: !isOn }),
    ),
  );
}

function chat({ chat, free_text, pilots }) {
  const isMuted = (name) => pilots.some((pilot) => pilot.name === name && pilot.muted);
  const lines = chat.map(({ channel, user, message }) => entry(`said-${user}`, message, `${user}, to ${channel}`, mute(user, isMuted(user))));
  return card(
    "Chat",
    "violet",
    choice("Players may send", [[true, "Free text"], [false, "Phrases only"]], free_text, (allowed) => give("free-text", { allowed })),
    el("div.scrolls", { id: "asteria-chat" }, list(lines.reverse(), "Nothing has been said.")),
  );
}

function players({ pilots, factions }) {
  const rows = pilots.map(({ player, name, faction, console, points, muted, connected }) =>
    entry(
      `pilot-${player}`,
      name,
      [factions[faction] ?? faction, console, `${figure(points)} points`, !connected && "away"].filter(Boolean).join(" · "),
      mute(name, muted),
      button("Remove", "slate", confirmed(`Send ${name} away for two minutes?`, "Remove", "remove-player", { player })),
    ),
  );
  return card("Players", "green", el("div.scrolls", { id: "asteria-players" }, list(rows, "Nobody is flying.")), button("Delete an account", "slate", deleteByName));
}

async function deleteByName() {
  const name = el("label.field", {}, "Name", el("input", { name: "name", required: true, maxLength: 16 }));
  const fields = await ask("Delete an account, with its high score?", "Delete", name);
  if (fields) give("delete-account", fields, "Deleted");
}

function answers({ feedback }) {
  const question = ({ id, text, answers }) => {
    const total = answers.reduce((sum, { count }) => sum + count, 0);
    const bar = ({ answer, count }) => el("p.answer", { "--share": count / (total || 1) }, answer, el("b.figure", {}, count));
    return el("div.field", { id: `answers-${id}` }, text, answers.map(bar));
  };
  return card("Feedback", "pink", feedback.map(question), button("Clear the answers", "red", confirmed("Clear every answer?", "Clear", "clear-feedback")));
}

function highScores({ high_scores }) {
  const rows = high_scores.map(({ name, points }) =>
    entry(`best-${name}`, name, `${figure(points)} points`, button("Delete", "slate", confirmed(`Delete ${name}'s account and score?`, "Delete", "delete-account", { name }))),
  );
  const clear = confirmed("Clear every Asteria high score?", "Clear", "clear-high-scores");
  return card("High scores", "amber", list(rows, "No scores yet."), button("Clear all", "red", clear, { disabled: !rows.length }));
}

export const page = (briefing) => [round, chat, players, answers, highScores].map((part) => part(briefing));
