// What the page's panels show, and how they are worked.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { choose, eventually, open, play, save, shows } = require("./harness.cjs");

const HOSTILE = "</script><script>document.body.remove()</script><img src=x onerror=alert(1)>";

const camera = (page) => page.locator("#graph svg").evaluate((svg) => svg.style.transform);

test("the graph, the stack and the log follow the game", async (t) => {
  const { game, page } = await play(t);
  await shows(page, "#graph .running text", ["Alive", "Idle"]);
  game.send("run");
  await shows(page, "#stack .timer code", ["after 1_000"]);
  await eventually(() => page.locator("#stack progress").evaluate((bar) => bar.value > 0.001), true);
  game.send("say hello");
  await shows(page, "#graph .running text", ["Talk"]);
  await shows(page, "#graph .paused text", ["Alive", "Run"]);
  await shows(page, "#graph .lit title", ["push(Talk)"]);
  await shows(page, "#graph .untaken title", [
    "goto(Dead)", "goto(Idle)", "after(1_000, goto(Idle))", 'on(event("<b>trip</b>"), goto(Idle))', "pop(Vec<u8>)",
  ]);
  await shows(page, "#stack .name", ["Talk", "Run", "Alive"]);
  await shows(page, "#stack li:first-child pre", ['line: "hello"']);
  await shows(page, "#steps tr:first-child td:not(.number)", ["push", "Run → Talk", "push(Talk)", "Alive", "event"]);
  await eventually(async () => parseFloat(await page.textContent("#stack .age")) >= 0.5, true);
});

test("a chosen step shows the machine as it was, until the page resumes", async (t) => {
  const { game, page } = await play(t);
  game.send("run", "say hello");
  await shows(page, "#steps .step", ["push", "goto", "start"]);
  await page.click("#steps .goto");
  await shows(page, "#status", ["Paused"]);
  game.send("bye", "halt");
  await shows(page, "#graph .running text", ["Alive", "Run"]);
  await shows(page, "#graph .lit title", ["goto(Run)"]);
  assert.equal(await page.locator("#graph .untaken").count(), 6);
  await sleep(400);
  await shows(page, "#steps .step", ["push", "goto", "start"]);

  await page.click("#pause");
  await shows(page, "#steps .step", ["goto", "pop", "push", "goto", "start"]);
});

test("a crowd is counted, and filtered by state, name and type", async (t) => {
  const { game, page } = await play(t);
  game.send("alarm");
  await shows(page, ".crowd button", ["Patrol275", "Chase25"]);
  await page.click(".crowd button:has-text('Chase')");
  await shows(page, "#machine-count", ["25 of 301"]);
  await page.fill("#name-filter", "> 24");
  await shows(page, "#machines :is(.name, .id)", ["<i>orc</i>", "24"]);
  await page.click("#machines li");
  await shows(page, "#graph .running text", ["Chase"]);

  await page.reload();
  await shows(page, "#chosen-name", ["<i>orc</i> 24"]);
  await page.selectOption("#kind-filter", { label: "Hero" });
  await page.selectOption("#state-filter", "Alive");
  await shows(page, "#machines .name", ["hero"]);
});

