// Runs the game in `game.rs`, and opens its page in Chromium. `.ci/browser` runs the tests.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { mkdtemp, rm } = require("node:fs/promises");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { createInterface } = require("node:readline");
const { after, before } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { pathToFileURL } = require("node:url");
const { isDeepStrictEqual } = require("node:util");
const { chromium } = require("playwright-core");

let browser;
before(async () => { browser = await chromium.launch({ executablePath: process.env.CHROMIUM }); });
after(() => browser.close());

async function startGame(t, port = 0) {
  const child = spawn(process.env.GAME, [port]);
  const ended = once(child, "exit");
  const stop = () => { child.kill("SIGKILL"); return ended; };
  t.after(stop);
  const [line] = await once(createInterface(child.stderr), "line");
  const url = new URL(line.match(/http:\S+/)[0]);
  const send = (...commands) => child.stdin.write(`${commands.join("\n")}\n`);
  // A debugger's breakpoint halts every thread, as this does.
  const halt = () => child.kill("SIGSTOP");
  return { url, stop, ended, send, halt };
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

async function save(t, page) {
  const folder = await mkdtemp(join(tmpdir(), "recording-"));
  t.after(() => rm(folder, { recursive: true }));
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return pathToFileURL(path);
}

/** Finds a machine by its name, as a user does. */
async function choose(page, name) {
  await page.fill("#name-filter", name);
  await eventually(() => page.locator("#machines li").evaluateAll((rows) => rows[0]?.title), name);
  await page.click("#machines li");
  await page.fill("#name-filter", "");
  await page.locator("#name-filter").blur();
}

module.exports = { choose, eventually, open, play, save, shows, startGame };
