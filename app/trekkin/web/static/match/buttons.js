// The buttons of a gamepad, held by fingers and keys, and kept in step with the server.

const REMIND_MS = 400;
const KEYS = {
  up: ["KeyW", "ArrowUp", "Numpad8"],
  left: ["KeyA", "ArrowLeft", "Numpad4"],
  down: ["KeyS", "ArrowDown", "Numpad5"],
  right: ["KeyD", "ArrowRight", "Numpad6"],
  confirm: ["Space", "Enter", "Numpad0"],
};

export class Buttons {
  #link;
  #holders = new Map();
  #held = new Set();
  #isLive = false;
  /** Called with the set that is held, whenever it changes. */
  onChange = () => {};
  /** Called when all is let go of, so that a controller can forget its fingers. */
  onLetGo = () => {};

  constructor(link) {
    this.#link = link;
    addEventListener("keydown", (event) => this.#key(event, true));
    addEventListener("keyup", (event) => this.#key(event, false));
    // No release is ever heard of once the page has lost the player.
    addEventListener("blur", () => this.#letGo());
    document.addEventListener("visibilitychange", () => this.#letGo());
    // The server lets go for a phone that falls silent, and for one that has reconnected.
    const remind = () => this.#held.size && link.send("still-holding", { buttons: [...this.#held] });
    setInterval(remind, REMIND_MS);
    link.on("seated", remind);
  }

  set isLive(isLive) {
    if (this.#isLive && !isLive) this.#letGo();
    this.#isLive = isLive;
  }

  /** `holder` is one finger or key, and `buttons` is all that it now holds. */
  hold(holder, ...buttons) {
    if (buttons.length && this.#isLive) this.#holders.set(holder, buttons);
    else this.#holders.delete(holder);
    this.#tell();
  }

  #key(event, down) {
    const button = Object.keys(KEYS).find((each) => KEYS[each].includes(event.code));
    if (!button || !this.#isLive || (down && (event.ctrlKey || event.metaKey || event.altKey))) return;
    event.preventDefault();
    this.hold(event.code, ...(down ? [button] : []));
  }

  #letGo() {
    this.#holders.clear();
    this.#tell();
    this.onLetGo();
  }

  #tell() {
    const [before, now] = [this.#held, new Set([...this.#holders.values()].flat())];
    const changed = [...before, ...now].filter((button) => before.has(button) !== now.has(button));
    this.#held = now;
    for (const button of changed) this.#link.send("hold", { button, down: now.has(button) });
    if (changed.length) this.onChange(now);
  }
}

/** Follows each finger that lands on `surface`. `begin` returns its `move` and `end`, or nothing. */
export function followFingers(surface, buttons, begin) {
  const fingers = new Map();
  function end(id, wasLifted) {
    const finger = fingers.get(id);
    fingers.delete(id);
    finger?.end(wasLifted);
    buttons.hold(id);
  }
  surface.onpointerdown = (event) => {
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, begin(event));
  };
  surface.onpointermove = (event) => fingers.get(event.pointerId)?.move?.(event);
  surface.onpointerup = (event) => end(event.pointerId, true);
  surface.onpointercancel = surface.onlostpointercapture = (event) => end(event.pointerId, false);
  surface.oncontextmenu = (event) => event.preventDefault();
  buttons.onLetGo = () => [...fingers.keys()].forEach((id) => end(id, false));
}

/** How far a finger is from the middle of `element`, in pixels. */
export function offsetFrom(element, { clientX, clientY }) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [clientX - x - width / 2, clientY - y - height / 2];
}
