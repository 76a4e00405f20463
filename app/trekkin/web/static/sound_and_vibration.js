// Bleeps and buzzes. A browser allows neither until the page has been touched.

import { stored } from "./storage.js";

/**
 * @typedef {object} Signal
 * @property {OscillatorType} wave
 * @property {number | number[]} [buzz] Milliseconds of vibration, or of on and off by turns.
 * @property {number[][]} notes Each is [hertz, hertz at its end, start in seconds, length in seconds].
 */

/** @satisfies {Record<string, Signal>} */
const SIGNALS = {
  tap: { wave: "triangle", buzz: 8, notes: [[900, 500, 0, 0.04]] },
  order: { wave: "sine", buzz: 40, notes: [[660, 660, 0, 0.08], [990, 990, 0.09, 0.12]] },
  good: {
    wave: "triangle",
    buzz: [20, 40, 20],
    notes: [[784, 784, 0, 0.08], [1047, 1047, 0.07, 0.08], [1568, 1568, 0.14, 0.18]],
  },
  bad: { wave: "sawtooth", buzz: 300, notes: [[220, 45, 0, 0.45], [233, 50, 0, 0.45]] },
  hurry: { wave: "square", buzz: 15, notes: [[1320, 1320, 0, 0.04], [1320, 1320, 0.12, 0.04]] },
  ready: { wave: "sawtooth", buzz: [60, 60, 160], notes: [[110, 1200, 0, 0.5]] },
  count: { wave: "square", buzz: 25, notes: [[523, 523, 0, 0.12]] },
  go: { wave: "square", buzz: 120, notes: [[1047, 1047, 0, 0.35]] },
  drop: { wave: "sine", buzz: 35, notes: [[1500, 300, 0, 0.5]] },
  hit: { wave: "sawtooth", buzz: 90, notes: [[160, 60, 0, 0.15]] },
  victory: {
    wave: "triangle",
    buzz: [80, 50, 80, 50, 300],
    notes: [[523, 523, 0, 0.14], [659, 659, 0.13, 0.14], [784, 784, 0.26, 0.14], [1047, 1047, 0.39, 0.6], [1319, 1319, 0.39, 0.6]],
  },
  defeat: { wave: "triangle", buzz: 120, notes: [[392, 392, 0, 0.2], [330, 330, 0.2, 0.2], [262, 247, 0.4, 0.5]] },
};

/** @type {AudioContext | null} */
export let speaker = null;

export let muted = stored.trekkinMuted === "true";

export function toggleMute() {
  muted = !muted;
  stored.trekkinMuted = String(muted);
  chooseAudioSession();
}

/** An iPhone's silent switch mutes all but "playback". That stops the player's music, so a muted page gives way. */
function chooseAudioSession() {
  const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
  if (audioSession) audioSession.type = muted ? "ambient" : "playback";
}

for (const kind of ["pointerup", "keydown"]) {
  addEventListener(kind, () => {
    chooseAudioSession();
    speaker ??= new AudioContext();
    speaker.resume();
    navigator.wakeLock?.request().catch(() => {}); // There is one only over HTTPS.
  });
}

/** @param {Element} element */
export function shake(element) {
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  element.animate({ translate: ["0", "-9px 4px", "7px -5px", "-4px 2px", "0"] }, 320);
}

/** @param {keyof typeof SIGNALS} name */
export const signal = (name) => sound(SIGNALS[name]);

/** @param {Signal} signal For a game with signals of its own. */
export function sound({ wave, buzz, notes }, volume = 1) {
  if (speaker && buzz) navigator.vibrate?.(buzz);
  if (muted || speaker?.state !== "running") return;
  for (const [hertz, lastHertz, after, length] of notes) {
    const start = speaker.currentTime + after;
    const tone = new OscillatorNode(speaker, { type: wave });
    const level = new GainNode(speaker);
    tone.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(lastHertz, start + length);
    level.gain.setValueAtTime(0.2 * volume, start).exponentialRampToValueAtTime(0.01 * volume, start + length);
    tone.connect(level).connect(speaker.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
