// The WebSocket that brings the kiosk's state. The kiosk speaks twice a second, so silence is trouble.

import { ANSWER_WITHIN_MS, API, NO_ANSWER, request } from "./api.js";

const RETRY_MS = 1500;
const REPLACE_SILENT_MS = 8000;

/** @type {AbortController | null} */
let current = null;

export function disconnect() {
  current?.abort();
}

/**
 * Replaces any connection, and tries again by itself until `disconnect`.
 * @param {string} query
 * @param {object} listener
 * @param {(state?: object) => void} listener.onNews With no state, the last one still holds.
 * @param {(why: string, status?: number) => void} listener.onTrouble
 */
export function connect(query, listener) {
  disconnect();
  const { signal } = (current = new AbortController());
  const path = `live?keep_alive=true&${query}`;
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}${API}/${path}`);
  let overdue = 0;
  let retry = 0;

  function retryIn(delay_ms) {
    clearTimeout(retry);
    retry = setTimeout(connect, delay_ms, query, listener);
  }
  function expectNews() {
    clearTimeout(overdue);
    overdue = setTimeout(listener.onTrouble, ANSWER_WITHIN_MS, NO_ANSWER);
    retryIn(REPLACE_SILENT_MS);
  }
  function hear(event) {
    expectNews();
    listener.onNews(JSON.parse(event.data).data);
  }
  /** A browser hides why a WebSocket was refused, so the same address is asked in plain HTTP. */
  async function explain() {
    const { message, status } = await request(path, undefined, signal).catch((error) => error);
    if (signal.aborted) return;
    clearTimeout(overdue);
    retryIn(RETRY_MS);
    // 400 says only that this request was not a WebSocket.
    listener.onTrouble(status === 400 ? "The link to the kiosk was lost." : message, status);
  }

  socket.addEventListener("message", hear, { signal });
  socket.addEventListener("close", explain, { signal });
  signal.addEventListener("abort", () => {
    clearTimeout(overdue);
    clearTimeout(retry);
    socket.close();
  });
  expectNews();
}
