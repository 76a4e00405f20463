// Talking to the operator's API, and telling the operator how it went.

import { el } from "../dom.js";
import { say, showBanner } from "./notices.js";
import { coverLastTap } from "./taps.js";

export { say };
export const API = "/api/operator";
/** Silence for this long is reported, which leaves time to draw it within 3 s. */
export const ANSWER_WITHIN_MS = 2500;
export const NO_ANSWER = "No answer from the kiosk.";
const GIVE_UP_MS = 60_000;
const dialog = document.getElementById("dialog");

/** @type {{ key: string, outcome: Promise<object | null> } | null} The last order, until it is answered. */
let unanswered = null;

/**
 * Asks the API, and shows nothing. It throws an error, which has a `status` if the kiosk refused.
 * @param {string} path
 * @param {object | Blob} [body] With one, this is a POST.
 * @param {AbortSignal} [signal]
 */
export async function request(path, body, signal) {
  const post = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  let answer, text;
  try {
    answer = await fetch(`${API}/${path}`, { ...post, signal });
    text = await answer.text();
  } catch {
    throw new Error(NO_ANSWER);
  }
  const data = answer.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : {};
  if (answer.ok) return data;
  throw Object.assign(new Error(data.error ?? `The kiosk says: ${answer.statusText}.`), { status: answer.status });
}

/** Shows `text` in the banner from when `answer` is overdue until it comes. */
function reportIfOverdue(answer, text) {
  const timer = setTimeout(showBanner, ANSWER_WITHIN_MS, answer, text, "amber");
  return answer.finally(() => {
    clearTimeout(timer);
    showBanner(answer, "");
  });
}

/** As `request`, for reading. The banner says so if the answer is slow. */
export const call = (path, body) =>
  reportIfOverdue(request(path, body, AbortSignal.timeout(GIVE_UP_MS)), "No answer yet. Still waiting for the kiosk…");

/**
 * Gives an order, and tells the operator how it went. The same order again, while the first still
 * waits for its answer, is not sent: both would be carried out.
 * @param {string} name
 * @param {object | Blob} [body]
 * @param {string | ((answer: object) => string)} [success] What to say once it is done.
 * @param {{ working?: string, repeats?: boolean }} [options] A long job has no time limit, and shows
 *   `working` until it ends. An order that `repeats` is always sent.
 * @returns {Promise<object | null>} The answer, or null if it was refused or none came.
 */
export function order(name, body = {}, success = "", { working = "", repeats = false } = {}) {
  const key = `${name} ${JSON.stringify(body)}`;
  if (unanswered?.key === key && !repeats) return unanswered.outcome;
  const outcome = send(name, body, success, working).finally(() => {
    if (unanswered?.outcome === outcome) unanswered = null;
  });
  unanswered = { key, outcome };
  return outcome;
}

async function send(name, body, success, working) {
  const sent = performance.now();
  const asking = request(name, body, working ? undefined : AbortSignal.timeout(GIVE_UP_MS));
  showBanner(asking, working, "amber");
  try {
    const answer = await reportIfOverdue(asking, working || "No answer yet. Your order may still be carried out.");
    const wasOverdue = performance.now() - sent > ANSWER_WITHIN_MS;
    const words = typeof success === "function" ? success(answer) : success;
    if (words || wasOverdue) say(words || "Your order has now been carried out", "green");
    return answer;
  } catch (error) {
    say(error.status ? error.message : `${NO_ANSWER} Your order may have been carried out: check before you give it again.`, "red");
    return null;
  }
}

/** Resolves to the form's fields, or to null if the operator thinks better of it. */
export function ask(question, verb, ...fields) {
  const form = el(
    "form.card.stack.amber",
    { method: "dialog" },
    el("p", {}, question),
    fields,
    el(
      "div.row",
      {},
      el("button.button.slate", { type: "button", onclick: () => dialog.close() }, "Cancel"),
      el("button.button.main", { value: "yes" }, verb),
    ),
  );
  dialog.replaceChildren(form);
  dialog.returnValue = "";
  dialog.showModal();
  coverLastTap();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? Object.fromEntries(new FormData(form)) : null);
  });
}
