import assert from "node:assert/strict";
import { test } from "node:test";
import { countdown } from "/games/field/words.js";

test("a countdown never shows zero while there is time left", () => {
  assert.deepEqual([0, 0.1, 59.5, 600].map(countdown), ["0:00", "0:01", "1:00", "10:00"]);
});
