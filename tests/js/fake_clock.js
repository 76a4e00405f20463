/**
 * Stops time for one test. Returns a function that lets some milliseconds pass.
 * Node's own mock timers behave differently in 18 and 20, so this keeps its own.
 */
export function fakeClock(t) {
  let nowMs = 0;
  const timers = new Set();
  t.mock.method(performance, "now", () => nowMs);
  t.mock.method(globalThis, "clearTimeout", (timer) => timers.delete(timer));
  t.mock.method(globalThis, "setTimeout", (work, ms = 0, ...values) => {
    const timer = { atMs: nowMs + ms, run: () => work(...values) };
    timers.add(timer);
    return timer;
  });
  return (ms) => {
    const untilMs = nowMs + ms;
    for (;;) {
      const [next] = [...timers].sort((a, b) => a.atMs - b.atMs);
      if (!next || next.atMs > untilMs) break;
      timers.delete(next);
      nowMs = Math.max(nowMs, next.atMs);
      next.run();
    }
    nowMs = untilMs;
  };
}
