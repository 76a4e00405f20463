// A phone as a panel: the readout above, and the controls below.

import { menuButton, soundButton } from "/static/header_buttons.js";
import { listenForInitials } from "/static/overlays.js";
import { el, figure, patch } from "/static/dom.js";
import { shake, signal } from "/static/sound_and_vibration.js";
import { build } from "./controls.js";
import { curtain } from "./ending.js";

const HURRY_PERCENT = 25;
const SHOUT = / says /;

export function mount(stage, link, game) {
  const header = el("header.gauges");
  const command = el("p", { id: "command", "aria-live": "assertive" });
  const status = el("p", { id: "status" });
  const timer = el("i.timer", { id: "timer" });
  const extra = el("div.extra");
  const readout = el("section.card.readout", {}, status, command, extra, timer);
  const grid = el("div.controls");
  const cover = el("section.curtain");
  stage.append(el("div.bridge", {}, header, readout, grid, cover));

  let controls = [];
  let scene = null;
  let countdownEnds = 0;
  let percent = 0;
  const press = listenForInitials(link, () => scene?.initials?.yours);

  function send(id, state) {
    const sent = link.send("set-state", { id, state });
    if (sent && state !== "up") signal("tap");
    return sent;
  }

  function flash(element, tint) {
    element?.animate([{ filter: `drop-shadow(0 0 14px var(--${tint})) brightness(1.9)` }, {}], 450);
  }

  /** Until a player is on duty, the control that is asked for glows: that is the whole tutorial. */
  function pointTheWay() {
    for (const [index, control] of controls.entries()) {
      const isAsked = Object.values(control.actions).includes(command.textContent);
      grid.children[index].classList.toggle("asked", isAsked && !scene?.on_duty);
    }
  }

  function gauges() {
    const flying = ["new-mission", "playing", "end-wait"].includes(scene.phase);
    const pips = Array.from({ length: scene.full_hull }, (_, at) => el(at < scene.hull ? "i.lit" : "i"));
    return [
      el("b.number.figure", { "aria-label": `Phone ${scene.number}` }, scene.number),
      flying
        ? el("span.where", {}, el("span.title", {}, `M${scene.mission}`), el("span.figure", { id: "score" }, figure(scene.score)))
        : el("span.where.title", {}, scene.on_duty ? scene.ship : "TREKKIN'"),
      flying && el("span.hull", { id: "hull", role: "meter", "aria-label": "Hull", "aria-valuemax": scene.full_hull, "aria-valuenow": scene.hull }, "HULL", el("span", {}, pips)),
      !(flying && scene.on_duty) && menuButton(game),
      soundButton(),
    ];
  }

  function waiting() {
    if (!scene.on_duty || !["start-wait", "end-wait"].includes(scene.phase)) return [];
    const seconds = Math.max(0, Math.round((countdownEnds - performance.now()) / 1000));
    if (scene.phase === "start-wait" && scene.left_s !== null) {
      return [el("span.title.launch", {}, `LAUNCH IN ${seconds}`)];
    }
    const robot = el("button.button.pink", { onclick: () => link.send("add-robot") }, "Add a robot");
    const need = scene.left_s === null ? `Need ${scene.crew_needed} more crew` : `${seconds} s left`;
    return [el("span", {}, need), scene.can_add_robot && robot];
  }

  function draw() {
    if (!scene) return;
    patch(header, gauges());
    patch(extra, waiting());
    patch(cover, curtain(scene, press));
    cover.hidden = !cover.firstChild;
    grid.inert = !cover.hidden;
    stage.classList.toggle("alert", scene.warning && !scene.paused);
    pointTheWay();
  }

  link.on("set-controls", (data) => {
    const isNew = data.controls[0]?.id !== controls[0]?.id;
    controls = data.controls;
    grid.replaceChildren(...controls.map((control) => build(control, send)));
    grid.classList.toggle("fresh", isNew);
    pointTheWay();
  });
  link.on("set-scene", (data) => {
    if (data.on_duty && scene && !scene.on_duty) signal("ready");
    scene = data;
    countdownEnds = performance.now() + 1000 * scene.left_s;
    draw();
  });
  link.on("set-display", ({ message }) => {
    if (message && message !== command.textContent && scene?.phase === "playing" && scene.on_duty) signal("order");
    command.textContent = message;
    command.classList.toggle("long", message.length > 44);
    pointTheWay();
  });
  link.on("set-status", ({ message }) => {
    status.textContent = message;
    status.classList.toggle("shout", SHOUT.test(message));
  });
  link.on("set-progress", ({ value }) => {
    const hurry = value > 0 && value <= HURRY_PERCENT && scene?.on_duty;
    if (hurry && percent > HURRY_PERCENT) signal("hurry");
    timer.classList.toggle("refilled", value > percent);
    timer.style.scale = `${(percent = value) / 100} 1`;
    readout.classList.toggle("red", Boolean(hurry));
  });
  link.on("verdict", ({ done, control }) => {
    signal(done ? "good" : "bad");
    flash(grid.children[controls.findIndex((each) => each.id === control)] ?? readout, done ? "green" : "red");
    if (!done) shake(stage);
  });
  setInterval(() => scene?.left_s && !scene.paused && patch(extra, waiting()), 250);
}