test("all of it works by keyboard, in a narrow window", async (t) => {
  const { game, page } = await play(t, { width: 360, height: 700 });
  const press = async (...keys) => { for (const key of keys) await page.keyboard.press(key); };
  const tabTo = async (id) => {
    for (let tabs = 0; await page.evaluate(() => document.activeElement.id) !== id; tabs++) {
      assert.ok(tabs < 30, `${id} is never reached`);
      await press("Tab");
    }
  };
  game.send("run");
  await shows(page, "#steps .step", ["goto", "start"]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

  await tabTo("graph");
  await press("0");
  const fitted = await camera(page);
  for (const key of ["+", "ArrowLeft"]) {
    await press(key);
    assert.notEqual(await camera(page), fitted);
    await press("0");
    assert.equal(await camera(page), fitted);
  }
  await tabTo("log");
  await press("ArrowDown", "ArrowDown");
  await shows(page, "#stack .name", ["Idle", "Alive"]);
  await press("p");
  await shows(page, "#stack .name", ["Run", "Alive"]);
  await press("/");
  await tabTo("machines");
  await press("ArrowDown");
  await shows(page, "#chosen-name", ["<i>orc</i> 0"]);
});

test("the pointer pans and zooms", async (t) => {
  const { page } = await play(t);
  const state = () => page.locator("#graph .state.running").boundingBox();
  const fitted = await state();
  await page.mouse.move(fitted.x, fitted.y);
  await page.mouse.down();
  await page.mouse.move(fitted.x + 40, fitted.y);
  await page.mouse.up();
  assert.equal(Math.round((await state()).x - fitted.x), 40);
  await page.mouse.wheel(0, -300);
  await eventually(async () => (await state()).width > 1.5 * fitted.width, true);
});

test("a saved recording opens with no game, and markup in a state stays text", async (t) => {
  const { game, page } = await play(t);
  game.send("alarm", "run", `say ${HOSTILE}`);
  await shows(page, "#stack li:first-child pre", [`line: "${HOSTILE}"`]);
  const file = await save(t, page);
  await game.stop();

  const saved = await open(t, file);
  await shows(saved, "#stack li:first-child pre", [`line: "${HOSTILE}"`]);
  await saved.click("#steps .goto");
  await shows(saved, "#graph .running text", ["Alive", "Run"]);
  await saved.click("#machines li:nth-child(2)");
  await shows(saved, "#graph .lit title", ["goto(Chase)"]);
});

test("the page says when steps were missed", async (t) => {
  const { game, page } = await play(t);
  assert.ok(await page.isHidden("#notices"));
  game.send("alarm", "flood");
  await page.getByRole("alert").getByText(/^Missed [\d,]+ steps/).waitFor();
});

test("a boss that steps on every frame keeps its fields, and its repeats fold", async (t) => {
  const { game, page } = await play(t);
  game.send("boss");
  await choose(page, "boss");
  await shows(page, "#stack pre", ["Sulking {\n    days: 3,\n}"]);
  game.send("provoke");
  await page.waitForSelector("#steps .fold");
  for (let looks = 0; looks < 20; looks++) {
    assert.match(await page.textContent("#stack pre"), /^tries: \d+$/);
    await sleep(40);
  }
  await page.click("#pause");
  await shows(page, "#status", ["Paused"]);
  await shows(page, "#steps .step", ["goto", "goto", "goto", "goto", "goto", "start"]);
  const [, folded] = (await page.textContent("#steps .fold")).match(/(\d+) more steps, repeating the 2 above/);
  await page.click("#steps .fold");
  assert.equal(await page.locator("#steps .step").count(), 6 + Number(folded));
  await page.click("#steps tr:nth-last-child(3)");
  await shows(page, "#stack pre", ["tries: 1"]);
});

test("a rollback says where it went, and strikes out what it undid", async (t) => {
  const { game, page } = await play(t);
  game.send("run", "checkpoint", "say hello", "rollback");
  await shows(page, "#steps .step", ["back", "push", "goto", "start"]);
  await shows(page, "#steps .undone .step", ["push"]);
  const frame = await page.textContent("#steps tr:has(.goto) td");
  await shows(page, "#steps .muted", [`back to frame ${frame}'s step, as by a rollback`]);
  assert.match(await page.textContent("#stack .age"), /^≥/);
});

test("the log names the trigger that fired, and otherwise the hook", async (t) => {
  const { game, page } = await play(t);
  game.send("run", "<b>trip</b>", "run", "halt");
  await shows(page, "#steps .why", ["event", "event", 'on event("<b>trip</b>")', "event", "start"]);
  await shows(page, "#graph .arrow:not(.untaken) text", ['on event("<b>trip</b>")']);
});

test("a crowd with no ids is owned up to", async (t) => {
  const { game, page } = await play(t);
  game.send("twins");
  await page.getByRole("alert").getByText('Several machines are watched as "twin"').waitFor();
});

test("each large machine opens with names that can be read", async (t) => {
  const { game, page } = await play(t);
  game.send("stranger", "tourist");
  await choose(page, "stranger");
  await shows(page, "#graph .running text", ["Gate"]);
  await page.keyboard.press("0");
  await choose(page, "tourist 0");
  await shows(page, "#follow[aria-pressed=true]", ["Follow"]);
  assert.match(await camera(page), /scale\(0.8\)/);
});

test("the keys need no click first, and work in capitals", async (t) => {
  const { page } = await play(t);
  await page.keyboard.press("F");
  await shows(page, "#follow[aria-pressed=true]", ["Follow"]);
  const before = await camera(page);
  await page.keyboard.press("+");
  assert.notEqual(await camera(page), before);
  await page.keyboard.press("P");
  await shows(page, "#status", ["Paused"]);
});

test("an exact name comes first, and a long one keeps its id in view", async (t) => {
  const { game, page } = await play(t);
  game.send("slay");
  await shows(page, "#machines li:nth-child(2) .id", ["299"]);
  await page.fill("#name-filter", "<i>orc</i> 29");
  await shows(page, "#machines li:nth-child(-n+2) .id", ["29", "299"]);

  game.send("rename");
  await page.fill("#name-filter", "north");
  await shows(page, "#machines .id", ["299"]);
  const [id, list] = await Promise.all(["#machines .id", "#machines"].map((it) => page.locator(it).boundingBox()));
  assert.ok(id.width > 15 && id.x + id.width < list.x + list.width);
});

test("empty bars give way to full ones", async (t) => {
  const { game, page } = await play(t);
  game.send("tourist", "tourist");
  const bars = page.locator(".crowd:has(h3:has-text('Tour')) button");
  await bars.getByText("N", { exact: true }).or(bars.getByText("O", { exact: true })).first().waitFor();
  assert.ok(await bars.count() <= 8);
});
