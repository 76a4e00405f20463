// The page for finding what is broken.

import { el, figure } from "../dom.js";
import { API, ask, order } from "./api.js";
import { button, card, pager, playerName, tile } from "./parts.js";

const HOT_C = 75;
const LOW_DISK_MB = 200;

function machine({ health, display, gamepads, version }) {
  const { temperature_c: heat, undervoltage, disk_free_mb: free } = health;
  const fps = display.state === "drawing" ? display.fps : null;
  const known = (value, text) => (value === null || value === undefined ? "Unknown" : text());
  const tint = (value, isBad) => (value === null || value === undefined ? "" : isBad ? "red" : "green");
  const room = () => (free < 1000 ? `${free} MB` : `${figure(Math.round(free / 100) / 10)} GB`);
  const fact = (name, value) => [el("dt.quiet", {}, name), el("dd", {}, value)];
  return card(
    "This machine",
    "cyan.wide",
    el(
      "div.tiles.four",
      {},
      tile("Temperature", known(heat, () => `${Math.round(heat)} °C`), tint(heat, heat > HOT_C)),
      tile("Power", known(undervoltage, () => (undervoltage ? "Too low" : "Good")), tint(undervoltage, undervoltage)),
      tile("Disk free", known(free, room), tint(free, free < LOW_DISK_MB)),
      tile("Frame rate", known(fps, () => `${fps} fps`), tint(fps, fps < 25)),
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
