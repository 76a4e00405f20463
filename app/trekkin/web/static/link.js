// The phone's line to its seat. It is remade whenever it might be dead: the server sorts out which
// is the newest, and tells that one everything.

const SILENCE_MS = 7000;
const OPEN_WITHIN_MS = 4000;
const RETRY_MS = [0, 250, 500, 1000, 2000];
const LEAVING = 4000;
const FAREWELL_MS = 400;

function ownToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    return (localStorage.trekkinToken ??= fresh);
  } catch {
    return fresh; // Storage is blocked, so the seat lasts only as long as the page.
  }
}

export class Link {
  #url;
  #token = ownToken();
  #listeners = new Map();
  #socket = null;
  #timer = 0;
  #failures = 0;
  #wanted = false;

  constructor(path) {
    this.#url = `${location.protocol.replace("http", "ws")}//${location.host}${path}`;
    // With no wake lock over plain HTTP, screens do go dark. Say so at once, and be quick back.
    const review = () => (document.hidden ? this.#hangUp() : this.#wanted && this.#dial());
    document.addEventListener("visibilitychange", review);
    addEventListener("online", review);
    addEventListener("pageshow", (event) => event.persisted && review());
  }

  /** Besides the server's messages there are "offline", and "binary" with an ArrayBuffer. */
  on(message, listener) {
    this.#listeners.set(message, [...(this.#listeners.get(message) ?? []), listener]);
  }

  send(message, data) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify({ message, data }));
    return isOpen;
  }

  open() {
    this.#wanted = true;
    this.#dial();
  }

  close() {
    this.#wanted = false;
    this.#hangUp();
  }

  /** Gives up the seat, which is otherwise kept. Resolves once it is safe to leave the page. */
  leave() {
    const socket = this.#socket;
    socket?.close(LEAVING);
    this.close();
    return new Promise((resolve) => {
      socket?.addEventListener("close", resolve);
      setTimeout(resolve, socket ? FAREWELL_MS : 0);
    });
  }

  #dial() {
    this.#hangUp();
    const url = new URL(this.#url);
    url.searchParams.set("unix_s", Date.now() / 1000); // A Pi has no clock of its own.
    const socket = (this.#socket = new WebSocket(url));
    socket.binaryType = "arraybuffer";
    this.#redialIn(OPEN_WITHIN_MS);
    socket.onopen = () => this.send("join", { token: this.#token });
    socket.onclose = () => {
      this.#tell("offline");
      this.#redialIn(RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]);
    };
    socket.onmessage = (event) => {
      const { message, data } = typeof event.data === "string" ? JSON.parse(event.data) : { message: "binary", data: event.data };
      this.#failures = 0;
      this.#redialIn(SILENCE_MS);
      if (message === "refused") this.close();
      this.#tell(message, data);
    };
  }

  #redialIn(delayMs) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#tell("offline");
      this.#dial();
    }, delayMs);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  #tell(message, data) {
    for (const listener of this.#listeners.get(message) ?? []) listener(data);
  }
}
