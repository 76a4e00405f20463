// The inventory: adopting nodes, naming them, and putting them on the map.

import { el } from "/static/dom.js";
import { ask, order } from "/static/operator/api.js";
import { button, card, choice } from "/static/operator/parts.js";
import { map } from "../board.js";

/** @import { View } from "/static/operator/types.js" */
/** @import { Briefing, NodeReport } from "../types.js" */

/** @typedef {(node: string | undefined, toPlace: boolean) => void} Choose */

const ROLES = { capturePoint: "Point", bombSite: "Bomb site", pyroArtillery: "Artillery", spare: "Spare" };
/** @type {[number, number][]} */
const CHANNELS = [1, 2, 3, 4, 5, 6, 7, 8].map((channel) => [channel, channel]);
const LONGEST_NAME = 40;
const MOST_LISTED = 20;
const LOW_VOLTS = 3.5;
const WEAK_DBM = -80;

/** @type {string | undefined} */
let chosen;
let isPlacing = false;
let sought = "";

/** @param {NodeReport} node */
function lastSeen({ silent_min: minutes }) {
  if (minutes === null) return "Not seen since start-up";
  return minutes < 120 ? `Last seen ${minutes} min ago` : `Last seen ${Math.round(minutes / 60)} h ago`;
}

/** @param {NodeReport} node */
const isLow = ({ battery }) => typeof battery === "number" && battery < LOW_VOLTS;
/** @param {NodeReport} node */
const isWeak = ({ signal }) => typeof signal === "number" && signal < WEAK_DBM;
/** @param {NodeReport} node */
const troubles = (node) => (node.online ? 0 : 4) + (isLow(node) ? 2 : 0) + (isWeak(node) ? 1 : 0);

/** @param {NodeReport} node */
function health(node) {
  const facts = [
    node.online ? "Online" : el("em", {}, lastSeen(node)),
    node.battery !== null && el(isLow(node) ? "em" : "span", {}, `${node.battery.toFixed(2)} V${isLow(node) ? " low" : ""}`),
    node.signal !== null && el(isWeak(node) ? "em" : "span", {}, `${node.signal} dBm${isWeak(node) ? " weak" : ""}`),
  ];
  return el("p.quiet", {}, ROLES[node.role], facts.filter(Boolean).map((fact) => [" · ", fact]));
}

/** @param {NodeReport[]} newcomers @param {Choose} choose */
function waiting(newcomers, choose) {
  const rows = newcomers.map(({ node, code, suggested_name, hardware, pressed }) =>
    el(
      `li.${pressed ? "pressed" : ""}`,
      { id: `waiting-${node}-${code}` },
      el("div.grow", {}, el("b.figure", {}, code), el("p.quiet.clip", {}, pressed ? "Pressed just now" : [suggested_name || node, hardware].filter(Boolean).join(" · "))),
      button("✕", "slate", () => order("field/release", { node, code }), { "aria-label": `Dismiss ${code}` }),
      button("Adopt", "green.main", () => order("field/adopt", { node, code }).then((done) => done && choose(node, true)), { "aria-label": `Adopt ${code}` }),
    ),
  );
  return card("Waiting", "amber", el("p.quiet", {}, "A press lights up a node's row."), el("ul.list", {}, rows));
}

/** @param {NodeReport} report @param {Choose} choose */
function editor({ node, name, suggested_name, role, channel, link, address }, choose) {
  /** @type {(key: string) => (value: string | number) => unknown} */
  const set = (key) => (value) => order("field/set-node", { node, [key]: value });
  async function rename() {
    const input = el("input", { name: "name", value: name, required: true, maxLength: LONGEST_NAME, onfocus: () => input.select() });
    const answer = await ask("What do players call this place?", "Save", el("label.field", {}, "Name", input));
    if (answer) set("name")(answer.name);
  }
  async function release() {
    const question = `Release ${name}? It is forgotten here, and any kiosk can adopt it.`;
    if (await ask(question, "Release")) order("field/release", { node }, "Released");
  }
  const isUnnamed = suggested_name && suggested_name !== name && /^Point \d+$/.test(name);
  return [
    isUnnamed && button(`Call it “${suggested_name}”`, "green.suggestion", () => set("name")(suggested_name)),
    el("div.row", {}, button("Rename", "cyan", rename), button("Move", "cyan", () => choose(node, !isPlacing), { "aria-pressed": isPlacing })),
    choice("Role, from the next game", Object.entries(ROLES), role, set("role")),
    role === "pyroArtillery" && choice("Channel", CHANNELS, channel, set("channel")),
    el("div.row", {}, el("p.quiet.grow.label", {}, [node, link, address].filter(Boolean).join(" · ")), button("Release", "red.snug", release)),
  ];
}

/** @param {NodeReport[]} all @param {Choose} choose @param {View} view */
function inventory(all, choose, view) {
  const found = all.filter(({ node, name }) => `${name} ${node}`.toLowerCase().includes(sought.toLowerCase()));
  const rows = found
    .sort((a, b) => troubles(b) - troubles(a) || a.name.localeCompare(b.name, undefined, { numeric: true }))
    .slice(0, MOST_LISTED)
    .map((node) =>
      el(
        `li.${node.pressed ? "pressed" : ""}`,
        { id: `node-${node.node}` },
        el(`i.lamp.${troubles(node) ? "amber" : "green"}`),
        el("div.grow", {}, el("b.label", {}, node.name), health(node)),
        button("Edit", "slate", () => choose(node.node, false), { "aria-label": `Edit ${node.name}` }),
      ),
    );
  /** @param {Event} event */
  const oninput = (event) => {
    sought = /** @type {HTMLInputElement} */ (event.target).value;
    view.draw();
  };
  return card(
    `Adopted: ${all.length}`,
    "pink",
    (all.length > MOST_LISTED || sought) && el("input", { type: "search", placeholder: "Find a node", "aria-label": "Find a node", value: sought, oninput }),
    all.length ? el("ul.list", {}, rows) : el("p.quiet", {}, "Switch on a button box, or open the game on a phone and tap Be a point."),
    found.length > MOST_LISTED && el("p.quiet", {}, `And ${found.length - MOST_LISTED} more. Those in trouble come first.`),
  );
}

/** @param {Briefing} briefing @param {View} view */
export function nodes(briefing, view) {
  const node = briefing.nodes.find((each) => each.node === chosen);
  /** @type {Choose} */
  function choose(id, toPlace) {
    [chosen, isPlacing] = [id, toPlace];
    view.draw();
    document.getElementById("placing")?.scrollIntoView({ block: "nearest" });
  }
  /** @param {{ x: number, y: number }} spot @param {{ node: string }} [nearest] */
  function touched(spot, nearest) {
    if (!(node && isPlacing)) return choose(nearest?.node, false);
    order("field/set-node", { node: chosen, ...spot });
    choose(chosen, false);
  }
  const placing = card(
    node?.name ?? "Map",
    node && isPlacing ? "amber" : "cyan",
    node && !isPlacing ? health(node) : el("p", {}, node ? "Tap the map where it stands." : "Tap a node to change it."),
    map(briefing.nodes, chosen, touched),
    node && editor(node, choose),
  );
  placing.id = "placing";
  return [
    el("div.stack.newcomers", {}, briefing.waiting.length > 0 && waiting(briefing.waiting, choose)),
    placing,
    inventory(briefing.nodes, choose, view),
  ];
}
