// The referee's tab: three desks, and under the thumb, the one order that is most likely next.

import { el } from "/static/dom.js";
import { button, card } from "/static/operator/parts.js";
import { game, nextOrder } from "./referee/game.js";
import { history } from "./referee/history.js";
import { nodes } from "./referee/nodes.js";

const DESKS = { Game: game, Nodes: nodes, Past: history };
let open = "";

export function page(briefing, state, view) {
  if (briefing.view.unreadable) return [card("One moment", "amber", el("p", { role: "status" }, "The nodes and games cannot be read yet. The kiosk keeps trying, and changes nothing meanwhile."))];
  open ||= briefing.nodes.length ? "Game" : "Nodes";
  function turnTo(name) {
    open = name;
    view.draw();
    scrollTo(0, 0);
  }
  const tabs = Object.keys(DESKS).map((name) => {
    const waiting = name === "Nodes" && briefing.waiting.length > 0 && el("i.count", {}, briefing.waiting.length);
    return button([name, waiting], "violet", () => turnTo(name), { "aria-pressed": name === open, "data-repeats": "" });
  });
  return [el("div.dock.wide", {}, tabs, nextOrder(briefing, () => turnTo("Game"))), DESKS[open](briefing, view)];
}
