import assert from "node:assert/strict";
import { test } from "node:test";
import { anglesOf, headingOf, noseOf } from "/games/asteria/vectors.js";
import { World } from "/games/asteria/world.js";

/** One dart, with the id 7, that flies along X at 100 m/s. */
function frameAt(timeS, x) {
  const bytes = new DataView(new ArrayBuffer(60));
  bytes.setFloat64(4, timeS, true);
  bytes.setUint32(12, 7, true);
  bytes.setFloat32(20, x, true);
  bytes.setInt16(38, 32767, true);
  bytes.setInt16(40, 1600, true);
  return bytes.buffer;
}

test("a heading's nose points along its yaw and pitch, whatever its roll", () => {
  for (const yaw of [-3, -1, 0, 2]) {
    const [foundYaw, foundPitch] = anglesOf(noseOf(headingOf(yaw, 0.7, yaw / 2)));
    assert.ok(Math.hypot(foundYaw - yaw, foundPitch - 0.7) < 1e-9);
  }
});

test("a ship glides between frames, slides to a correction, and goes when it is lost", (context) => {
  let nowMs = 0;
  context.mock.method(performance, "now", () => nowMs);
  const hear = {};
  const world = new World({ on: (message, listener) => (hear[message] = listener) });
  const xAfter = (seconds) => {
    nowMs += 1000 * seconds;
    world.advance(seconds);
    return Math.round(world.entities.get(7).place[0]);
  };
  hear.Welcome({ models: [{ name: "dart", type: "ship" }], sounds: [] });
  hear.binary(frameAt(0, 0));
  assert.equal(xAfter(0.1), 10);
  hear.binary(frameAt(0.1, 20));
  assert.equal(xAfter(0), 10);
  assert.equal(xAfter(0.5), 70);
  hear.PerceptionLost({ ids: [7] });
  assert.equal(world.entities.size, 0);
});
