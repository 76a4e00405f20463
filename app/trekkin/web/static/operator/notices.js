// What the console says over its page: a toast that passes, and a banner for what is still so.

import { el, patch } from "../dom.js";

const toast = /** @type {HTMLElement} */ (document.getElementById("toast"));
const banner = /** @type {HTMLElement} */ (document.getElementById("banner"));
/** @type {Map<unknown, { text: string, tint?: string }>} */
const lines = new Map();
let toastTimer = 0;

/**
 * @param {string} text
 * @param {"green" | "amber" | "red"} tint Red stays for longer.
 */
export function say(text, tint) {
  Object.assign(toast, { textContent: text, className: `card ${tint}`, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), tint === "red" ? 8000 : 2500);
}

/**
 * Keeps a line in view, wherever the page is scrolled to.
 * @param {unknown} owner Each has one line.
 * @param {string} text Empty takes the line away.
 * @param {"amber" | "red"} [tint]
 */
export function showBanner(owner, text, tint) {
  if (text) lines.set(owner, { text, tint });
  else if (!lines.delete(owner)) return;
  const all = [...lines.values()];
  banner.hidden = !all.length;
  banner.className = `card ${all.some((line) => line.tint === "red") ? "red" : "amber"}`;
  patch(banner, [...new Set(all.map((line) => line.text))].map((words) => el("p", {}, words)));
}
