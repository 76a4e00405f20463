// The bridge's cards on the console's Service tab: each panel's controls, live.

import { el } from "/static/dom.js";
import { emblem } from "/static/header_buttons.js";
import { ask, order } from "/static/operator/api.js";
import { button, card, playerName } from "/static/operator/parts.js";

/** @import { Player, State } from "/static/operator/types.js" */
/** @typedef {{ address: string, control: string, label: string }} ControlKey */

/** @param {string} id */
const titled = (id) => id.replaceAll("-", " ").replace(/\b./g, (letter) => letter.toUpperCase());

/** @param {Player} player @param {Player["controls"][number]} control */
function controlRow(player, control) {
  const { id, disabled } = control;
  const change = () => order("bridge/set-control", { player: player.number, control: id, disabled: !disabled });
  const note = disabled ? "Disabled" : control.rested ? "Rested: it may be broken" : "";
  return el(
    disabled ? "li.control.out" : "li.control",
    { id: `control-${player.number}-${id}`, "data-control": id },
    // A new id makes a new element, which blinks: a quick press is over before its state is seen.
    el(`output.state.${control.moves ? "moved" : ""}`, { id: `${player.number}/${id}/${control.moves}` }, control.state || "–"),
    el(
      "div.grow",
      {},
      el("b.label", {}, player.kind === "phone" ? titled(id) : control.label || id),
      el("p.quiet", {}, `${control.hits} hit, ${control.misses} missed `, note && el("em", {}, note)),
    ),
    player.kind === "panel" && button(disabled ? "Enable" : "Disable", disabled ? "green" : "slate", change),
  );
}

/** @param {Player} player */
async function sendTest(player) {
  const text = el("input", { name: "message", value: `This is panel ${player.number}`, maxLength: 78, required: true });
  text.pattern = '[ !#-9;-\\[\\]-z\\|~]+';
  text.title = 'Plain letters, digits and marks, without : { } " or backslash';
  const fields = await ask(`Show a message on ${playerName(player)}`, "Send", el("label.field", {}, "Message", text));
  if (fields) order("bridge/test-message", { player: player.number, ...fields }, "Sent");
}

/** @param {Player} player */
function panel(player) {
  const element = card(
    playerName(player),
    player.controls.some((control) => control.rested) ? "amber" : "violet",
    el(
      "div.row",
      {},
      player.kind === "phone" && emblem(player.name),
      el("p.quiet.grow.label.address", {}, `${player.kind === "phone" ? `Phone ${player.number}` : player.name} · ${player.state}`),
      button("Test message", "violet.snug", () => sendTest(player)),
    ),
    el("ul.list", {}, player.controls.map((control) => controlRow(player, control))),
  );
  return Object.assign(element, { id: `panel-${player.number}` });
}

/** @param {ControlKey[]} controls */
function absent(controls) {
  const rows = controls.map((key) =>
    el(
      "li.control",
      { id: `absent-${key.address}-${key.control}-${key.label}` },
      el("div.grow.label", {}, el("b", {}, key.label || key.control), el("p.quiet", {}, `Disabled at ${key.address}`)),
      button("Enable", "green", () => order("bridge/enable-absent-control", key, "Enabled")),
    ),
  );
  const about = el("p.quiet", {}, "Their panels are not connected. They stay disabled when those return.");
  return Object.assign(card("Disabled controls", "amber", about, el("ul.list", {}, rows)), { id: "absent-controls" });
}

/** @param {{ absent_controls: ControlKey[] }} briefing @param {State} state */
export function page({ absent_controls: absentControls }, state) {
  const panels = ["panel", "phone"].flatMap((kind) => state.players.filter((player) => player.kind === kind).map(panel));
  return [
    panels.length ? panels : el("p.quiet.wide", {}, "No panel or phone is connected."),
    absentControls.length > 0 && absent(absentControls),
  ];
}
