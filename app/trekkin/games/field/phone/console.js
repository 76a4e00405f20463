// The referee's tab: three sections, and under the thumb, the one order that is most likely next.

import { el } from "/static/dom.js";
import { button, card } from "/static/operator/parts.js";
import { game, nextOrder } from "./referee/game.js";
import { history } from "./referee/history.js";
import { nodes } from "./referee/nodes.js";

/** @import { State, View } from "/static/operator/types.js" */
/** @import { Briefing } from "./types.js" */

/** @type {Record<string, (briefing: Briefing, view: View) => import("/static/dom.js").Nodes[]>} */
const SECTIONS = { Game: game, Nodes: nodes, Past: history };
let open = "";

/** @param {Briefing} briefing @param {State} _state @param {View} view */
export function page(briefing, _state, view) {
  if (briefing.view.unreadable) return [card("One moment", "amber", el("p", { role: "status" }, "The nodes and games cannot be read yet. The kiosk keeps trying, and changes nothing meanwhile."))];
  open ||= briefing.nodes.length ? "Game" : "Nodes";
  /** @param {string} name */
  function turnTo(name) {
    open = name;
    view.draw();
    scrollTo(0, 0);
  }
  const tabs = Object.keys(SECTIONS).map((name) => {
    const waiting = name === "Nodes" && briefing.waiting.length > 0 && el("i.count", {}, briefing.waiting.length);
    return button([name, waiting], "violet", () => turnTo(name), { "aria-pressed": name === open, "data-repeats": "" });
  });
  return [el("div.dock.wide", {}, tabs, nextOrder(briefing, () => turnTo("Game"))), ...SECTIONS[open](briefing, view)];
}
