// All that the page or a saved file shows is true at the moment shown, or is said to be unknown.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { choose, eventually, open, play, save, shows, startGame } = require("./harness.cjs");

const ORC = "<i>orc</i> 7";

const says = (page, selector, text) => page.locator(selector).getByText(text).waitFor();

async function pause(page) {
  await page.click("#pause");
  await shows(page, "#status", ["Paused"]);
}

/** Leaves the page on the hero, with a log of the orc that lacks its latest step. */
async function lookAwayFromAnOrc(game, page) {
  await choose(page, ORC);
  await shows(page, "#stack pre", ["post: 7"]);
  await choose(page, "hero");
  game.send("alarm");
  await shows(page, ".crowd button", ["Patrol275", "Chase25"]);
}

test("a pause holds every machine at one moment, whether it was viewed before or not", async (t) => {
  const { game, page } = await play(t);
  await lookAwayFromAnOrc(game, page);
  await pause(page);
  const frame = await page.textContent("#frame");
  game.send("slay", "run");
  await choose(page, ORC);
  await shows(page, "#steps .step", ["goto", "start"]);
  await shows(page, "#stack .name", ["Chase"]);

  await game.stop();
  await choose(page, "<i>orc</i> 99");
  await shows(page, "#stack pre", ["post: 99"]);
  await shows(page, "#frame", [frame]);
});

test("saving in a pause writes that moment, with the machine on screen", async (t) => {
  const { game, page } = await play(t);
  await choose(page, ORC);
  await pause(page);
  const frame = await page.textContent("#frame");
  game.send("run", "alarm", "slay");
  await sleep(1000);
  game.send("reinforce");
  await sleep(300);

  const saved = await open(t, await save(t, page));
  await shows(saved, "#frame", [frame]);
  await shows(saved, "#chosen-name", [ORC]);
  await shows(saved, "#stack pre", ["post: 7"]);
  await choose(saved, "hero");
  await shows(saved, "#steps .step", ["start"]);
});

test("a file that is saved after the game was killed shows nothing old as current", async (t) => {
  const { game, page } = await play(t);
  await choose(page, "<i>orc</i> 99");
  await shows(page, "#stack pre", ["post: 99"]);
  await lookAwayFromAnOrc(game, page);
  await game.stop();
  await shows(page, "#status", ["The game has gone"]);

  const saved = await open(t, await save(t, page));
  await choose(saved, ORC);
  await shows(saved, "#stack .name", ["Chase"]);
  await shows(saved, "#steps .gap", ["Its later steps had not reached this page"]);
  await choose(saved, "<i>orc</i> 99");
  await shows(saved, "#stack pre", [""]);
  await shows(saved, "#stack-notes", ["The fields were not read at this moment."]);
});

test("saving at a breakpoint gives what the page has, and says so", async (t) => {
  const { game, page } = await play(t);
  game.send("run");
  await shows(page, "#steps .step", ["goto", "start"]);
  game.halt();
  const file = await save(t, page);
  await shows(page, "#status", ["The game does not answer"]);
  await says(page, "#notices", "only the logs that this page had shown");
  await shows(await open(t, file), "#steps .step", ["goto", "start"]);
});

test("a covered timer keeps its bar while another machine is viewed, but not through a load", async (t) => {
  const { game, page } = await play(t);
  await choose(page, ORC);
  game.send("run", ...Array(24).fill("wait"), "say hello");
  await says(page, "#machines", "Talk");
  await choose(page, "hero");
  await eventually(async () => /^[2-9]% at its last check$/.test(await page.textContent("#stack .checked")), true);
  const elapsed = Number((await page.textContent("#stack li:has(.timer) pre")).match(/\d+/));
  const progress = await page.locator("#stack progress").evaluate((bar) => bar.value);
  assert.equal(Math.round(progress * 1000), elapsed);

  game.send("load");
  await shows(page, "#stack .checked", ["progress not known"]);
  await shows(page, "#steps tr:first-child .step", ["replaced"]);
});

test("a past step has the ages of its own moment", async (t) => {
  const { game, page } = await play(t);
  game.send("run");
  await eventually(async () => parseFloat(await page.textContent("#stack li:has(.timer) .age")) >= 0.5, true);
  game.send("say hello");
  await shows(page, "#steps .step", ["push", "goto", "start"]);
  await page.click("#steps .goto");
  await shows(page, "#stack li:first-child .age", ["0.0 s"]);
});

test("when the game goes, the page says so, can still save, finds the next and keeps the last", async (t) => {
  const { game, page } = await play(t);
  game.send("run");
  await shows(page, "#steps .step", ["goto", "start"]);
  await game.stop();
  await shows(page, "#status", ["The game has gone"]);
  await shows(await open(t, await save(t, page)), "#steps .step", ["goto", "start"]);

  const restarted = await startGame(t, game.url.port);
  assert.equal(restarted.url.href, game.url.href);
  await shows(page, "#status", ["Live"]);
  await shows(page, "#graph .running text", ["Alive", "Idle"]);
  await shows(page, "#steps .step", ["start"]);
  await says(page, "#notices", "The run before is kept");
  await page.click("#earlier");
  await shows(page, "#steps .step", ["goto", "start"]);
});

test("a paused page notices that the game has gone and come back, and mixes no runs", async (t) => {
  const { game, page } = await play(t);
  game.send("boss");
  await choose(page, "boss");
  await shows(page, "#graph .running text", ["Calm"]);
  await pause(page);
  await game.stop();
  await shows(page, "#status", ["The game has gone"]);

  // In this run, another type has the number that the boss's had.
  (await startGame(t, game.url.port)).send("stranger");
  await shows(page, "#status", ["An earlier run"]);
  await sleep(500);
  await shows(page, "#graph .running text", ["Calm"]);
  await page.click("#pause");
  await choose(page, "stranger");
  await shows(page, "#graph .running text", ["Gate"]);
});

test("the last step before a panic arrives with all logs, and a restart leaves them on screen", async (t) => {
  const { game, page } = await play(t);
  game.send("alarm", "panic");
  await game.ended;
  await says(page, "#notices", "the hero has nothing to say");
  await shows(page, "#steps .unconfirmed .step", ["push"]);

  await startGame(t, game.url.port);
  await shows(page, "#status", ["An earlier run"]);
  await shows(page, "#steps .step", ["push", "start"]);
  await choose(page, ORC);
  await shows(page, "#steps .step", ["goto", "start"]);
});

test("a chosen enemy that dies stays chosen, and the last ones to die are not listed as living", async (t) => {
  const { game, page } = await play(t);
  await choose(page, ORC);
  await shows(page, "#stack pre", ["post: 7"]);
  game.send("slay");
  await says(page, "#stack-notes", "This is how it was last watched");
  game.send("reinforce");
  await shows(page, ".crowd .aside", ["301"]);
  await shows(page, "#chosen-name", [ORC]);
  await shows(page, "#stack pre", ["post: 7"]);

  game.send("look away");
  await shows(page, "#machines li:not(.gone)", []);
  await shows(page, ".crowd", []);
});
