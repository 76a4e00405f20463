// The page for running the room.

import { el, figure } from "../dom.js";
import { API, ask, order } from "./api.js";
import { button, card, choice, pager, playerName, tile } from "./parts.js";

const PHASES = {
  attract: "Waiting for players",
  "start-wait": "Crew boarding",
  "new-mission": "New mission",
  playing: "Playing",
  "end-wait": "Crew needed",
  "game-over": "Game over",
};
const DIFFICULTIES = [["easy", "Easy"], ["normal", "Normal"], ["hard", "Hard"]];
const PICTURE_EVERY_MS = 1500;

let picture = "";
let pictureAsked = -Infinity;

/** Only while this page is in view, since each one costs the big screen a frame. */
async function refreshPicture(view) {
  if (document.hidden || performance.now() - pictureAsked < PICTURE_EVERY_MS) return;
  pictureAsked = Infinity;
  const answer = await fetch(`${API}/screen.jpg`).catch(() => null);
  const stale = picture;
  picture = answer?.ok ? URL.createObjectURL(await answer.blob()) : "";
  pictureAsked = performance.now();
  view.draw();
  setTimeout(() => (URL.revokeObjectURL(stale), view.draw()), PICTURE_EVERY_MS + 10);
}

function screen(state, view) {
  const isDrawing = state.display.state === "drawing";
  if (isDrawing) refreshPicture(view);
  if (isDrawing && picture) return el("img.screen", { src: picture, alt: "The big screen" });
  const why = { off: "Running with no big screen", "no-screen": "No screen is plugged in" };
  return el("p.screen.quiet", {}, why[state.display.state] ?? "Fetching the picture…");
}

async function endRound() {
  if (await ask("End this round now? Its score so far is kept.", "End round")) order("end-round", {}, "Round ended");
}

function now(state) {
  const idle = state.phase === "attract";
  return card(
    state.paused ? "Paused" : (PHASES[state.phase] ?? state.phase),
    state.paused ? "amber" : "green",
    el(
      "div.tiles",
      {},
      tile("Mission", idle ? "–" : state.mission),
      tile("Hull", idle ? "–" : state.hull),
      tile("Score", idle ? "–" : figure(state.score)),
    ),
    el(
      "div.row",
      {},
      state.paused ? button("Resume", "green.main", () => order("resume")) : button("Pause", "amber", () => order("pause")),
      button("End round", "red", endRound, { disabled: idle }),
    ),
  );
}

function settings(state) {
  const { difficulty } = state.games.find((game) => game.name === state.game);
  const games = [["", "Take turns"], ...state.games.map((game) => [game.name, game.title])];
  const setVolume = (event) => order("volume", { volume: event.target.valueAsNumber });
  return card(
    "Settings",
    "violet",
    difficulty &&
      choice("Difficulty", DIFFICULTIES, difficulty, (value) =>
        order("difficulty", { difficulty: value }, state.busy && "It applies from the next launch"),
      ),
    el(
      "label.field",
      {},
      el("span.quiet", {}, `Volume ${state.volume} %`),
      el("input", { type: "range", min: 0, max: 100, step: 5, value: state.volume, onchange: setVolume }),
    ),
    choice("Game on the big screen", games, state.pinned_game, (game) => order("pin-game", { game })),
  );
}

function players(state, view) {
  const rows = state.players.map((player) => {
    const onDuty = ["ready", "active"].includes(player.state);
    const remove = () => order("remove-player", { player: player.number }, `${playerName(player)} removed`);
    return el(
      "li",
      { id: `player-${player.number}` },
      el(`i.lamp.${onDuty ? "green" : "slate"}`),
      el("div.grow", {}, el("b", {}, playerName(player)), el("p.quiet.clip", {}, onDuty ? player.showing || "On duty" : "Idle")),
      (onDuty || player.kind !== "panel") && button("Remove", "slate", remove),
    );
  });
  const { seated, seats, waiting } = state.phones;
  return card(
    "Players",
    "pink",
    el("p.quiet", {}, `${seated} of ${seats} phones seated, ${waiting} in the queue`),
    rows.length > 0 && el("ul.list", {}, rows),
    pager(state, view),
    button("Add a bot", "pink", () => order("add-bot")),
  );
}

export function live(state, view) {
  return [
    el("div.stack", {}, now(state), card("Big screen", "cyan", screen(state, view))),
    el("div.stack", {}, players(state, view), settings(state)),
  ];
}
