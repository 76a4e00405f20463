import assert from "node:assert/strict";
import { test } from "node:test";
import { Link } from "/static/link.js";
import { fakeClock } from "./fake_clock.js";

/** An open link, whose sockets do only what the test says. */
function openLink(t) {
  const sockets = [];
  globalThis.location = { protocol: "http:", host: "kiosk" };
  globalThis.document = new EventTarget();
  globalThis.WebSocket = class {
    static OPEN = 1;
    sent = [];
    constructor() {
      sockets.push(this);
    }
    open() {
      this.readyState = WebSocket.OPEN;
      this.onopen();
    }
    say(message) {
      this.onmessage({ data: JSON.stringify({ message }) });
    }
    send(text) {
      this.sent.push(JSON.parse(text));
    }
    close() {
      this.isClosed = true;
    }
  };
  const [pass, link] = [fakeClock(t), new Link("/ws/game")];
  link.open();
  return { link, sockets, pass };
}

function setAsleep(hidden) {
  Object.assign(document, { hidden }).dispatchEvent(new Event("visibilitychange"));
}

test("a link with a 2 s round trip connects, and stays though a keep-alive is late", (t) => {
  const { sockets, pass } = openLink(t);
  pass(4000);
  sockets[0].open();
  for (const gapMs of [2000, 5000, 8000, 2000, 5000]) {
    pass(gapMs);
    sockets[0].say("keep-alive");
  }
  assert.equal(sockets.length, 1);
});

test("a silent socket is replaced, and the new one shows the same token", (t) => {
  const { link, sockets, pass } = openLink(t);
  const offline = t.mock.fn();
  link.on("offline", offline);
  sockets[0].open();
  pass(9000);
  assert.equal(link.send("lost"), false);
  sockets[1].open();
  assert.deepEqual(sockets[1].sent, sockets[0].sent);
  assert.deepEqual([sockets[0].isClosed, offline.mock.callCount()], [true, 1]);
});

test("redials slow to one in 2 s, and are quick again once the kiosk has spoken", (t) => {
  const { sockets, pass } = openLink(t);
  function msToRedial() {
    const count = sockets.length;
    sockets.at(-1).onclose();
    let waitedMs = 0;
    for (pass(0); sockets.length === count; pass(50)) waitedMs += 50;
    return waitedMs;
  }
  assert.deepEqual(Array.from({ length: 6 }, msToRedial), [0, 250, 500, 1000, 2000, 2000]);
  sockets.at(-1).say("seated");
  assert.equal(msToRedial(), 0);
});

test("a sleeping phone hangs up, and redials the moment that it wakes", (t) => {
  const { sockets, pass } = openLink(t);
  setAsleep(true);
  pass(60_000);
  assert.deepEqual(sockets.map((each) => each.isClosed), [true]);
  setAsleep(false);
  assert.equal(sockets.length, 2);
});

test("a refused page stays out until it is opened again", (t) => {
  const { link, sockets, pass } = openLink(t);
  sockets[0].say("refused");
  setAsleep(true);
  setAsleep(false);
  pass(60_000);
  assert.equal(sockets.length, 1);
  link.open();
  assert.equal(sockets.length, 2);
});
