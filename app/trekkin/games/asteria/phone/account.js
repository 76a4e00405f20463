// Logs in as the phone itself, so that there is nothing to type.

import { stored } from "/static/storage.js";

/** @import { Link } from "/static/link.js" */
/** @import { Names, Refusal, Welcome } from "./types.js" */

const RETRY_MS = 3000;

/**
 * `typed` is the player's chosen name, which the kiosk does not store until others may see it.
 * An earlier release kept `names`, the usernames that it made, and their `password`.
 * @returns {{ password?: string, names?: string[], typed?: { call_sign: string, typed_name: string } }}
 */
function remembered() {
  try {
    return { ...JSON.parse(stored.asteriaAccount ?? "{}") };
  } catch {
    return {};
  }
}

/**
 * @param {Link} link
 * @param {(complaint: string) => void} complain Told what went wrong, or "" once all is well.
 */
export function keepLoggedIn(link, complain) {
  const kept = remembered();
  let untried = /** @type {string[]} */ ([]);
  let retry = 0;
  let hasJustLoggedIn = false;
  const logIn = () => (untried.length ? link.send("Login", { username: untried[0], password: kept.password }) : link.send("Fly"));

  link.on("Welcome", (/** @type {Welcome} */ { has_account }) => {
    clearTimeout(retry);
    untried = has_account || !kept.password ? [] : Array.from(kept.names ?? [], String);
    logIn();
  });
  link.on("InvalidLogin", (/** @type {Refusal} */ { reason, message }) => {
    if (reason === "wrong" && untried.shift() !== undefined) return logIn();
    complain(message);
    retry = setTimeout(logIn, RETRY_MS); // However long the wait, since staff can let someone back early.
  });
  link.on("LoginOk", () => {
    hasJustLoggedIn = true;
    complain("");
  });
  link.on("YourName", (/** @type {Names} */ { call_sign, typed_name, may_rename }) => {
    const lost = hasJustLoggedIn && !typed_name && kept.typed?.call_sign === call_sign && kept.typed.typed_name;
    hasJustLoggedIn = false;
    if (lost && may_rename) link.send("Rename", { name: lost });
    else if (!lost) stored.asteriaAccount = JSON.stringify(Object.assign(kept, { typed: { call_sign, typed_name } }));
  });
}
