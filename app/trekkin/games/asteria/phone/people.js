// The cards in Asteria's tab that are about people. Every order names a person by call sign.

import { el, figure } from "/static/dom.js";
import { ask, order } from "/static/operator/api.js";
import { button, card, choice } from "/static/operator/parts.js";

/** @import { Child } from "/static/dom.js" */
/** @import { ChatLine, Round, Score } from "./types.js" */

/**
 * @typedef {{ call_sign: string, typed_name?: string, in_latin?: string, is_shown?: boolean, why_never_shown?: string,
 *   muted?: boolean, removed_for_s?: number, deleted?: boolean }} Person
 * @typedef {{ call_sign: string, faction: number, console: string, points: number, connected: boolean }} Pilot
 * @typedef {{ id: string, text: string, answers: { answer: string, count: number }[] }} Answers
 * @typedef {{ round: Round, factions: string[], bots: number, accounts: number, free_text: boolean, names: keyof typeof POLICIES,
 *   people: Person[], pilots: Pilot[], chat: ChatLine[], high_scores: Score[], feedback: Answers[] }} Briefing
 * @typedef {{ draw: () => void }} View
 */

const POLICIES = {
  approved: "Others see a call sign until you approve a name. Do not approve a surname or an age.",
  open: "Names are shown at once, unless the filter stops them.",
  "call-signs": "Only call signs are shown. To change that, set players.names.",
};

/** @type {{ text: string, found: string[] } | null} The search that narrows the list of those who have left. */
let search = null;

/** @param {string} name @param {object} [body] @param {string} [success] */
export const give = (name, body, success) => order(`asteria/${name}`, body, success);
/** @param {string} question @param {string} verb @param {string} name @param {object} [body] */
export const confirmed = (question, verb, name, body) => async () => (await ask(question, verb)) && give(name, body, "Done");

/** @param {string} id @param {Element[]} rows @param {string} otherwise */
const list = (id, rows, otherwise) => el("div.scrolls", { id }, rows.length ? el("ol.list", {}, rows) : el("p.quiet", {}, otherwise));
/** @param {string} id @param {Child} title @param {Child[]} details @param {Child[]} buttons */
const row = (id, title, details, ...buttons) =>
  el(
    "li",
    { id },
    el("div.grow.label", {}, el("b", {}, title), el("p.quiet", {}, details.filter(Boolean).flatMap((each, index) => [index > 0 && " · ", el("bdi", {}, each)]))),
    el("div.actions", {}, buttons),
  );
/** @param {Person[]} people @param {string} call_sign */
const personCalled = (people, call_sign) => people.find((each) => each.call_sign === call_sign);
/** @param {Person} person */
const shownName = ({ is_shown, typed_name }) => is_shown && typed_name;

/** @param {Person} person */
const mute = ({ call_sign, muted }) =>
  button(muted ? "Unmute" : "Mute", muted ? "amber" : "slate", () => give("mute", { name: call_sign, muted: !muted }, `${call_sign} is ${muted ? "unmuted" : "muted"}`));

/** @param {Person} person */
const remove = ({ call_sign: name, removed_for_s }) =>
  removed_for_s
    ? button("Let back", "amber", () => give("readmit", { name }, `${name} may come back`))
    : button("Remove", "slate", confirmed(`Send ${name} away for two minutes?`, "Remove", "remove-player", { name }));

/** @param {Person} person */
const erase = ({ call_sign: name, deleted }) =>
  deleted
    ? button("Undo", "amber", () => give("restore-account", { name }, `${name}'s account is back`))
    : button("Delete", "slate", confirmed(`Delete ${name}'s account and score? You can undo this for a day.`, "Delete", "delete-account", { name }));

/** @param {Person} person */
function nameRow({ call_sign: name, typed_name, in_latin, is_shown, why_never_shown }) {
  // The name is in the label, so that a tap meant for the name before it is not taken.
  /** @param {string} verb @param {string} tint @param {() => void} onclick */
  const act = (verb, tint, onclick) => button(verb, tint, onclick, { "aria-label": `${verb} ${typed_name}` });
  const approve = act("Approve", "green", () => give("approve-name", { name, typed_name }, `Everyone now sees ${typed_name}`));
  const hide = act("Hide", "slate", () => give("hide-name", { name }, `Everyone now sees ${name}`));
  const state = is_shown ? "shown to all" : why_never_shown || "waiting";
  return row(`name-${name}`, el("bdi", {}, typed_name), [in_latin && `“${in_latin}”`, name, state], is_shown ? hide : !why_never_shown && approve);
}

