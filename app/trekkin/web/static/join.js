// The page that the code on the big screen opens: a choice of game, its queue, and its controls.

import { chooser, icon } from "./chooser.js";
import { el, patch } from "./dom.js";
import { glyph } from "./glyphs.js";
import { Link } from "./link.js";
import { signal } from "./sound_and_vibration.js";
import { beingPlayed, followStatus, offered } from "./status.js";

const MENU = "/?menu";
const RELOAD_AFTER_MS = 1500;
const [stage, cover, offline, elsewhere] = ["stage", "cover", "offline", "elsewhere"].map((id) =>
  document.getElementById(id),
);
const addressOf = (game) => `/?game=${encodeURIComponent(game.name)}`;

function showCover(...content) {
  patch(cover, [el("h1.logo", {}, "TREKKIN'"), ...content]);
  cover.hidden = false;
  stage.hidden = offline.hidden = elsewhere.hidden = true;
}

/** The game in which this phone has a job, such as being a point, that a pinned game must not end. */
let job = null;
try {
  job = JSON.parse(localStorage.trekkinJob);
} catch {
  // It has none, or storage is blocked.
}

/** @param {{ name: string } | null} entry */
function setJob(entry) {
  if (entry?.name === job?.name) return;
  job = entry;
  try {
    localStorage.trekkinJob = JSON.stringify(job);
  } catch {
    // Storage is blocked, so the job lasts only as long as the page.
  }
}

/** The game that needs no choosing, if there is one. */
function obviousGame(status) {
  const asked = new URLSearchParams(location.search);
  if (job && job.name === asked.get("game") && job.name in status.games) return job;
  if (status.offered.length === 1) return status.offered[0];
  return offered(status, asked.get("game")) ?? (asked.has("menu") ? undefined : beingPlayed(status));
}

function start() {
  const stop = followStatus((status) => {
    if (!status) return void (offline.hidden = false);
    const enter = (game) => {
      stop();
      play(game, status.offered.length > 1).catch(reloadWhenReachable);
    };
    const game = obviousGame(status);
    // The address is what brings a reload back to the same place.
    history.replaceState(null, "", game ? addressOf(game) : MENU);
    if (game) return enter(game);
    showCover(
      chooser(status, (chosen) => {
        history.pushState(null, "", addressOf(chosen));
        enter(chosen);
      }),
    );
  });
  addEventListener("popstate", () => location.reload());
}

function reloadWhenReachable() {
  offline.hidden = false;
  setTimeout(() => followStatus((status) => status && location.reload()), RELOAD_AFTER_MS);
}

async function play(entry, hasOthers) {
  showCover(icon(entry), el("p.quiet", {}, "Beaming you aboard…"));
  const link = new Link(`/ws/${entry.name}`);
  const leaveFor = (address) => link.leave().then(() => location.replace(address));
  const game = { ...entry, callSign: "", toMenu: hasOthers && (() => leaveFor(MENU)), stayWhenPinned: (stays) => setJob(stays ? entry : null) };
  link.on("you", ({ call_sign }) => (game.callSign = call_sign));
  const styled = new Promise((onload, onerror) =>
    document.head.append(el("link", { rel: "stylesheet", href: `/games/${game.name}/page.css`, onload, onerror })),
  );
  const [page] = await Promise.all([import(`/games/${game.name}/page.js`), styled]);
  page.mount(stage, link, game);

  const others = () => game.toMenu && el("button.button.violet", { onclick: game.toMenu }, glyph("games"), "Other games");
  link.on("offline", () => (offline.hidden = false));
  link.on("seated", () => {
    if (!cover.hidden) signal("ready");
    cover.hidden = offline.hidden = true;
    stage.hidden = false;
  });
  link.on("queued", ({ place }) =>
    showCover(
      el(
        `div.card.ticket.${place === 1 ? "green" : "amber"}`,
        { role: "status" },
        icon(game),
        el("span.figure", { id: "place" }, place),
        el("p.title", {}, place === 1 ? "YOU'RE NEXT" : "IN THE QUEUE"),
      ),
      el("p", {}, "Every seat is taken. Keep this page open for your turn."),
      others(),
    ),
  );
  link.on("refused", ({ reason, message }) =>
    showCover(
      el("p", { role: "alert" }, message),
      el("button.button.main.green", { onclick: () => link.open() }, reason === "elsewhere" ? "Play here" : "Join again"),
      others(),
    ),
  );
  watchOtherGames(link, game, leaveFor);
  link.open();
}

/** While another game has the big screen, says which. If staff have pinned it, ours is given up until they unpin it. */
function watchOtherGames(link, game, leaveFor) {
  let stopFollowing = () => {};
  let hasLeft = false;
  function stop() {
    stopFollowing();
    elsewhere.hidden = true;
  }
  function review(status) {
    if (!status) return;
    const isOffered = offered(status, game.name);
    if (job?.name === game.name) return void (elsewhere.hidden = true);
    if (isOffered && hasLeft) {
      hasLeft = false;
      return link.open();
    }
    const other = isOffered ? beingPlayed(status) : status.offered[0];
    const onclick = () => leaveFor(addressOf(other));
    elsewhere.hidden = !other || other.name === game.name;
    if (elsewhere.hidden) return;
    if (isOffered) {
      const words = el("p", {}, `${other.title} is on now`);
      return patch(elsewhere, [icon(other), words, el("button.button.amber", { onclick }, "Switch")]);
    }
    elsewhere.hidden = hasLeft = true;
    link.leave();
    showCover(
      icon(other),
      el("p", { role: "alert" }, `${other.title} has the big screen now.`),
      el("button.button.main.green", { onclick }, glyph("play"), "Play it"),
    );
  }
  for (const message of ["seated", "queued", "refused"]) link.on(message, stop);
  link.on("set-screen", ({ ours }) => {
    stop();
    if (!ours) stopFollowing = followStatus(review);
  });
}

start();
