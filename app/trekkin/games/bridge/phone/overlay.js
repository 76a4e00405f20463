// What covers the controls when they are of no use: the pause, the final score, and initials.

import { pause, signing } from "/static/overlays.js";
import { el, figure } from "/static/dom.js";

/** @import { Press } from "/static/overlays.js" */
/** @import { Scene } from "./types.js" */

/** @param {Scene} scene @param {number} seconds Left on this screen. @param {Press} press */
export function overlay(scene, seconds, press) {
  if (scene.paused) return pause();
  if (scene.phase !== "game-over") return [];
  if (scene.initials) {
    const advice = scene.initials.yours ? "Sign for your crew" : "The crew is signing";
    return signing({ ...scene.initials, score: scene.score, advice, seconds }, press);
  }
  return [
    el("h2.headline.pink", {}, "GAME OVER"),
    el("p.figure.final", {}, figure(scene.score)),
    el("p", {}, `Reached mission ${scene.mission}`),
  ];
}