/**
 * Names that wait come first, and among them those of players who are here.
 * @param {Briefing} briefing
 */
export function names({ names, people, pilots }) {
  const here = pilots.map(({ call_sign }) => personCalled(people, call_sign) ?? { call_sign });
  const typed = names === "call-signs" ? [] : [...new Set([...here, ...people])].filter((each) => each.typed_name && !each.deleted);
  /** @param {Person} person */
  const isSettled = ({ is_shown, why_never_shown }) => Boolean(is_shown || why_never_shown);
  typed.sort((a, b) => Number(isSettled(a)) - Number(isSettled(b)));
  return card("Names", "amber", el("p.quiet", {}, POLICIES[names]), names !== "call-signs" && list("asteria-names", typed.map(nameRow), "Nobody has typed a name."));
}

/** @param {Briefing} briefing */
export function chat({ chat, free_text, people }) {
  const lines = chat.map(({ number, call_sign, channel, message }) => {
    const person = personCalled(people, call_sign);
    return row(`said-${number}`, message, [call_sign, person && shownName(person), channel !== "universal" && `to ${channel}`], person && !person.deleted && mute(person));
  });
  return card(
    "Chat",
    "violet",
    choice("Players may send", [[false, "Phrases only"], [true, "Free text"]], free_text, (allowed) => give("free-text", { allowed })),
    list("asteria-chat", lines.reverse(), "Nothing has been said."),
  );
}

/** @param {Briefing} briefing */
export function players({ pilots, factions, people }) {
  const rows = pilots.map(({ call_sign, faction, console, points, connected }) => {
    const person = personCalled(people, call_sign) ?? { call_sign };
    const details = [shownName(person), factions[faction], console, `${figure(points)} points`, !connected && "away"];
    return row(`pilot-${call_sign}`, call_sign, details, mute(person), remove(person), erase(person));
  });
  return card("Players", "green", list("asteria-players", rows, "Nobody is flying."));
}

/** @param {View} view */
async function find(view) {
  const field = el("label.field", {}, "Part of a name or call sign", el("input", { name: "text", required: true, maxLength: 64 }));
  const fields = await ask("Find an account", "Find", field);
  const answer = fields && (await give("find", fields));
  if (answer) search = { text: fields.text, found: /** @type {{ found: string[] }} */ (answer).found };
  view.draw();
}

/**
 * Those with something to undo come first. A search lists players who are flying too.
 * @param {Briefing} briefing @param {View} view
 */
export function earlier({ people, pilots }, view) {
  /** @param {Person} person */
  const isListed = ({ call_sign }) => (search ? search.found.includes(call_sign) : !personCalled(pilots, call_sign));
  /** @param {Person} person */
  const canUndo = ({ muted, removed_for_s, deleted }) => Boolean(muted || removed_for_s || deleted);
  const rows = people
    .filter(isListed)
    .sort((a, b) => Number(canUndo(b)) - Number(canUndo(a)))
    .map((person) => {
      const { call_sign, typed_name, muted, removed_for_s, deleted } = person;
      const details = [typed_name, muted && "muted", removed_for_s && "sent away", deleted && "deleted"];
      return row(`earlier-${call_sign}`, call_sign, details, !deleted && mute(person), Boolean(removed_for_s) && remove(person), erase(person));
    });
  const showAll = () => {
    search = null;
    view.draw();
  };
  return card(
    search ? "Accounts found" : "Players who have left",
    "cyan",
    list("asteria-earlier", rows, search ? `No account has “${search.text}” in its name.` : "Nobody yet."),
    el("div.row", {}, button("Find an account", "slate", () => find(view)), search && button("End the search", "slate", showAll)),
  );
}

/** @param {Briefing} briefing */
export function highScores({ high_scores }) {
  const rows = high_scores.map(({ call_sign, name, points }) => row(`best-${call_sign}`, name, [name !== call_sign && call_sign, `${figure(points)} points`], erase({ call_sign })));
  const clear = confirmed("Clear every Asteria high score?", "Clear", "clear-high-scores");
  return card("High scores", "amber", list("asteria-best", rows, "No scores yet."), button("Clear all", "red", clear, { disabled: !rows.length }));
}
