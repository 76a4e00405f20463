import assert from "node:assert/strict";
import { test } from "node:test";
import { caveat, clock, condition, countdown, news, result } from "/games/field/words.js";

const site = (name, fuse_left_s) => ({ node: name, name, bomb: "armed", fuse_left_s });
const game = { phase: "running", mode: "bombDefusal", attackers: "red", points: [site("Hill", 90), site("Ford", 9.2)], awaited: [] };

test("a countdown never shows zero while there is time left", () => {
  assert.deepEqual([-1, 0, 0.1, 59.5, 600].map(countdown), ["0:00", "0:00", "0:01", "1:00", "10:00"]);
});

test("a clock has hours and a sign only when it needs them", () => {
  assert.deepEqual([3599, 3600, -0.5, -30].map(clock), ["59:59", "1:00:00", "0:00", "−0:30"]);
});

test("a result has the winner's score first, in the mode's own unit", () => {
  assert.equal(result({ mode: "sectorControl", red: -100, blu: 1200, winner: "blu" }), "Blue wins, 1,200 to −100");
  assert.equal(result({ mode: "domination", red: 61, blu: 61, winner: null }), "A draw, 1:01 to 1:01");
});

test("the news is of the bomb that will go off first, until the game is over", () => {
  assert.deepEqual(news(game), ["Bomb 0:10", "Blue: defuse Ford!", "amber"]);
  assert.equal(news({ ...game, phase: "paused", paused_by: "referee" })[1], "By the referee. The fuse waits at 0:10");
  assert.deepEqual(news({ ...game, phase: "over", ending: "time", winner: "blu" }), ["Blue wins", "Time is up", "blu"]);
});

test("a provisional result names one missing point, and counts several", () => {
  assert.equal(caveat({ awaited: ["Ford"] }, game.points), "Provisional: Ford is offline");
  assert.equal(caveat({ revised: true, awaited: ["Ford", "Hill"] }, []), "A late press changed the result. Provisional: 2 points are offline");
});

test("an owner's own hold is no attack", () => {
  assert.deepEqual(["red", "blu"].map((holding) => condition({ owner: "red", holding })), ["Red has it", "Blue is taking it"]);
});
