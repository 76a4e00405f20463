// Asteria's cockpit: wires the server, the controls and the picture together.

import { pause } from "/static/overlays.js";
import { el, patch } from "/static/dom.js";
import { signal } from "/static/sound_and_vibration.js";
import { keepLoggedIn } from "./account.js";
import { Camera } from "./camera.js";
import { epitaph, results } from "./cards.js";
import { Controls } from "./controls.js";
import { buttons, instruments, notices } from "./deck.js";
import { TABS, drawer } from "./drawer.js";
import { mark } from "./marks.js";
import { followNews, holdAnswers, newState } from "./news.js";
import { noise } from "./noises.js";
import { Painter } from "./painter.js";
import { Scenery } from "./scenery.js";
import { Sights } from "./sights.js";
import { length, minus } from "./vectors.js";
import { World } from "./world.js";

const LONGEST_FRAME_S = 0.25;
const HEARD_WITHIN_M = 600;
const REFRESH_MS = 2000;
const REQUESTS = { crew: "RequestCrews", scores: "RequestHighScores" };
const KEYS = { KeyT: "chat", KeyC: "crew", KeyH: "scores" };
const drawings = await (await fetch(new URL("models.json", import.meta.url))).json();

export function mount(stage, link, game) {
  const [view, glass, flash, dish] = [el("canvas", { id: "view" }), el("canvas"), el("div.flash"), el("div.dish")];
  const gl = view.getContext("webgl2", { alpha: false, antialias: false });
  if (!gl) return stage.append(el("section.curtain", {}, el("p", { role: "alert" }, "Asteria needs WebGL 2, which this browser lacks or has switched off.")));

  const [panel, lasting, feed, headlines] = [el("div.panel"), el("div"), el("div", { id: "feed" }), el("div.headlines", { id: "headlines" })];
  const ring = el("div.stick", { id: "stick" }, el("i", {}, mark("helm"), el("kbd", {}, "WASD")));
  const [keys, card, leaves, cover] = [el("div.keys"), el("div.cards"), el("section.drawer"), el("section.curtain")];
  const surface = el("div.surface", { role: "application", "aria-label": "Drag to steer" }, ring, keys);
  const opener = (name) => el("button.corner", { "aria-label": TABS[name].label, onclick: () => act.open(name) }, mark(TABS[name].picture));
  const top = [el("div.corners", {}, ["chat", "crew", "you"].map(opener)), el("div.left", {}, panel, el("div.feed", {}, lasting, feed))];
  const root = el("div.asteria", {}, view, dish, glass, flash, surface, top, headlines, card, leaves, cover);
  stage.append(root);

  const [state, world, camera] = [newState(), new World(link), new Camera()];
  const [scenery, sights] = [new Scenery(new Painter(gl, drawings), camera), new Sights(glass, camera)];
  const controls = new Controls(link, surface, ring);
  let isStale = true;
  let lastMs = 0;

  function set(changes) {
    Object.assign(state, changes);
    controls.isLive = Boolean(state.ship) && !(state.tab || state.farewell || state.round?.paused);
    controls.isLocked = state.status?.locked;
    isStale = true;
  }
  const refresh = () => state.tab in REQUESTS && link.send(REQUESTS[state.tab]);
  const act = {
    set,
    say(message, data) {
      if (link.send(message, data)) signal("tap");
      set({ complaint: "" });
    },
    open(tab) {
      document.activeElement.blur(); // Or Space would press it again, and not fire.
      set({ tab, complaint: "" });
      refresh();
    },
    answer(question, answer) {
      act.say("SendFeedback", { question, answer });
      holdAnswers(set);
    },
    join: (crew, console) => (act.say("JoinCrew", { crew, console }), act.open(null)),
    flyAlone: () => (act.say("LeaveCrew"), act.open(null)),
  };

  function curtain() {
    const again = el("button.button.main.green", { onclick: () => link.open() }, mark("play"), "Play here");
    if (state.farewell) return [el("p", { role: "alert" }, state.farewell.message), again];
    if (state.round?.paused) return pause();
    return state.ship || !state.complaint ? [] : [el("p", { role: "alert" }, state.complaint)];
  }

  function draw() {
    const { ship, death, round, tab } = state;
    const report = round?.phase === "game-over" ? results(state, act) : death && epitaph(state);
    root.style.setProperty("--side", state.factions[ship?.faction]?.colour ?? "");
    root.dataset.view = report ? "report" : (ship?.console ?? "report");
    root.classList.toggle("unsteered", !controls.hasSteered);
    root.classList.toggle("unfired", !controls.hasFired);
    patch(panel, instruments(state));
    patch(lasting, notices(state));
    patch(keys, buttons(state, controls));
    patch(card, [report]);
    patch(leaves, tab ? drawer(state, act, game) : []);
    patch(cover, curtain());
    for (const layer of [leaves, cover]) layer.hidden = !layer.firstChild;
    isStale = false;
  }

  function frame(nowMs) {
    requestAnimationFrame(frame);
    const frameS = Math.min((nowMs - lastMs) / 1000, LONGEST_FRAME_S);
    lastMs = nowMs;
    if (isStale) draw();
    if (stage.hidden || !cover.hidden || !sights.dish) return;
    world.advance(frameS);
    controls.step(frameS, camera.angles);
    camera.follow(state, world.entities, controls.stick, frameS);
    if (state.tab) return; // The drawer hides the view, so the battery is spared.
    scenery.draw(world, state.factions, frameS);
    sights.draw(state, world);
  }

  keepLoggedIn(link, (complaint) => set({ complaint }));
  followNews(link, state, set, { feed, headlines, flash, camera });
  world.onSighting = (entity, sound) => {
    if (entity.type === "blast") scenery.explode(entity.place, entity.size);
    noise(sound, entity.volume * Math.max(0, 1 - length(minus(entity.place, camera.eye)) / HEARD_WITHIN_M) ** 2);
  };
  controls.onChange = (pressed) => {
    if (pressed?.some((action) => keys.querySelector(`#${action}`))) signal("tap");
    isStale = true;
  };
  addEventListener("keydown", (event) => {
    const tab = !state.tab && !event.ctrlKey && !event.metaKey && KEYS[event.code];
    if (tab || event.code === "Escape") act.open(tab || (state.tab ? null : "you"));
  });
  new ResizeObserver(() => {
    [camera.width, camera.height] = [root.clientWidth, root.clientHeight];
    sights.dish = camera.height ? { x: dish.offsetLeft, y: dish.offsetTop, width: dish.offsetWidth } : null;
  }).observe(root);
  setInterval(refresh, REFRESH_MS);
  requestAnimationFrame(frame);
}
