// Past games: a chart of who held what, and the timeline to take away.

import { el } from "/static/dom.js";
import { API, call, say } from "/static/operator/api.js";
import { button, card } from "/static/operator/parts.js";
import { glyph } from "/static/glyphs.js";
import { emblem, headline, scores } from "../board.js";
import { clock, MODES, score, TEAMS, verdict } from "../words.js";

const STALE_MS = 5000;
const MORE_AT_A_TIME = 10;
const when = (started) => new Date(started).toLocaleString("en-GB", { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

let games = null;
let shown = null;
let chosen = null;
let listed = MORE_AT_A_TIME;
let loaded = { of: "", at: -Infinity };

/** Asked for again now and then, since a late press can change a game that is over. */
async function load(of, view) {
  const ours = (loaded = { of, at: Infinity });
  try {
    const all = (await call("field/games")).games;
    const id = chosen ?? all[0]?.game;
    const record = id && (await call(`field/games/${id}`));
    if (loaded === ours) [games, shown] = [all, record && { id, ...record, rows: record.chart.map((row) => measure(row, record.view.elapsed_s)) }];
  } catch (error) {
    say(error.message, "red");
  }
  ours.at = performance.now();
  view.draw();
}

/** One path for each team, however many spans: red's stand on the line, and blue's hang from it. */
function measure({ name, spans }, length_s) {
  const across = (seconds) => ((24 * seconds) / (length_s || 1)).toFixed(3);
  const sides = Object.keys(TEAMS).map((team) => {
    const own = spans.filter((span) => span.team === team);
    const path = own.map(({ from_s, to_s }) => `M${across(from_s)} 12H${across(to_s)}V${team === "red" ? 0 : 24}H${across(from_s)}z`);
    return { team, path: path.join(""), held_s: own.reduce((sum, span) => sum + span.to_s - span.from_s, 0) };
  });
  return { name, sides };
}

function row({ name, sides }) {
  const bands = sides.map(({ team, path }) => {
    const band = glyph(team, path);
    band.setAttribute("preserveAspectRatio", "none");
    return band;
  });
  const totals = sides.map(({ team, held_s }) => el("span.figure", { title: TEAMS[team] }, emblem(team), clock(held_s)));
  return el("li", {}, el("div.row", {}, el("b.grow.clip", {}, name), totals), el("div.bands", {}, bands));
}

function record({ id, started, view, rows }) {
  const download = (kind) => el("a.button.slate", { href: `${API}/field/games/${id}/timeline.${kind}` }, `Export ${kind.toUpperCase()}`);
  const ticks = [0, 0.5, 1].map((share) => el("span", {}, clock(share * view.elapsed_s)));
  return card(
    when(started),
    "cyan",
    scores(view),
    headline(view),
    el("p.quiet", {}, "Who held what: red above the line, blue below."),
    el("ul.holdings", {}, rows.map(row)),
    el("div.ticks.quiet", {}, ticks),
    el("div.row", {}, download("csv"), download("json")),
  );
}

export function history({ view: now }, view) {
  const of = `${now.game} ${now.phase} ${chosen}`;
  if (of !== loaded.of || performance.now() - loaded.at > STALE_MS) load(of, view);
  if (!games?.length) return [el("p.quiet", {}, games ? "No game has been played yet." : "Fetching…")];
  const redrawAfter = (change) => () => {
    change();
    view.draw();
  };
  const rows = games.slice(0, listed).map(({ game, started, mode, phase, red, blu, winner }) => {
    const show = redrawAfter(() => {
      chosen = game;
      scrollTo(0, 0);
    });
    const result = ["running", "paused"].includes(phase) ? "Under way" : verdict(winner);
    return el(
      "li",
      {},
      emblem(winner),
      el("div.grow", {}, el("b", {}, `${result}, ${score(mode, red)} to ${score(mode, blu)}`), el("p.quiet", {}, `${MODES[mode]} · ${when(started)}`)),
      button("Chart", "violet", show, { "aria-pressed": game === shown.id }),
    );
  });
  const more = games.length > listed && button("Earlier games", "slate", redrawAfter(() => (listed += MORE_AT_A_TIME)));
  return [record(shown), card("Games", "violet", el("ul.list", {}, rows), more)];
}
