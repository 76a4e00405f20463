// What the kiosk says of its games, for a phone that has no line to the one on screen.

const EVERY_MS = 2000;
const ANSWER_WITHIN_MS = 10_000;

/** Calls `listener` with each answer, or with null for none. Returns a function that stops it. */
export function followStatus(listener) {
  let isWanted = true;
  let timer = 0;
  async function ask() {
    const asking = fetch("/api/status", { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) });
    const status = await asking.then((answer) => (answer.ok ? answer.json() : null)).catch(() => null);
    if (!isWanted) return;
    timer = setTimeout(ask, EVERY_MS);
    listener(status);
  }
  ask();
  return () => {
    isWanted = false;
    clearTimeout(timer);
  };
}

export const offered = (status, name) => status.offered.find((game) => game.name === name);

/** The game that people are at on the big screen, if there is one. */
export const beingPlayed = (status) => (status.busy && status.phase !== "attract" ? offered(status, status.game) : undefined);
