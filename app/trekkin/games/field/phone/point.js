// The phone as a node. A press is kept, through a reload too, until the server says that it is safe.

import { guessPoint } from "./guess.js";

const STORE = "trekkinFieldPoint";
const BEAT_MS = 5000;
const IN_A_MESSAGE = 64;
const MOST_KEPT = 900;

const randomHex = (bytes) => Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export class Point {
  /** The server's last word on this node. */
  state = null;
  refusal = "";
  #link;
  #changed;
  #kept = { nodeID: `phone-${randomHex(4)}`, key: randomHex(16), isOn: false, events: [], date: 0 };
  #sentSeq = 0;
  #ticks = performance.now();
  /** When the last map came, and the moves that it may not have known of. */
  #sinceMap = { at: 0, moves: [] };

  constructor(link, changed) {
    [this.#link, this.#changed] = [link, changed];
    this.#recall();
    link.on("seated", () => {
      this.#recall(); // Another tab may have been the point meanwhile.
      this.#speak("hello");
    });
    link.on("state", (state) => {
      [this.state, this.refusal] = [state, ""];
      changed();
    });
    link.on("map", () => (this.#sinceMap = { at: this.#uptime(), moves: this.#kept.events }));
    const isAmong = (events) => ({ seq }) => events.some((each) => each[0] === this.#kept.boot && each[1] === seq);
    link.on("ack", ({ events }) => this.#forget(isAmong(events)));
    link.on("rejected", ({ reason, message, events = [] }) => {
      const isHopeless = ["malformed", "not-adopted"].includes(reason);
      if (reason === "unknown-node") this.state = null;
      this.refusal = reason === "not-adopted" ? "" : message;
      this.#forget((event) => (isHopeless && event.seq <= this.#sentSeq) || isAmong(events)(event));
    });
    setInterval(() => this.#speak(this.state?.status === "adopted" ? "report" : "hello"), BEAT_MS);
    // A page that is reloaded or put away never hears its finger lift.
    for (const kind of ["blur", "pagehide"]) addEventListener(kind, () => this.release());
    document.addEventListener("visibilitychange", () => this.release());
  }

  get nodeID() {
    return this.#kept.nodeID;
  }

  get isOn() {
    return this.#kept.isOn;
  }

  get held() {
    return this.#kept.held;
  }

  get unsent() {
    return this.#kept.events.filter(({ event }) => event === "buttonPress").length;
  }

  get mapAge_ms() {
    return this.#uptime() - this.#sinceMap.at;
  }

  /** This point as it must be by now, given the last map of a running game. Null if it is not in that game. */
  guess(view) {
    const own = view.points.find(({ node }) => node === this.nodeID);
    const moves = this.#sinceMap.moves.map((move) => ({ ...move, after_ms: move.at - this.#sinceMap.at }));
    return own ? guessPoint(view, own, moves, this.mapAge_ms) : null;
  }

  switchOn() {
    this.#keep({ isOn: true });
    this.#speak("hello");
  }

  switchOff() {
    this.release();
    this.#send("goodbye");
    this.#keep({ isOn: false });
  }

  /** As on a box, one button does nothing while the other is down. Returns whether it counts. */
  press(button) {
    if (this.held) return false;
    if (this.#kept.events.length >= MOST_KEPT) {
      this.refusal = "This phone can keep no more presses. Bring it into range.";
      this.#changed();
      return false;
    }
    this.#note("buttonPress", button, this.#uptime());
    return true;
  }

  release(button = this.held) {
    if (button && button === this.held) this.#note("buttonRelease", button, this.#uptime());
  }

  #note(event, button, at) {
    const seq = this.#kept.seq + 1;
    const move = { event, button, seq, at };
    this.#sinceMap.moves = [...this.#sinceMap.moves, move];
    this.#keep({ seq, held: event === "buttonPress" && button, events: [...this.#kept.events, move] });
    this.#flush();
  }

  /** The page's own clock stops for sleep and reloads, and the date can be set back. One is right. */
  #uptime() {
    const [kept, date, ticks] = [this.#kept, Date.now(), performance.now()];
    kept.uptime += Math.max(date - kept.date, ticks - this.#ticks);
    [kept.date, this.#ticks] = [date, ticks];
    return Math.round(kept.uptime);
  }

  #speak(message) {
    if (this.isOn) this.#send(message, message === "hello" && { name: `Phone ${parseInt(this.nodeID.slice(-2), 16)}`, hardware: { type: "phone" } });
    this.#sentSeq = 0;
    this.#flush();
  }

  #flush() {
    const fresh = this.#kept.events.filter(({ seq }) => seq > this.#sentSeq);
    for (let start = 0; start < fresh.length; start += IN_A_MESSAGE) {
      const events = fresh.slice(start, start + IN_A_MESSAGE);
      if (this.#send("events", { events })) this.#sentSeq = events.at(-1).seq;
    }
  }

  #send(message, more) {
    const { nodeID, key, boot } = this.#kept;
    return this.#link.send(message, { nodeID, key, boot, uptime: this.#uptime(), ...more });
  }

  #forget(isDone) {
    this.#keep({ events: this.#kept.events.filter((event) => !isDone(event)) });
  }

  #keep(changes) {
    Object.assign(this.#kept, changes);
    try {
      localStorage[STORE] = JSON.stringify(this.#kept);
    } catch {
      // Storage is blocked, so this is a point only as long as the page lasts.
    }
    this.#changed();
  }

  /** Presses that still wait keep their `boot`, since the server knows how to date that one. */
  #recall() {
    const { boot, held } = this.#kept;
    try {
      const stored = JSON.parse(localStorage[STORE]);
      if (stored.date > this.#kept.date) Object.assign(this.#kept, stored);
    } catch {
      // Nothing was kept.
    }
    const kept = this.#kept;
    if (kept.held && !held) this.#note("buttonRelease", kept.held, Math.round(kept.uptime));
    if (!boot && !kept.events.length) this.#keep({ boot: randomHex(8), date: Date.now(), uptime: 0, seq: 0 });
  }
}
