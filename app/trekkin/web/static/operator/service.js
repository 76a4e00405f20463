// The page for finding what is broken.

import { el, figure } from "../dom.js";
import { API, ask, order } from "./api.js";
import { button, card, pager, playerName, tile } from "./parts.js";

/** @import { State, View } from "./types.js" */

const HOT_C = 75;
const LOW_DISK_MB = 200;

/**
 * @template Value
 * @param {string} label
 * @param {Value | null | undefined} value
 * @param {(value: Value) => string} inWords
 * @param {(value: Value) => boolean} isBad
 */
const reading = (label, value, inWords, isBad) =>
  value === null || value === undefined ? tile(label, "Unknown") : tile(label, inWords(value), isBad(value) ? "red" : "green");

/** @param {State} state */
function machine({ health, display, gamepads, version }) {
  /** @param {number} mb */
  const size = (mb) => (mb < 1000 ? `${mb} MB` : `${figure(Math.round(mb / 100) / 10)} GB`);
  /** @param {string} name @param {string} value */
  const fact = (name, value) => [el("dt.quiet", {}, name), el("dd", {}, value)];
  return card(
    "This machine",
    "cyan.wide",
    el(
      "div.tiles.four",
      {},
      reading("Temperature", health.temperature_c, (heat) => `${Math.round(heat)} °C`, (heat) => heat > HOT_C),
      reading("Power", health.undervoltage, (isLow) => (isLow ? "Too low" : "Good"), Boolean),
      reading("Disk free", health.disk_free_mb, size, (mb) => mb < LOW_DISK_MB),
      reading("Frame rate", display.state === "drawing" ? display.fps : null, (fps) => `${fps} fps`, (fps) => fps < 25),
    ),
    health.missing.map((sentence) => el("p.advice", {}, sentence)),
    el(
      "dl",
      {},
      fact("Renderer", display.renderer || "None"),
      fact("Gamepads", gamepads.join(", ") || "None"),
      fact("Release", version),
    ),
  );
}

const titled = (id) => id.replaceAll("-", " ").replace(/\b./g, (letter) => letter.toUpperCase());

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

async function sendTest(player) {
  const text = el("input", { name: "message", value: `This is panel ${player.number}`, maxLength: 78, required: true });
  text.pattern = '[ !#-9;-\\[\\]-z\\|~]+';
  text.title = 'Plain letters, digits and marks, without : { } " or backslash';
  const fields = await ask(`Show a message on ${playerName(player)}`, "Send", el("label.field", {}, "Message", text));
  if (fields) order("bridge/test-message", { player: player.number, ...fields }, "Sent");
}

function panel(player) {
  const element = card(
    playerName(player),
    player.controls.some((control) => control.rested) ? "amber" : "violet",
    el(
      "div.row",
      {},
      el("p.quiet.grow.label.address", {}, `${player.name} · ${player.state}`),
      button("Test message", "violet.snug", () => sendTest(player)),
    ),
    el("ul.list", {}, player.controls.map((control) => controlRow(player, control))),
  );
  return Object.assign(element, { id: `panel-${player.number}` });
}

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

export function service(state, view) {
  const absentControls = state.briefing.bridge?.absent_controls ?? [];
  const panels = ["panel", "phone"].flatMap((kind) => state.players.filter((player) => player.kind === kind && "bridge" in state.briefing).map(panel));
  return [
    machine(state),
    panels.length ? panels : el("p.quiet.wide", {}, "No panel or phone is connected."),
    absentControls.length > 0 && absent(absentControls),
    el(
      "div.stack.wide",
      {},
      pager(state, view),
      el("a.button.slate", { href: `${API}/controls.csv` }, "All hits and misses as CSV"),
    ),
  ];
}
