// What covers the controls in any game: the pause, and the entry of initials.

import { el, figure } from "./dom.js";
import { signal } from "./sound_and_vibration.js";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const KEYS = { Backspace: "back", Enter: "start" };

export const pause = () => [el("h2.headline.amber", {}, "PAUSED"), el("p", {}, "Back in a moment")];

/** Returns the `press` that `signing` needs. A keyboard types too, while `isSigning()`. */
export function listenForInitials(link, isSigning) {
  const press = (what) => link.send("press", what) && signal("tap");
  addEventListener("keydown", (event) => {
    const [letter, button] = [event.key.toUpperCase(), KEYS[event.key]];
    const isForButton = event.key === "Enter" && event.target.matches("button:focus-visible");
    if (!isSigning() || isForButton || event.repeat || event.ctrlKey || event.metaKey) return;
    if (!button && !LETTERS.includes(letter)) return;
    event.preventDefault();
    press(button ? { button } : { letter });
  });
  return press;
}

export function signing({ text, cursor, refused, place, score, yours, advice }, press) {
  const letters = [...text].map((letter, index) =>
    el(`span.card.title.${yours && index === cursor ? "cyan" : "slate"}`, {}, letter),
  );
  return [
    el(
      "div.signature",
      {},
      el("h2.headline.amber", {}, "HIGH SCORE!"),
      el("p.figure", {}, `No. ${place} · ${figure(score)}`),
      el("div.letters", { id: "initials" }, letters),
      el(refused ? "p.refusal" : "p.quiet", { role: "status" }, refused ? "Nice try! Pick another letter." : advice),
    ),
    yours &&
      el(
        "div.alphabet",
        {},
        LETTERS.map((letter) => el("button.button.violet", { onclick: () => press({ letter }) }, letter)),
        el("button.button.amber", { "aria-label": "Rub out", onclick: () => press({ button: "back" }) }, "«"),
        el("button.button.green.main", { onclick: () => press({ button: "start" }) }, "OK"),
      ),
  ];
}
