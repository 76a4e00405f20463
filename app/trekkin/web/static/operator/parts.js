// Pieces that the console's pages share.

import { el } from "../dom.js";

const KINDS = { panel: "Panel", phone: "Phone", terminal: "Terminal" };

export const card = (title, tint, ...content) =>
  el(`section.card.stack.${tint}`, {}, el("h2", {}, title), content);

export const button = (text, tint, onclick, properties) =>
  el(`button.button.${tint}`, { onclick, ...properties }, text);

export const tile = (label, value, tint = "") =>
  el(`div.tile.${tint}`, {}, el("span.quiet", {}, label), el("b.figure", {}, value));

/** A button for each `[value, text]`, of which the chosen one is lit. */
export const toggles = (options, chosen, choose) =>
  options.map(([value, text]) => button(text, "violet", () => choose(value), { "aria-pressed": value === chosen }));

export const choice = (label, options, chosen, choose) =>
  el("div.field", { role: "group", "aria-label": label }, el("span.quiet", {}, label), el("div.row", {}, toggles(options, chosen, choose)));

export const playerName = (player) =>
  KINDS[player.kind] ? `${KINDS[player.kind]} ${player.number}` : `${player.kind === "robot" ? "Robot " : ""}${player.name}`;

export const pager = (state, view) =>
  (view.pages.length > 1 || state.more_players) &&
  el(
    "div.row",
    {},
    button("Earlier", "slate", () => view.turn(-1), { disabled: view.pages.length < 2 }),
    button("More", "slate", () => view.turn(1), { disabled: !state.more_players }),
  );
