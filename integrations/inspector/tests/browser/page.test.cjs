// The page in Chromium, on the game in `game.rs`. `.ci/browser` runs this.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { mkdtemp, rm } = require("node:fs/promises");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { createInterface } = require("node:readline");
const { after, before, test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { pathToFileURL } = require("node:url");
const { isDeepStrictEqual } = require("node:util");
const { chromium } = require("playwright-core");

const HOSTILE = "</script><script>document.body.remove()</script><img src=x onerror=alert(1)>";

let browser;
before(async () => { browser = await chromium.launch({ executablePath: process.env.CHROMIUM }); });
after(() => browser.close());

async function startGame(t, port = 0) {
  const child = spawn(process.env.GAME, [port]);
  const ended = once(child, "exit");
  const stop = () => { child.kill(); return ended; };
  t.after(stop);
  const [line] = await once(createInterface(child.stderr), "line");
  const url = new URL(line.match(/http:\S+/)[0]);
  return { url, stop, send: (...commands) => child.stdin.write(`${commands.join("\n")}\n`) };
}

/** A page that fails the test on any error, dialog, or request for anything but `url`'s own. */
async function open(t, url, viewport = { width: 1280, height: 800 }) {
  const page = await browser.newPage({ viewport });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("request", (request) => request.url().startsWith(url.href) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url.href);
  await page.waitForSelector("#graph .running");
  return page;
}

async function play(t, viewport) {
  const game = await startGame(t);
  return { game, page: await open(t, game.url, viewport) };
}

async function eventually(read, expected) {
  for (let tries = 0; tries < 600 && !isDeepStrictEqual(await read(), expected); tries++) await sleep(50);
  assert.deepEqual(await read(), expected);
}

const shows = (page, selector, texts) => eventually(() => page.locator(selector).allTextContents(), texts);
const camera = (page) => page.locator("#graph svg").evaluate((svg) => svg.style.transform);

async function save(t, page) {
  const folder = await mkdtemp(join(tmpdir(), "recording-"));
  t.after(() => rm(folder, { recursive: true }));
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return pathToFileURL(path);
}

test("the graph, the stack and the log follow the game", async (t) => {
  const { game, page } = await play(t);
  await shows(page, "#graph .running text", ["Alive", "Idle"]);
  game.send("run");
  await shows(page, "#stack .timer", ["after(10_000, goto(Idle))"]);
  await eventually(() => page.locator("#stack progress").evaluate((bar) => bar.value > 0.001), true);
  game.send("say hello");
  await shows(page, "#graph .running text", ["Talk"]);
  await shows(page, "#graph .paused text", ["Alive", "Run"]);
  await shows(page, "#graph .lit title", ["push(Talk)"]);
  await shows(page, "#graph .untaken title", ["goto(Dead)", "after(10_000, goto(Idle))", "pop(Vec<u8>)"]);
  await shows(page, "#stack .name", ["Talk", "Run", "Alive"]);
  await shows(page, "#stack li:first-child pre", ['line: "hello"']);
  await shows(page, "#steps tr:first-child td:not(.number)", ["push", "Run → Talk", "push(Talk)", "Alive", "event"]);
  await eventually(async () => parseFloat(await page.textContent("#stack .age")) >= 0.5, true);
});

test("a chosen step shows the machine as it was, until the page resumes", async (t) => {
  const { game, page } = await play(t);
  game.send("run", "say hello");
  await shows(page, "#steps .step", ["push", "goto", ""]);
  await page.click("#steps .goto");
  game.send("bye", "halt");
  await shows(page, "#status", ["Paused"]);
  await shows(page, "#graph .running text", ["Alive", "Run"]);
  await shows(page, "#graph .lit title", ["goto(Run)"]);
  assert.equal(await page.locator("#graph .untaken").count(), 4);
  await sleep(400);
  await shows(page, "#steps .step", ["push", "goto", ""]);

  await page.click("#pause");
  await shows(page, "#steps .step", ["goto", "pop", "push", "goto", ""]);
});

test("a crowd is counted, and filtered by state, name and type", async (t) => {
  const { game, page } = await play(t);
  game.send("alarm");
  await shows(page, ".crowd button", ["Patrol275", "Chase25"]);
  await page.click(".crowd button:has-text('Chase')");
  await shows(page, "#machine-count", ["25 of 301"]);
  await page.fill("#name-filter", "> 24");
  await shows(page, "#machines .name", ["<i>orc</i> 24"]);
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
  await shows(page, "#steps .step", ["goto", ""]);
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

test("when the game goes, the page says so, can still save, and finds the next", async (t) => {
  const { game, page } = await play(t);
  game.send("run");
  await shows(page, "#steps .step", ["goto", ""]);
  await game.stop();
  await shows(page, "#status", ["The game has gone"]);
  await shows(await open(t, await save(t, page)), "#steps .step", ["goto", ""]);

  const restarted = await startGame(t, game.url.port);
  assert.equal(restarted.url.href, game.url.href);
  await shows(page, "#status", ["Live"]);
  await shows(page, "#graph .running text", ["Alive", "Idle"]);
  await shows(page, "#steps .step", [""]);
});

test("the page says when steps were missed", async (t) => {
  const { game, page } = await play(t);
  assert.ok(await page.isHidden("#notice"));
  game.send("alarm", "flood");
  await page.getByRole("alert").getByText(/^Missed [\d,]+ steps/).waitFor();
});
