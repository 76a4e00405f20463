/** Stops time for one test. Returns a function that lets some milliseconds pass. */
export function fakeClock(t) {
  let nowMs = 0;
  t.mock.timers.enable(process.version.startsWith("v18.") ? ["setTimeout"] : { apis: ["setTimeout"] });
  t.mock.method(performance, "now", () => nowMs);
  return (ms) => {
    nowMs += ms;
    t.mock.timers.tick(ms);
  };
}
