import assert from "node:assert/strict";
import { test } from "node:test";
import { Gestures } from "/games/cycles/gestures.js";
import { fakeClock } from "./fake_clock.js";

/** Returns `touch`: a finger lands on an arrow, rests, moves by steps of 30 ms, and lifts. */
function pad(t) {
  const [pass, gestures] = [fakeClock(t), new Gestures()];
  return (arrow, restMs, steps = [], wasLifted = true) => {
    const ways = new Set();
    const finger = gestures.follow({ clientX: 0, clientY: 0 }, arrow, (way) => ways.add(way));
    pass(restMs);
    for (const [clientX, clientY] of steps) {
      finger.move({ clientX, clientY });
      pass(30);
    }
    finger.end(wasLifted);
    pass(1000);
    return [...ways];
  };
}

const UP = [-10, -14, -18, -22, -30, -60].map((y) => [0, y]);

test("after a tap, a swipe up from the down arrow is only up", (t) => {
  const touch = pad(t);
  assert.deepEqual(touch("left", 60), ["left"]);
  assert.deepEqual(touch("down", 100, UP), ["up"]);
});

test("someone who swipes may rest for longer first", (t) => {
  const touch = pad(t);
  touch("down", 0, UP);
  assert.deepEqual(touch("down", 500, UP), ["up"]);
});

test("a resting finger turns before it lifts, and a brief one that is cancelled does not", (t) => {
  const touch = pad(t);
  assert.deepEqual(touch("right", 150, [], false), ["right"]);
  assert.deepEqual(touch("right", 50, [], false), []);
});

test("a smudged tap counts, the middle points nowhere, and one swipe can turn twice", (t) => {
  const touch = pad(t);
  assert.deepEqual(touch("right", 20, [[0, 15]]), ["right"]);
  assert.deepEqual(touch(false, 200), []);
  assert.deepEqual(touch("left", 0, [[40, 0], [40, 40]]), ["right", "down"]);
});
