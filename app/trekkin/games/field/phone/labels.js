// Finds each name on the map a place where it covers no other name, and no point.

const HEIGHT_EM = 1.3;
const LONGEST_EM = 7.5;
const PADDING_PX = 5;
const GAP_PX = 3;
/** How far the map reaches beyond the ground that points stand on. */
const MARGIN_PX = 22;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @typedef {{ left: number, top: number, width: number, height: number }} Box */

/** @param {Box} a @param {Box} b */
const overlap = (a, b) => a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;

/**
 * A name goes under its point, or over, or beside it. One with no room is left out.
 * @param {{ node: string, name: string, x: number, y: number }[]} named Those to name, the most wanted first.
 * @param {{ x: number, y: number }[]} points All that are on the map.
 * @param {{ width: number, height: number, marker: number, text: number }} sizes In pixels.
 * @returns {Map<string, Box>} By node, from the middle of its point.
 */
export function placeLabels(named, points, { width, height, marker, text }) {
  const { fontWeight, fontFamily } = getComputedStyle(document.body);
  ruler.font = `${fontWeight} ${text}px ${fontFamily}`;
  const reach = marker / 2;
  const taken = points.map(({ x, y }) => ({ left: x * width - reach, top: y * height - reach, width: marker, height: marker }));
  const placed = new Map();
  for (const { node, name, x, y } of named) {
    const [across, down] = [x * width, y * height];
    const size = { width: Math.ceil(Math.min(ruler.measureText(name).width, LONGEST_EM * text)) + 2 * PADDING_PX, height: Math.ceil(HEIGHT_EM * text) };
    const centred = Math.max(-MARGIN_PX, Math.min(across - size.width / 2, width + MARGIN_PX - size.width));
    const [below, above, level] = [down + reach + GAP_PX, down - reach - GAP_PX - size.height, down - size.height / 2];
    const [right, left] = [across + reach + GAP_PX, across - reach - GAP_PX - size.width];
    const spots = [[centred, below], [centred, above], [right, level], [left, level]];
    for (const top of [below, above]) spots.push([across - reach, top], [across + reach - size.width, top]);
    const boxes = spots
      .map(([left, top]) => ({ left, top, ...size }))
      .filter((box) => Math.min(box.left, box.top, width - box.left - box.width, height - box.top - box.height) >= -MARGIN_PX);
    const box = boxes.find((each) => !taken.some((other) => overlap(each, other))) ?? (placed.size ? null : boxes[0]);
    if (!box) continue;
    taken.push(box);
    placed.set(node, { ...box, left: box.left - across, top: box.top - down });
  }
  return placed;
}
