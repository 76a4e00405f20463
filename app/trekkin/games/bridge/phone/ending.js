// What covers the controls when they are of no use: the pause, the final score, and initials.

import { el, figure } from "/static/dom.js";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

export function curtain(scene, press) {
  if (scene.paused) {
    return [el("h2.headline.amber", {}, "PAUSED"), el("p", {}, "Back in a moment")];
  }
  if (scene.phase !== "game-over") return [];
  const score = el("p.figure.final", {}, figure(scene.score));
  if (!scene.initials) {
    return [el("h2.headline.pink", {}, "GAME OVER"), score, el("p", {}, `Reached mission ${scene.mission}`)];
  }
  const { text, cursor, refused, place, yours } = scene.initials;
  const letters = [...text].map((letter, index) =>
    el(`span.card.title.${yours && index === cursor ? "cyan" : "slate"}`, {}, letter),
  );
  const advice = refused ? "Nice try! Pick another letter." : yours ? "Sign for your crew" : "The crew is signing";
  return [
    el(
      "div.signature",
      {},
      el("h2.headline.amber", {}, "HIGH SCORE!"),
      el("p.figure", {}, `No. ${place} · ${figure(scene.score)}`),
      el("div.letters", { id: "initials" }, letters),
      el(refused ? "p.refusal" : "p.quiet", { role: "status" }, advice),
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
