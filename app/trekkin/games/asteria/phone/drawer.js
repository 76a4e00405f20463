// The drawer over the cockpit: chat, crews, scores, and the player's own page.

import { menuButton, soundButton } from "/static/header_buttons.js";
import { el, figure } from "/static/dom.js";
import { feedback, medal, table } from "./cards.js";
import { emblem, mark } from "./marks.js";

const CONSOLES = { helm: "Helm", guns: "Guns", engineering: "Engineer" };

export const TABS = {
  chat: { label: "Chat", picture: "chat", page: chat },
  crew: { label: "Crew", picture: "crew", page: crew },
  scores: { label: "Scores", picture: "cup", page: scores },
  you: { label: "You", picture: "menu", page: you },
};

const button = (tint, onclick, content, properties) => el(`button.button.${tint}`, { onclick, ...properties }, content);

function entry(id, placeholder, maxLength, verb, submit) {
  const onsubmit = (event) => {
    event.preventDefault();
    const field = event.target.elements[id];
    if (field.value.trim()) submit(field.value.trim().replace(/\s+/g, " "));
    field.value = "";
  };
  const field = el("input", { id, placeholder, maxLength, autocomplete: "off", dir: "auto", "aria-label": placeholder });
  return el("form.row", { id: `${id}-form`, onsubmit }, field, el("button.button.green", {}, verb));
}

export const chatLine = ({ factions }, { channel, user, message, faction }) => [
  factions[faction] && emblem(factions[faction]),
  el("b", { "--tint": factions[faction]?.colour }, el("bdi", {}, user), channel !== "universal" && " (team)"),
  message,
];

function chat(state, act) {
  const { channels, free_text, muted } = state.chatRules;
  // Asked at the tap, which may come before the choice of audience has been drawn.
  const channel = () => (state.isToTeam && channels.find((each) => each !== "universal")) || "universal";
  const say = (message) => act.say("SendChatMessage", { channel: channel(), message });
  const audience = (label, isToTeam) => button("cyan", () => act.set({ isToTeam }), label, { "aria-pressed": state.isToTeam === isToTeam });
  const phrase = (text) => button("violet", () => (say(text), act.open(null)), text);
  return [
    el("ol.log", { id: "log", role: "log" }, state.chat.map((line) => el("li", {}, chatLine(state, line))).reverse()),
    el(
      "div.column",
      {},
      el("div.row", {}, audience("Everyone", false), audience("My team", true)),
      muted ? el("p.quiet", {}, "The staff have muted you.") : el("div.phrases", {}, state.phrases.map(phrase)),
      free_text && !muted && entry("message", "Say something", 120, "Send", say),
    ),
  ];
}

function crew({ ship, crews, factions }, act) {
  if (!ship) return [];
  const consoles = ({ crew, stations }) =>
    el(
      "div.row.consoles",
      {},
      Object.entries(CONSOLES).map(([console, label]) => {
        const content = [mark(console), label, el("small", {}, stations[console] ?? "free")];
        const isOwn = crew === ship.crew && console === ship.console;
        return button("green", () => act.join(crew, console), content, { disabled: !isOwn && console in stations, "aria-pressed": isOwn });
      }),
    );
  const others = crews.filter((each) => each.crew !== ship.crew);
  const isShared = Object.keys(ship.stations).length > 1;
  return [
    el(
      "div.column",
      { id: "crews" },
      el("h3", {}, "Hop aboard a friend's ship"),
      others.map((each) => el("div.column", { id: `crew-${each.crew}` }, el("p.who", {}, emblem(factions[each.faction]), each.name), consoles(each))),
      !others.length && el("p.quiet", {}, "When a friend joins, their ship will be here."),
    ),
    isShared && el("div.column", { id: "own-crew" }, el("h3", {}, "Your crew"), consoles(ship), button("amber", act.flyAlone, "Fly my own ship")),
  ];
}

function scores(state) {
  const column = (id, title, rows) => el("div.column", { id }, el("h3", {}, title), table(state, rows));
  return [column("standings", "This round", state.scores.standings), column("best", "Best ever", state.scores.best)];
}

function seenAs({ call_sign, public_name, may_rename }) {
  if (public_name !== call_sign) return "Everyone sees this name.";
  return ["Others see ", el("b", {}, call_sign), may_rename ? ", unless staff approve your name." : "."];
}

function you(state, act, game) {
  const { own, career, earned } = state;
  const rename = (name) => act.say("Rename", { name });
  const goal = (each) => el(`li.${earned.has(each.id) ? "" : "unearned"}`, {}, medal(each), el("span.quiet", {}, each.text), earned.has(each.id) && mark("tick"));
  return [
    el(
      "div.column",
      {},
      el("h2", { id: "name", dir: "auto" }, own.typed_name || own.call_sign),
      own.typed_name && el("p.quiet", { id: "seen-as" }, seenAs(own)),
      career?.best > 0 && el("p.quiet", {}, `Best round: ${figure(career.best)}`),
      own.may_rename && entry("new-name", "Another name", 64, "Change", rename),
      own.typed_name && button("slate", () => rename(""), "Use my call sign"),
      el("div.row", {}, soundButton(), menuButton(game), button("slate", () => act.say("Disconnect"), "Leave")),
      feedback(state, act),
    ),
    el("ul.column.goals", {}, state.achievements.map(goal)),
  ];
}

export function drawer(state, act, game) {
  const tab = ([name, { label, picture }]) =>
    el("button", { role: "tab", "aria-selected": name === state.tab, onclick: () => act.open(name) }, mark(picture), label);
  const close = el("button.close", { "aria-label": "Back to the battle", onclick: () => act.open(null) }, mark("close"));
  return [
    el("nav", { role: "tablist" }, Object.entries(TABS).map(tab), close),
    el("p.refusal", { role: "alert" }, state.complaint),
    el("div.leaf", { id: `leaf-${state.tab}` }, TABS[state.tab].page(state, act, game)),
  ];
}
