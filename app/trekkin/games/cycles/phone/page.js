// A rider's controller: one big d-pad, which also takes swipes.

import { el } from "/static/dom.js";
import { glyph } from "/static/glyphs.js";
import { followFingers, offsetFrom } from "/static/holds.js";
import { mountMatch } from "/static/match/page.js";
import { signal } from "/static/sound_and_vibration.js";

const DEGREES = { up: 0, right: 90, down: 180, left: 270 };
const CYCLE = "M12 2l7 15-7-3-7 3ZM12 18v5";
const SWIPE_PX = 26;
const STILL_PX = 8;
/** Of the pad's width: a touch this near the middle points nowhere. */
const HUB = 0.1;
// A swipe to the right starts on the left arrow. So how long a touch waits, to see which it is,
// depends on what this player did last.
const PATIENCE_MS = { unknown: 90, tapper: 0, swiper: 600 };

const wayOf = (x, y) => (Math.abs(x) > Math.abs(y) ? (x > 0 ? "right" : "left") : y > 0 ? "down" : "up");

function controller(buttons) {
  const keys = ["up", "right", "left", "down"].map((way) =>
    el("div.way", { role: "button", "aria-label": way, "data-button": way, "--turn": `${DEGREES[way]}deg` }, glyph("arrow")),
  );
  const hub = el("div.hub", { id: "heading", role: "img" }, glyph("cycle", CYCLE));
  const disc = el("div.disc", {}, el("div.ways", {}, keys), hub);
  const pad = el("div.pad", {}, disc);
  let habit = "unknown";
  let degrees = 0;

  followFingers(pad, buttons, (landing) => {
    const [x, y] = offsetFrom(disc, landing);
    const steer = (way) => buttons.hold(landing.pointerId, way);
    let arrow = Math.hypot(x, y) > HUB * disc.offsetWidth && wayOf(x, y);
    let [from, hasMoved, hasSwiped] = [landing, false, false];
    function tap() {
      if (arrow) steer(arrow);
      arrow = false;
    }
    if (habit === "tapper") tap();
    const waiting = setTimeout(() => hasMoved || tap(), PATIENCE_MS[habit]);
    return {
      move(event) {
        const [across, along] = [event.clientX - from.clientX, event.clientY - from.clientY];
        hasMoved ||= Math.hypot(across, along) > STILL_PX;
        if (Math.hypot(across, along) < SWIPE_PX) return;
        [from, arrow, hasSwiped] = [event, false, true];
        steer(wayOf(across, along));
      },
      end(wasLifted) {
        clearTimeout(waiting);
        if (!wasLifted) return;
        habit = hasSwiped ? "swiper" : "tapper";
        tap();
      },
    };
  });

  buttons.onChange = (held) => {
    for (const key of keys) {
      const isDown = held.has(key.dataset.button);
      if (isDown && !key.classList.contains("down")) signal("tap");
      key.classList.toggle("down", isDown);
    }
  };

  return {
    pad,
    lesson: "Tap or swipe to turn.\nDon't hit a wall!",
    keys: "Or use the arrow keys",
    out: "CRASHED!",
    hint: () => "Tap an arrow, or swipe",
    show({ heading }) {
      degrees += ((((DEGREES[heading] - degrees) % 360) + 540) % 360) - 180; // The short way round.
      hub.style.rotate = `${degrees}deg`;
      hub.setAttribute("aria-label", `Heading ${heading}`);
    },
  };
}

export const mount = (stage, link, game) => mountMatch(stage, link, game, controller);
