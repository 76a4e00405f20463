// Lets Node import the pages' modules by the paths that the kiosk serves them at.

import { webcrypto } from "node:crypto";
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

const PACKAGE = new URL("../../app/trekkin/", import.meta.url).href;

export function resolve(path, context, next) {
  const file = path.replace(/^\/static\//, `${PACKAGE}web/static/`).replace(/^\/games\/(\w+)\//, `${PACKAGE}games/$1/phone/`);
  return next(file, context);
}

// Node loads this file a second time, in the thread that resolves imports.
if (isMainThread) register(import.meta.url);

// Modules listen to the window as they load, and Node has none.
const window = new EventTarget();
globalThis.addEventListener = window.addEventListener.bind(window);
globalThis.dispatchEvent = window.dispatchEvent.bind(window);

// Node 18 has no such global.
globalThis.crypto ??= webcrypto;
