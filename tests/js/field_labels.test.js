import assert from "node:assert/strict";
import { test } from "node:test";

const ruler = { measureText: (text) => ({ width: 8 * text.length }) };
Object.assign(globalThis, { document: { createElement: () => ({ getContext: () => ruler }) }, getComputedStyle: () => ({}) });
const { placeLabels } = await import("/games/field/labels.js");

test("however points lie, the first is named and no two names overlap", () => {
  let seed = 1;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  for (let field = 0; field < 200; field++) {
    const points = Array.from({ length: 12 }, (_, node) => ({ node, name: "n".repeat(1 + 20 * random()), x: random(), y: random() }));
    const labels = placeLabels(points, points, { width: 260, height: 260, marker: 30, text: 14 });
    assert.ok(labels.has(0));
    const boxes = [...labels].map(([node, box]) => ({ ...box, left: box.left + 260 * points[node].x, top: box.top + 260 * points[node].y }));
    const isBefore = (a, b) => a.left + a.width <= b.left + 1e-6 || a.top + a.height <= b.top + 1e-6;
    assert.ok(boxes.every((a) => boxes.every((b) => a === b || isBefore(a, b) || isBefore(b, a))));
  }
});
