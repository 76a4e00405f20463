// The page for how much the kiosk is played.

import { el, figure } from "../dom.js";
import { API, call, order } from "./api.js";
import { button, card, tile } from "./parts.js";

const DAYS_SHOWN = 14;
const STALE_MS = 30_000;
const DAY_MS = 86_400_000;
const browserZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const two = (number) => String(number).padStart(2, "0");
// The venue's dates are held as UTC midnights, so that the browser's zone cannot shift them.
const dayKey = (date) => date.toISOString().slice(0, 10);
const dayName = (date) => date.toLocaleDateString("en-GB", { weekday: "short", day: "numeric", month: "short", timeZone: "UTC" });
const zoneName = (zone) => zone.replace(/^Etc\/(?=UTC)/, "").replaceAll("_", " ");
const sum = (rows, key) => rows.reduce((total, row) => total + row[key], 0);

/** @type {{ plays: object[], zone: string, zone_is_set: boolean, today: string } | null} */
let counted = null;
let trouble = "";
let loaded = { at: -Infinity };
let daysBack = 0;
let chosenBack = 0;

const daysAgo = (count) => new Date(Date.parse(counted.today) - count * DAY_MS);

async function load(view) {
  const ours = (loaded = { at: Infinity });
  const answer = await call("plays?by=hour").catch((error) => error);
  if (loaded !== ours) return;
  if (answer instanceof Error) trouble = `The plays could not be counted. ${answer.message}`;
  else [counted, trouble] = [answer, ""];
  ours.at = performance.now();
  view.draw();
}

function zoneNote({ zone, zone_is_set: isSet }, view) {
  const useOurs = async () => (await order("timezone", { timezone: browserZone }, "The venue's time zone is set")) && load(view);
  const isInDoubt = !isSet && zoneName(browserZone) !== zoneName(zone);
  return el(
    "div.field.wide",
    { id: "zone" },
    el(isInDoubt ? "p.warning" : "p.quiet", {}, `Days and hours are in ${zoneName(zone)} time.`, isInDoubt && " The venue's time zone has not been set."),
    isInDoubt && button(`Use ${zoneName(browserZone)}`, "amber", useOurs),
  );
}

function chart(bars) {
  const most = Math.max(1, ...bars.map((bar) => bar.plays));
  const columns = bars.map(({ plays, tick, label, name, chosen, onclick }) =>
    el(
      `${onclick ? "button" : "div"}.column.${chosen ? "amber" : ""}`,
      { title: `${name}: ${plays} plays`, "aria-label": `${name}: ${plays} plays`, onclick },
      el("span.tick.quiet", {}, el("span.short", {}, tick), el("span.long", {}, label)),
      el("span.bar", {}, el("i", { "--share": plays / most }), el("span.figure", {}, plays || "")),
    ),
  );
  return el("div.chart", {}, columns);
}

export function plays(state, view) {
  if (view.isNew || performance.now() - loaded.at > STALE_MS) load(view);
  const warning = trouble && el("p.card.notice.red.wide", { id: "plays-trouble", role: "alert" }, trouble);
  if (!counted) return [warning || el("p.quiet", {}, "Counting…")];
  const hours = counted.plays;
  const during = (prefix) => hours.filter((row) => row.period.startsWith(prefix));
  const show = (back, chosen) => {
    [daysBack, chosenBack] = [back, chosen];
    view.draw();
  };
  const days = Array.from({ length: DAYS_SHOWN }, (_, index) => {
    const back = daysBack + DAYS_SHOWN - 1 - index;
    const date = daysAgo(back);
    const label = date.toLocaleDateString("en-GB", { weekday: "short", day: "numeric", timeZone: "UTC" });
    const bar = { plays: sum(during(dayKey(date)), "plays"), tick: date.getUTCDate(), label, name: dayName(date) };
    const onclick = () => {
      show(daysBack, back);
      document.querySelector("#page-plays .tiles").scrollIntoView({ block: "nearest" });
    };
    return { ...bar, chosen: back === chosenBack, onclick };
  });
  const chosen = daysAgo(chosenBack);
  const everyHour = Array.from({ length: 24 }, (_, hour) => ({
    plays: sum(during(`${dayKey(chosen)} ${two(hour)}`), "plays"),
    tick: hour,
    label: `${two(hour)}:00`,
    name: `${two(hour)}:00`,
  }));
  const open = everyHour.filter((bar) => bar.plays || [9, 18].includes(bar.tick));
  const thatDay = during(dayKey(chosen));
  const undated = sum(hours.filter((row) => !row.period), "plays");
  const turn = (by) => show(daysBack + by, daysBack + by);
  return [
    warning,
    zoneNote(counted, view),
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
      el("a.button.slate", { href: `${API}/plays.csv?by=hour` }, "Every hour as CSV"),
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
        el("p.quiet", {}, `${figure(undated)} more have no date: the kiosk did not know the time when they were played.`),
      el("a.button.slate", { href: `${API}/plays.csv?by=day` }, "Every day as CSV"),
    ),
  ];
}
