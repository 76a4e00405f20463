// The page of any game that is played as a match, from the lobby to the rematch.

import { menuButton, soundButton } from "../header_buttons.js";
import { listenForInitials, pause, signing } from "../overlays.js";
import { el, figure, patch } from "../dom.js";
import { glyph } from "../glyphs.js";
import { shake, signal } from "../sound_and_vibration.js";
import { Buttons } from "./buttons.js";
import { badge, seatOf, standings, wins } from "./seats.js";
import { lobby, outside, prize, result } from "./sheets.js";

const UNDER_WAY = ["get-ready", "playing", "round-over"];
// Thumbs are still going when a match or a signature ends. The server is deaf for a little less.
const MASHING_MS = 1800;
const SIGNED_MS = 700;
const TICK_MS = 100;

/**
 * `makeController(buttons)` is the game's part. It returns:
 *   pad         the element that is touched
 *   lesson      how to play, in a few words
 *   keys        the same for a keyboard, shown where there is a mouse
 *   out         the headline for a player whose `own.alive` is false
 *   hint(own, seat)    a line to read while a round is on
 *   show(own, before)  shows the round's news; `before` is null unless it happened just now
 *   gauge       an element for the readout, if it has one
 * An element in the pad with `data-button` has the class "heard" while the server has it down.
 */
