// Talking to the operator's API, and telling the operator how it went.

import { el } from "../dom.js";

export const API = "/api/operator";
const toast = document.getElementById("toast");
const dialog = document.getElementById("dialog");
let toastTimer = 0;

export async function call(path, body) {
  const content = body instanceof Blob ? body : JSON.stringify(body);
  const answer = await fetch(`${API}/${path}`, body && { method: "POST", body: content }).catch(() => {
    throw new Error("The kiosk does not answer.");
  });
  const data = await answer.json().catch(() => ({}));
  if (answer.ok) return data;
  throw Object.assign(new Error(data.error ?? answer.statusText), { status: answer.status });
}

export function say(text, tint) {
  Object.assign(toast, { textContent: text, className: `card ${tint}`, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), tint === "red" ? 8000 : 2500);
}

export function order(name, body = {}, success = "") {
  return call(name, body).then(
    () => success && say(success, "green"),
    (error) => say(error.message, "red"),
  );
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
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? Object.fromEntries(new FormData(form)) : null);
  });
}
