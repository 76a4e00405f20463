// The two buttons in the corner of every game's page.

import { el } from "./dom.js";
import { glyph } from "./glyphs.js";
import { muted, toggleMute } from "./sound_and_vibration.js";

export function soundButton() {
  const onclick = (event) => {
    toggleMute();
    event.currentTarget.replaceWith(soundButton());
  };
  return el("button.corner", { "aria-label": "Sound", "aria-pressed": !muted, onclick }, glyph(muted ? "silence" : "sound"));
}

/** Nothing, where there is no other game to choose. */
export const menuButton = (game) =>
  game.toMenu && el("button.corner.menu", { "aria-label": "Games", onclick: game.toMenu }, glyph("games"), el("span", {}, "Games"));