export function mountMatch(stage, link, game, makeController) {
  const buttons = new Buttons(link);
  const controller = makeController(buttons);
  const [header, sheet, cover] = [el("header.bar"), el("section.sheet"), el("section.curtain")];
  const [call, hint] = [el("h2", { id: "call", "aria-live": "assertive" }), el("p", { id: "hint" })];
  const [mark, over] = [el("div.mark"), el("div.over")];
  const readout = el("section.card.readout", {}, mark, call, hint, controller.gauge);
  const cockpit = el("div.cockpit", {}, readout, el("div.deck", {}, controller.pad, over));
  const root = el("div.match", { hidden: true }, header, cockpit, sheet, cover);
  stage.append(root);

  let scene = null;
  let own = {};
  let seconds = null;
  let countdownEnds = 0;
  let settlesAt = 0;
  let isSettled = true;
  let asksForRematch = false;

  const isSigning = () => scene?.signs && isSettled;
  const press = listenForInitials(link, isSigning);
  function say(message, data) {
    const isSent = link.send(message, data);
    if (isSent) signal("tap");
    return isSent;
  }
  const act = {
    play: () => say("play"),
    again: () => (asksForRematch = say("play")),
    addRobot: () => say("add-robot"),
    start() {
      say("hold", { button: "start", down: true });
      link.send("hold", { button: "start", down: false });
    },
  };

  function words() {
    const { phase, round, winner } = scene.match;
    if (phase === "get-ready") return "GET READY";
    if (phase === "playing") return own.alive === false ? controller.out : `ROUND ${round}`;
    if (winner === null) return "A DRAW";
    return winner === scene.seat ? "YOUR ROUND!" : "ROUND OVER";
  }

  function drawCockpit() {
    const { phase, winner } = scene.match;
    const isResting = phase === "round-over" || own.alive === false;
    cockpit.classList.toggle("resting", isResting);
    readout.classList.toggle("red", phase === "playing" && isResting);
    patch(call, [new Text(words())]);
    patch(hint, [new Text(isResting ? "Watch the big screen" : controller.hint(own, scene.seat))]);
    const count = phase === "get-ready" && seconds > 0 && el("b.count.figure", { id: `count-${seconds}` }, seconds);
    const emblem = phase === "round-over" ? prize("flag", winner) : el("div.prize.red", { id: "wreck" }, glyph("crash"));
    patch(over, isResting ? [emblem, standings(scene)] : [count]);
    patch(mark, [badge(scene.seat)]);
  }

  function curtain() {
    if (scene.paused) return pause();
    if (!isSigning()) return [];
    const { initials: text, cursor, place, points: score } = scene.match;
    return signing({ text, cursor, place, score, refused: scene.refused, yours: true, advice: "Sign your initials" }, press);
  }

  function draw() {
    const { phase } = scene.match;
    const player = seatOf(scene);
    const isSteering = Boolean(player) && UNDER_WAY.includes(phase);
    root.style.setProperty("--tint", `var(--seat-${scene.seat ?? 0})`);
    root.hidden = false;
    patch(header, [
      player && phase !== "start-wait"
        ? el("span.standing", {}, badge(scene.seat), isSteering && wins(scene, player), el("span.figure", { id: "score" }, figure(own.points)))
        : el("span.standing.title", {}, player ? game.title : "TREKKIN'"),
      !isSteering && menuButton(game),
      soundButton(),
    ]);
    cockpit.hidden = !isSteering;
    sheet.hidden = isSteering;
    buttons.isLive = isSteering && !scene.paused;
    const view = !player ? outside : phase === "game-over" ? result : lobby;
    if (isSteering) drawCockpit();
    patch(sheet, isSteering ? [] : view({ scene, game, controller, seconds, isSettled, act }));
    patch(cover, curtain());
    cover.hidden = !cover.firstChild;
    sheet.inert = header.inert = !cover.hidden;
  }

  /** Returns whether anything that depends on the time has changed. */
  function tick() {
    const [before, wasSettled, now] = [seconds, isSettled, performance.now()];
    seconds = scene.left_s === null ? null : Math.max(0, Math.ceil((countdownEnds - now) / 1000));
    isSettled = now >= settlesAt;
    const isCounting = scene.match.phase === "get-ready" && scene.seat !== null && !scene.paused;
    if (isCounting && seconds > 0 && seconds !== before) signal("count");
    return seconds !== before || isSettled !== wasSettled;
  }

  function announce({ match, seat }) {
    const hasWon = match.winner === seat;
    if (match.phase === "playing") signal("go");
    else if (match.phase === "round-over" && hasWon) signal("good");
    else if (match.phase === "game-over") signal(hasWon ? "victory" : "defeat");
    else if (match.phase === "start-wait") signal("ready");
  }

  link.on("set-scene", (data) => {
    const [before, now] = [scene, performance.now()];
    scene = data;
    countdownEnds = now + 1000 * scene.left_s;
    if (scene.match.phase !== before?.match.phase) {
      if (scene.match.phase === "game-over") settlesAt = now + MASHING_MS;
      if (before && scene.seat !== null) announce(scene);
    } else if (before.signs && !scene.signs) settlesAt = now + SIGNED_MS;
    tick();
    draw();
  });
  link.on("set-own", (data) => {
    const before = scene?.match.phase === "playing" && own.alive ? own : null;
    own = data;
    if ("alive" in own) controller.show(own, before);
    if (before && own.alive === false) signal("bad"), shake(root);
    if (scene) draw();
  });
  link.on("held", ({ button, down }) => {
    for (const key of controller.pad.querySelectorAll(`[data-button="${button}"]`)) key.classList.toggle("heard", down);
  });
  link.on("seated", () => {
    for (const key of controller.pad.querySelectorAll(".heard")) key.classList.remove("heard");
  });
  for (const message of ["queued", "refused"]) {
    link.on(message, () => {
      scene = null;
      root.hidden = true;
      buttons.isLive = false;
    });
  }
  addEventListener("keydown", (event) => {
    const isForSheet = event.target === document.body && !event.repeat && !event.defaultPrevented && !sheet.inert;
    if (isForSheet && ["Enter", "Space"].includes(event.code)) sheet.querySelector(".big:not([inert])")?.click();
  });
  setInterval(() => {
    if (scene && tick()) draw();
    // The server is also deaf just after someone else has signed, and a tap must not be lost to that.
    asksForRematch &&= scene?.match.phase === "game-over" && seatOf(scene)?.wants_rematch === false;
    if (asksForRematch) link.send("play");
  }, TICK_MS);
}
