// What every game's page has in its header: who the player is, the menu and the sound.

import { el } from "./dom.js";
import { glyph } from "./glyphs.js";
import { muted, toggleMute } from "./sound_and_vibration.js";

/** @import { Game } from "./status.js" */

/** @param {string} callSign */
export const emblem = (callSign) => el("img.player-emblem", { src: `/emblem.svg?of=${encodeURIComponent(callSign)}`, alt: "", draggable: false });

/**
 * The player's emblem and call sign, on two short lines. Nothing, until the kiosk has said who they are.
 * @param {Game} game
 */
export const playerBadge = ({ callSign }) =>
  callSign !== "" && el("span.player-badge", { id: "player" }, emblem(callSign), el("span", {}, callSign));

/** @returns {HTMLButtonElement} */
export function soundButton() {
  /** @param {Event} event */
  const onclick = (event) => {
    toggleMute();
    /** @type {Element} */ (event.currentTarget).replaceWith(soundButton());
  };
  return el("button.corner", { "aria-label": "Sound", "aria-pressed": !muted, onclick }, glyph(muted ? "silence" : "sound"));
}

/**
 * Nothing, where there is no other game to choose.
 * @param {Game} game
 */
export const menuButton = (game) =>
  game.toMenu && el("button.corner.menu", { "aria-label": "Games", onclick: game.toMenu }, glyph("games"), el("span", {}, "Games"));
