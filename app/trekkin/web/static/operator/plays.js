// The page for how much the kiosk is played.

import { el, figure } from "../dom.js";
import { API, call, say } from "./api.js";
import { button, card, tile } from "./parts.js";

const DAYS_SHOWN = 14;
const STALE_MS = 30_000;
const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
const two = (number) => String(number).padStart(2, "0");
const dayKey = (date) => `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(date.getDate())}`;
const dayName = (date) => date.toLocaleDateString("en-GB", { weekday: "short", day: "numeric", month: "short" });
const sum = (rows, key) => rows.reduce((total, row) => total + row[key], 0);

let hours = null;
let loaded = -Infinity;
let daysBack = 0;
let chosenBack = 0;

function daysAgo(count) {
  const date = new Date();
  date.setDate(date.getDate() - count);
  return date;
}

async function load(view) {
  loaded = performance.now();
  try {
    hours = (await call(`plays?by=hour&zone=${zone}`)).plays;
  } catch (error) {
    say(error.message, "red");
  }
  view.draw();
}

function chart(bars) {
  const most = Math.max(1, ...bars.map((bar) => bar.plays));
  const columns = bars.map(({ plays, tick, name, chosen, onclick }) =>
    el(
      `${onclick ? "button" : "div"}.column.${chosen ? "amber" : ""}`,
      { title: `${name}: ${plays} plays`, "aria-label": `${name}: ${plays} plays`, onclick },
      el("span.count.figure", {}, plays || ""),
      el("i", { "--share": plays / most }),
      el("span.tick.quiet", {}, tick),
    ),
  );
  return el("div.chart", {}, columns);
}

export function plays(state, view) {
  if (view.isNew || performance.now() - loaded > STALE_MS) load(view);
  if (!hours) return [el("p.quiet", {}, "Counting…")];
  const during = (prefix) => hours.filter((row) => row.period.startsWith(prefix));
  const show = (back, chosen) => {
    [daysBack, chosenBack] = [back, chosen];
    view.draw();
  };
  const days = Array.from({ length: DAYS_SHOWN }, (_, index) => {
    const back = daysBack + DAYS_SHOWN - 1 - index;
    const date = daysAgo(back);
    const bar = { plays: sum(during(dayKey(date)), "plays"), tick: date.getDate(), name: dayName(date) };
    return { ...bar, chosen: back === chosenBack, onclick: () => show(daysBack, back) };
  });
  const chosen = daysAgo(chosenBack);
  const everyHour = Array.from({ length: 24 }, (_, hour) => ({
    plays: sum(during(`${dayKey(chosen)} ${two(hour)}`), "plays"),
    tick: hour,
    name: `${two(hour)}:00`,
  }));
  const open = everyHour.filter((bar) => bar.plays || [9, 18].includes(bar.tick));
  const thatDay = during(dayKey(chosen));
  const undated = sum(hours.filter((row) => !row.period), "plays");
  const turn = (by) => show(daysBack + by, daysBack + by);
  return [
    card(
      `Per hour, ${chosenBack ? dayName(chosen) : "today"}`,
      "amber",
      el(
        "div.tiles",
        {},
        tile("Plays", figure(sum(thatDay, "plays"))),
        tile("Players", figure(sum(thatDay, "players"))),
        tile("Minutes", figure(Math.round(sum(thatDay, "minutes")))),
      ),
      chart(everyHour.slice(open[0].tick, open.at(-1).tick + 1)),
      el("a.button.slate", { href: `${API}/plays.csv?by=hour&zone=${zone}` }, "Every hour as CSV"),
    ),
    card(
      "Per day",
      "cyan",
      el("p.quiet", {}, `${days[0].name} to ${days.at(-1).name}. Tap a day for its hours.`),
      chart(days),
      el(
        "div.row",
        {},
        button("Earlier", "slate", () => turn(DAYS_SHOWN)),
        button("Later", "slate", () => turn(-DAYS_SHOWN), { disabled: !daysBack }),
      ),
      undated > 0 &&
        el("p.quiet", {}, `${figure(undated)} more have no date: the kiosk has no clock, and on those days no phones or console gave it the time.`),
      el("a.button.slate", { href: `${API}/plays.csv?by=day&zone=${zone}` }, "Every day as CSV"),
    ),
  ];
}
