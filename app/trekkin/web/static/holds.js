// What a player is holding down, with any number of fingers and keys.

export class Holds {
  held = new Set();
  /** Called when all is let go of, so that a controller can forget its fingers. */
  onLetGo = () => {};
  #keys;
  #holders = new Map();
  #isLive = false;

  /** `keys` has each action's key codes. A subclass hears `changed(pressed, released)`. */
  constructor(keys) {
    this.#keys = keys;
    addEventListener("keydown", (event) => this.#key(event, true));
    addEventListener("keyup", (event) => this.#key(event, false));
    // No release is ever heard of once the page has lost the player.
    addEventListener("blur", () => this.letGo());
    document.addEventListener("visibilitychange", () => this.letGo());
  }

  get isLive() {
    return this.#isLive;
  }

  set isLive(isLive) {
    if (this.#isLive && !isLive) this.letGo();
    this.#isLive = isLive;
  }

  /** `holder` is one finger, key or pad, and `actions` is all that it now holds. */
  hold(holder, ...actions) {
    if (actions.length && this.#isLive) this.#holders.set(holder, actions);
    else this.#holders.delete(holder);
    this.#review();
  }

  letGo() {
    this.#holders.clear();
    this.#review();
    this.onLetGo();
  }

  #key(event, down) {
    const action = Object.keys(this.#keys).find((each) => this.#keys[each].includes(event.code));
    if (!action || !this.#isLive || (down && (event.ctrlKey || event.metaKey || event.altKey))) return;
    event.preventDefault();
    this.hold(event.code, ...(down ? [action] : []));
  }

  #review() {
    const [before, now] = [this.held, new Set([...this.#holders.values()].flat())];
    const pressed = [...now].filter((action) => !before.has(action));
    const released = [...before].filter((action) => !now.has(action));
    this.held = now;
    if (pressed.length || released.length) this.changed(pressed, released);
  }
}

/** Follows each finger that lands on `surface`. `begin` returns its `move` and `end`, or nothing. */
export function followFingers(surface, holds, begin) {
  const fingers = new Map();
  function end(id, wasLifted) {
    const finger = fingers.get(id);
    fingers.delete(id);
    finger?.end(wasLifted);
    holds.hold(id);
  }
  surface.onpointerdown = (event) => {
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, begin(event));
  };
  surface.onpointermove = (event) => fingers.get(event.pointerId)?.move?.(event);
  surface.onpointerup = (event) => end(event.pointerId, true);
  surface.onpointercancel = surface.onlostpointercapture = (event) => end(event.pointerId, false);
  surface.oncontextmenu = (event) => event.preventDefault();
  holds.onLetGo = () => [...fingers.keys()].forEach((id) => end(id, false));
}

/** How far a finger is from the middle of `element`, in pixels. */
export function offsetFrom(element, { clientX, clientY }) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [clientX - x - width / 2, clientY - y - height / 2];
}
