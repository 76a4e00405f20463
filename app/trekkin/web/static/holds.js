// What a player is holding down, with any number of fingers and keys.

/** @typedef {{ move?: (event: PointerEvent) => void, end: (wasLifted: boolean) => void }} Finger */

export class Holds {
  /** @type {Set<string>} */
  held = new Set();
  /** Called when all is let go of, so that a controller can forget its fingers. */
  onLetGo = () => {};
  #keys;
  /** @type {Map<string | number, string[]>} */
  #holders = new Map();
  #isLive = false;

  /** @param {Record<string, string[]>} keys Each action's key codes. */
  constructor(keys) {
    this.#keys = keys;
    addEventListener("keydown", (event) => this.#key(event, true));
    addEventListener("keyup", (event) => this.#key(event, false));
    // No release is ever heard of once the page has lost the player.
    addEventListener("blur", () => this.letGo());
    document.addEventListener("visibilitychange", () => this.letGo());
  }

  /** @param {string[]} _pressed @param {string[]} _released For a subclass. */
  changed(_pressed, _released) {}

  get isLive() {
    return this.#isLive;
  }

  set isLive(isLive) {
    if (this.#isLive && !isLive) this.letGo();
    this.#isLive = isLive;
  }

  /**
   * @param {string | number} holder One finger, key or pad.
   * @param {string[]} actions All that it now holds.
   */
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

  /** @param {KeyboardEvent} event @param {boolean} down */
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

/**
 * Follows each finger that lands on `surface`.
 * @param {HTMLElement} surface @param {Holds} holds
 * @param {(landing: PointerEvent) => Finger | undefined | void} begin
 */
export function followFingers(surface, holds, begin) {
  /** @type {Map<number, Finger | undefined>} */
  const fingers = new Map();
  /** @param {number} id @param {boolean} wasLifted */
  function end(id, wasLifted) {
    const finger = fingers.get(id);
    fingers.delete(id);
    finger?.end(wasLifted);
    holds.hold(id);
  }
  surface.onpointerdown = (event) => {
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, begin(event) ?? undefined);
  };
  surface.onpointermove = (event) => fingers.get(event.pointerId)?.move?.(event);
  surface.onpointerup = (event) => end(event.pointerId, true);
  surface.onpointercancel = surface.onlostpointercapture = (event) => end(event.pointerId, false);
  surface.oncontextmenu = (event) => event.preventDefault();
  holds.onLetGo = () => {
    for (const id of [...fingers.keys()]) end(id, false);
  };
}

/**
 * How far a finger is from the middle of `element`, in pixels.
 * @param {Element} element @param {{ clientX: number, clientY: number }} finger
 */
export function offsetFrom(element, { clientX, clientY }) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [clientX - x - width / 2, clientY - y - height / 2];
}
