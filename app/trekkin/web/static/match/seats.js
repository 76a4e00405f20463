// Players as the big screen shows them: a colour, and always a number with it.

import { el } from "../dom.js";
import { glyph } from "../glyphs.js";

export const tintOf = (seat) => ({ "--tint": seat === null ? "var(--mist)" : `var(--seat-${seat})` });
export const badge = (seat) => el("b.badge.figure", tintOf(seat), seat + 1);
export const seatOf = (scene, seat = scene.seat) => scene.match.seats.find((each) => each.seat === seat);

export function nameOf(scene, player) {
  if (player.seat === scene.seat) return "You";
  return player.kind === "robot" ? player.name : `Player ${player.seat + 1}`;
}

export function wins(scene, player) {
  const pips = Array.from({ length: scene.match.wins_needed }, (_, at) => el(at < player.wins ? "i.lit" : "i"));
  return el("span.wins", { role: "img", "aria-label": `Rounds won: ${player.wins}` }, pips);
}

const chip = (scene, player, ...rest) =>
  el(`li.chip${player.seat === scene.seat ? ".mine" : ""}`, tintOf(player.seat), badge(player.seat), rest);

/** Every seat, taken or free. */
export function lineUp(scene) {
  const chips = Array.from({ length: scene.match.most_seats }, (_, seat) => {
    const player = seatOf(scene, seat);
    if (!player) return el("li.chip.free", { "aria-label": "Free seat" }, "?");
    return chip(scene, player, seat === scene.seat ? el("span", {}, "YOU") : glyph(player.kind));
  });
  return el("ul.line-up", { id: "line-up" }, chips);
}

export function standings(scene) {
  const ranked = [...scene.match.seats].sort((a, b) => b.wins - a.wins);
  const chips = ranked.map((player) =>
    chip(scene, player, el("span.name", {}, player.wants_rematch && glyph("tick"), nameOf(scene, player)), wins(scene, player)),
  );
  return el(`ol.standings${chips.length > 3 ? ".crowded" : ""}`, { id: "standings" }, chips);
}
