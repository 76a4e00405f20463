// The battle's sounds, made in the browser.

import { muted, sound, speaker } from "/static/sound_and_vibration.js";

/** @import { Signal } from "/static/sound_and_vibration.js" */

/** @type {Record<string, Signal>} */
const SOUNDS = {
  cannon: { wave: "sawtooth", notes: [[1100, 160, 0, 0.11]] },
  missile: { wave: "sawtooth", notes: [[90, 700, 0, 0.5], [95, 500, 0, 0.5]] },
  lance: { wave: "square", notes: [[2400, 90, 0, 0.45], [1800, 120, 0, 0.45]] },
  mine: { wave: "sine", notes: [[300, 120, 0, 0.15], [900, 900, 0.2, 0.06]] },
  explosion: { wave: "square", notes: [[97, 24, 0, 0.7], [131, 29, 0, 0.6], [181, 37, 0, 0.5], [419, 41, 0, 0.3]] },
  struck: { wave: "triangle", buzz: 12, notes: [[1900, 1500, 0, 0.05]] },
  locked: { wave: "sine", notes: [[1400, 1400, 0, 0.04], [1870, 1870, 0.05, 0.06]] },
};
const APART_MS = 70;
const FAINTEST = 0.05;
/** @type {Record<string, number>} */
const playedAtMs = {};
/** @type {{ tone: OscillatorNode, level: GainNode } | null} */
let engine = null;

/** @param {string} name */
export function noise(name, volume = 1) {
  const now = performance.now();
  if (!SOUNDS[name] || volume < FAINTEST || now - playedAtMs[name] < APART_MS) return;
  playedAtMs[name] = now;
  sound(SOUNDS[name], volume);
}

/**
 * The engine's note follows its speed. It dies away unless it is told again.
 * @param {number} speed
 */
export function hum(speed) {
  if (muted || speaker?.state !== "running") return;
  if (!engine) {
    engine = { tone: new OscillatorNode(speaker, { type: "triangle", frequency: 60 }), level: new GainNode(speaker, { gain: 0 }) };
    engine.tone.connect(engine.level).connect(speaker.destination);
    engine.tone.start();
  }
  const now = speaker.currentTime;
  engine.tone.frequency.setTargetAtTime(40 + speed * 0.6, now, 0.2);
  engine.level.gain.cancelScheduledValues(now).setTargetAtTime(0.06, now, 0.1).setTargetAtTime(0, now + 0.5, 0.1);
}
