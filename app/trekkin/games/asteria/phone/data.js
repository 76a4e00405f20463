// The two files that this page shares with the desktop cockpit.

/** @import { Drawing } from "./meshes.js" */

/** @param {string} name */
const load = async (name) => (await fetch(new URL(name, import.meta.url))).json();

/** @type {[typeof import("./cockpit.json"), Record<string, Drawing>]} */
export const [COCKPIT, DRAWINGS] = await Promise.all([load("cockpit.json"), load("models.json")]);
