// A phone in the field: the live map, or a point with two buttons.

import { menuButton, soundButton } from "/static/header_buttons.js";
import { el, patch } from "/static/dom.js";
import { signal } from "/static/sound_and_vibration.js";
import { emblem, headline, map, scores } from "./board.js";
import { Point } from "./point.js";
import { countdown, news, standing, TEAMS, ticking } from "./words.js";

const CHOSEN_FOR_MS = 4000;
/** While the clock runs, a map comes every second. */
const MAP_IS_LATE_MS = 1500;
const GUESS_EVERY_MS = 100;

function holdButton(team, point) {
  const press = () => point.press(team) && signal("tap");
  const release = () => point.release(team);
  const isKey = (event) => [" ", "Enter"].includes(event.key) && !event.repeat;
  return el(
    `button.hold.${team}`,
    {
      id: `hold-${team}`,
      "aria-pressed": point.held === team,
      onpointerdown: (event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        press();
      },
      onlostpointercapture: release,
      onkeydown: (event) => isKey(event) && press(),
      onkeyup: (event) => isKey(event) && release(),
      oncontextmenu: (event) => event.preventDefault(),
    },
    emblem(team),
    el("span.title", {}, TEAMS[team]),
  );
}

/** What the point's own screen says: a headline, a line under it, and a tint. */
function pointNews({ state, nodeID }, view, guessed) {
  if (!state) return ["Calling…", "Saying hello to the kiosk", "violet"];
  if (state.status === "waiting") return [state.code, "Ask the referee to adopt this code", "amber"];
  const own = guessed ?? view.points.find(({ node }) => node === nodeID);
  if (state.phase !== "running") return [state.name, news(view).slice(0, 2).join(". "), state.winner ?? "violet"];
  if (own?.bomb === "armed") return [countdown(own.fuse_left_s), "Armed! Hold to defuse", "amber"];
  return [state.name, own ? standing(own) : "Not in this game", own?.owner ?? "cyan"];
}

/** `guessed` stands in for the kiosk's word while that cannot be had. */
function asPoint(point, view, isOffline, guessed) {
  const [title, line, tint] = pointNews(point, view, guessed);
  const lights = guessed?.leds ?? point.state?.leds ?? "";
  const leds = [...(lights || "........")].map((led) => emblem({ R: "red", B: "blu" }[led]));
  const trouble = isOffline ? `Out of range. Presses kept: ${point.unsent}` : point.refusal;
  return el(
    "div.point",
    { id: "point" },
    el(
      `div.card.readout.news.${tint}`,
      {},
      el("h2", { id: "point-name" }, title),
      el("div", { id: "point-news", role: "status" }, el("p", {}, line), trouble && el("p.trouble", {}, trouble)),
      el("div.leds", { id: "leds", "data-leds": lights }, leds),
    ),
    Object.keys(TEAMS).map((team) => holdButton(team, point)),
  );
}

function asMap(view, chosen, choose) {
  const point = view.points.find(({ node }) => node === chosen);
  const words = point ? el("div.news.cyan", {}, el("h2", {}, point.name), el("p", {}, standing(point))) : headline(view);
  return el("div.overview", { id: "overview" }, map(view.points, chosen, (_, nearest) => choose(nearest?.node)), words);
}

function sound(before, view) {
  if (view.demo || !before) return;
  if (view.phase !== before.phase) return signal({ running: "go", over: "victory" }[view.phase] ?? "order");
  if (ticking(view) && !ticking(before)) return signal("hurry");
  if (Object.keys(TEAMS).some((team) => view[team].points > before[team].points)) signal("good");
}

export function mount(stage, link, game) {
  const [corner, body] = [el("div.switch"), el("div.body")];
  let [view, chosen, unchoose, isOffline] = [null, null, 0, false];
  const point = new Point(link, () => view && draw());

  function choose(node) {
    chosen = node;
    clearTimeout(unchoose);
    if (node) unchoose = setTimeout(choose, CHOSEN_FOR_MS);
    draw();
  }

  const isGuessing = () => point.isOn && view?.phase === "running" && (isOffline || point.mapAge_ms > MAP_IS_LATE_MS);

  function draw() {
    const [label, onclick] = point.isOn ? ["Back to the map", () => point.switchOff()] : ["Be a point", () => point.switchOn()];
    const [shown, guessed] = isGuessing() ? [{ ...view, elapsed_s: view.elapsed_s + point.mapAge_ms / 1000 }, point.guess(view)] : [view, null];
    game.stayWhenPinned(point.isOn);
    patch(corner, [el("button.button.violet", { onclick }, label)]);
    patch(body, [scores(shown), point.isOn ? asPoint(point, view, isOffline, guessed) : asMap(view, chosen, choose)]);
  }

  stage.append(el("div.field-game", {}, el("header", {}, menuButton(game), corner, soundButton()), body));
  new ResizeObserver(() => view && draw()).observe(body);
  setInterval(() => isGuessing() && draw(), GUESS_EVERY_MS);
  document.fonts.addEventListener("loadingdone", () => view && draw()); // Names are placed by their width.
  link.on("map", (fresh) => {
    sound(view, fresh);
    const isFirst = !view;
    [view, isOffline] = [fresh, false];
    draw();
    if (isFirst) draw(); // The land is cut to the size that the map turned out to have.
  });
  link.on("offline", () => {
    isOffline = true;
    if (view) draw();
  });
}
