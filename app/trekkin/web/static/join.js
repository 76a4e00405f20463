// The page that the code on the big screen opens: the queue, and then the game's own controls.

import { el, patch } from "./dom.js";
import { Link } from "./link.js";
import { signal } from "./senses.js";

const [stage, cover, offline] = ["stage", "cover", "offline"].map((id) => document.getElementById(id));

function showCover(...content) {
  patch(cover, [el("h1.logo", {}, "TREKKIN'"), ...content]);
  cover.hidden = false;
  stage.hidden = offline.hidden = true;
}

async function start() {
  const { game } = await (await fetch("/api/status")).json();
  document.head.append(el("link", { rel: "stylesheet", href: `/games/${game}/page.css` }));
  const link = new Link(`/ws/${game}`);
  (await import(`/games/${game}/page.js`)).mount(stage, link);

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
        el("span.figure", { id: "place" }, place),
        el("p.title", {}, place === 1 ? "YOU'RE NEXT" : "IN THE QUEUE"),
      ),
      el("p", {}, "The crew is full. Keep this page open, and you will be beamed aboard."),
    ),
  );
  link.on("refused", ({ reason, message }) =>
    showCover(
      el("p", { role: "alert" }, message),
      el("button.button.main.green", { onclick: () => link.open() }, reason === "elsewhere" ? "Play here" : "Join again"),
    ),
  );
  link.open();
}

start().catch(() => {
  offline.hidden = false;
  setTimeout(async function retry() {
    await fetch("/api/status").then(() => location.reload(), () => setTimeout(retry, 1500));
  }, 1500);
});
