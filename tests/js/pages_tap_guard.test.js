import assert from "node:assert/strict";
import { test } from "node:test";
import { fakeClock } from "./fake_clock.js";

globalThis.document = { createElement: () => ({}), body: { append() {} } };
const { showing } = await import("/static/tap_guard.js");

const lands = (type = "pointerdown") => dispatchEvent(new Event(type, { cancelable: true }));

test("a new screen ignores taps and keys for a moment, and never a release", (t) => {
  const pass = fakeClock(t);
  showing("game-over");
  assert.deepEqual(["pointerdown", "click", "keydown", "pointerup", "keyup"].map((type) => lands(type)), [false, false, false, true, true]);
  pass(500);
  showing("game-over");
  assert.ok(lands());
});

test("someone who keeps tapping is ignored for longer, but not for ever", (t) => {
  const pass = fakeClock(t);
  showing("initials");
  let ignoredMs = 0;
  for (; !lands() && ignoredMs < 9000; ignoredMs += 200) pass(200);
  assert.equal(ignoredMs, 1800);
});

test("the controls answer at once, even just after another screen", (t) => {
  fakeClock(t);
  showing("paused");
  showing("");
  assert.ok(lands());
});
