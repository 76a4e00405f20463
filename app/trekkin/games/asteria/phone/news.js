// Keeps what the server says, and tells the player's eyes, ears and hands of it.

import { el } from "/static/dom.js";
import { signal } from "/static/sound_and_vibration.js";
import { chatLine } from "./drawer.js";
import { emblem, mark } from "./marks.js";
import { hum, noise } from "./noises.js";

const CHAT_LINES = 40;
const FEED_LINES = 3;
const FEED_MS = 5000;
const HEADLINE_MS = 2200;
const MASHING_MS = 1200;
const DOUBLE_TAP_MS = 700;
const HURTS_APART_MS = 250;

export const newState = () => ({
  ...{ factions: [], phrases: [], achievements: [], questions: [], chatRules: { channels: [] } },
  ...{ ship: null, status: null, death: null, round: null, outcome: null, farewell: null },
  ...{ name: "", own: {}, earned: new Set(), answered: new Set(), scores: { standings: [], best: [] }, crews: [], chat: [] },
  ...{ tab: null, isToTeam: false, complaint: "", isSettled: true, hitAtMs: -Infinity, hurtAtMs: -Infinity },
});

let holding = 0;

/** No question can be answered for a moment, so that a tap meant for something else answers none. */
export function holdAnswers(set, forMs = DOUBLE_TAP_MS) {
  set({ isSettled: false });
  clearTimeout(holding);
  holding = setTimeout(() => set({ isSettled: true }), forMs);
}

/** `set` changes the state and redraws. The rest are the places where passing news is shown. */
export function followNews(link, state, set, { feed, headlines, flash, camera }) {
  function post(board, most, lastsMs, line) {
    board.append(line);
    if (board.children.length > most) board.firstChild.remove();
    setTimeout(() => line.remove(), lastsMs);
  }
  const note = (kind, ...content) => post(feed, FEED_LINES, FEED_MS, el(`p.${kind}`, {}, content));
  const proclaim = (tint, picture, text, detail) =>
    post(headlines, 2, HEADLINE_MS, el(`p.${tint}`, {}, el("b.title", {}, picture, text), detail));
  const complain = ({ message }) => (state.tab ? set({ complaint: message }) : note("said", message));

  const listeners = {
    Welcome: ({ factions, phrases, achievements, questions }) =>
      set({ factions, phrases, achievements, questions, status: null, death: null, farewell: null }),
    LoginOk: (career) => set({ career, earned: new Set(career.achievements), answered: new Set(career.answered) }),
    YourName: (own) => set({ own, name: own.public_name }),
    RenameRefused: complain,
    Disconnected(farewell) {
      link.leave();
      set({ farewell, ship: null, tab: null });
    },
    ShipAssignmentChanged(ship) {
      const faction = state.factions[ship.faction];
      if (ship.faction !== state.ship?.faction) proclaim("white", emblem(faction), faction.name, state.name);
      if (ship.id !== state.ship?.id) {
        signal("ready");
        set({ death: null, status: null });
      }
      set({ ship });
    },
    ShipStatus(status) {
      const [before, now] = [state.status, performance.now()];
      if (status.hits > before?.hits) (state.hitAtMs = now), noise("struck");
      if (status.locked && before && !before.locked) noise("locked", 0.5);
      if (status.hurts > before?.hurts && now - state.hurtAtMs > HURTS_APART_MS) {
        state.hurtAtMs = now;
        signal("hit");
        camera.jolt(0.025);
        // One fade at a time, so that a hail of hits is not a strobe.
        if (!flash.getAnimations().length) flash.animate({ opacity: [status.shield ? 0.4 : 0.9, 0] }, 500);
      }
      if (!state.death) hum(status.speed);
      set({ status });
    },
    ShipDestroyed(death) {
      signal("bad");
      camera.jolt(0.08);
      set({ death });
    },
    RoundStatus(round) {
      const before = state.round;
      if (round.phase === "playing" && before && before.phase !== "playing") {
        signal("go");
        proclaim("white", mark("flag"), "GO!");
        set({ outcome: null });
      } else if (round.phase === "playing" && before?.left_s > 60 && round.left_s <= 60) {
        signal("hurry");
        proclaim("amber", mark("flag"), "LAST MINUTE");
      }
      const holder = state.factions[round.beacon];
      if (holder && before && round.beacon !== before.beacon) note("kill", emblem(holder), `${holder.name} has the beacon`);
      if (round.phase === "game-over" && before?.phase !== "game-over") {
        signal(round.winner === state.ship?.faction ? "victory" : "defeat");
        holdAnswers(set, MASHING_MS); // Thumbs are still firing when a round ends.
      }
      set({ round });
    },
    Kill({ killer, killer_faction, victim, victim_faction, weapon }) {
      const who = (name, faction) => [state.factions[faction] && emblem(state.factions[faction]), name];
      if (feed.querySelector(".said")) return; // A crowd's kills would push out what people say.
      note("kill", ...(weapon === "crash" ? [] : who(killer, killer_faction)), mark("crash"), ...who(victim, victim_faction));
    },
    Scored({ points, reason, name }) {
      signal("good");
      proclaim("amber", mark("crash"), `+${points}`, reason === "assist" ? `Helped with ${name}` : name);
    },
    PickedUp({ pickup }) {
      const name = pickup.replace("-pickup", "");
      signal("order");
      proclaim("green", mark(name), name);
    },
    AchievementEarned({ id, title }) {
      state.earned.add(id);
      signal("victory");
      proclaim("green", mark("cup"), title);
    },
    ReceiveChatMessage(line) {
      note("said", ...chatLine(state, line));
      set({ chat: [...state.chat.slice(1 - CHAT_LINES), line] });
    },
    ChatRules: (chatRules) => set({ chatRules }),
    ChatRefused: complain,
    CrewRefused: complain,
    Crews: ({ crews }) => set({ crews }),
    HighScores: (scores) => set({ scores }),
    RoundOver: (outcome) => set({ outcome }),
    FeedbackReceived({ question }) {
      state.answered.add(question);
      holdAnswers(set);
    },
  };
  for (const [message, listener] of Object.entries(listeners)) link.on(message, listener);
}
