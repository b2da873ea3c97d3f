// What the page must do on a static host, beyond all that it does with the server.

import assert from "node:assert/strict";
import { holds, pageTest, pit, press, shows } from "../harness.js";
import { host } from "../hosts.js";

/** @import { Frame, Page } from "playwright-core" */

/**
 * A test with a host of its own.
 * @param {string} name
 * @param {Parameters<typeof host>[0]} alter
 * @param {(page: Page, site: Awaited<ReturnType<typeof host>>) => Promise<void>} steps
 */
function hostTest(name, alter, steps) {
  pageTest(name, "", async (page) => {
    const site = await host(alter);
    await steps(page, site).finally(site.stop);
  });
}

/**
 * Asks through the page's own module, and returns the answer. With `stopAfter`, it stops at that report of progress.
 * @type {(page: Page | Frame, request: object, stopAfter?: number) => Promise<any>}
 */
const ask = (page, request, stopAfter = Infinity) =>
  page.evaluate(
    async ({ request, stopAfter }) => {
      const api = await import(new URL("core/api.js", location.href).href);
      const stop = new AbortController();
      const asking = api.ask(request, stop.signal, () => --stopAfter === 0 && stop.abort());
      return (await asking.catch((/** @type {Error} */ error) => ({ answer: `${error}` }))).answer;
    },
    { request, stopAfter },
  );

/** @type {(page: Page) => Promise<unknown>} */
const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

const SMALL = { setup: { holes: "3", stones: "5" }, question: "margin" };
const ENDLESS = { setup: { holes: "30", stones: "9" }, question: "margin" };

const solverMayLoad = Promise.withResolvers();
hostTest(
  "the board shows and plays before the solver has loaded, and a question waits for it",
  (file, contents) => (file.endsWith("solver.wasm") ? solverMayLoad.promise.then(() => contents) : contents),
  async (page, { url }) => {
    await page.goto(`${url}#rules=kalah&holes=3&stones=3`);
    await pit(page, "a1").click();
    await holds(page, "a2", "4");
    await press(page, "By how much?");
    await shows(page, "#answer", "Searching");
    solverMayLoad.resolve(undefined);
    await shows(page, "#answer", "result of best play");
  },
);

let isMissing = true;
hostTest(
  "a solver that failed to load is reported, and fetched again",
  (file, contents) => (file.endsWith("solver.wasm") && isMissing ? assert.fail() : contents),
  async (page, { url }) => {
    await page.goto(url);
    assert.match(await ask(page, SMALL), /the solver could not be loaded: status 404/);
    isMissing = false;
    assert.equal((await ask(page, SMALL)).exact, true);
  },
);

pageTest("a stopped search ends, and the solver keeps what it knew", "", async (page) => {
  assert.notEqual((await ask(page, SMALL)).method, "remembered");
  assert.match(await ask(page, ENDLESS, 2), /AbortError/);
  assert.equal((await ask(page, SMALL)).method, "remembered");
});

const fetched = new Set();
hostTest(
  "in another site's page the solver loads only when asked, searches on, and stops",
  (file, contents) => fetched.add(file) && contents,
  async (page, { url }) => {
    const other = await host(() => `<iframe src="${url}#view=embed" width="800" height="600"></iframe>`);
    await page.goto(other.url.replace("127.0.0.1", "localhost")).finally(other.stop);
    await page.frameLocator("iframe").locator(".pit").first().waitFor();
    assert.ok(fetched.has("solver/rules.wasm") && !fetched.has("solver/solver.wasm"));
    assert.match(await ask(page.frames()[1], ENDLESS, 3), /AbortError/);
  },
);

let edition = "first";
hostTest(
  "once seen it works offline, and a new version arrives whole",
  (file, contents) => {
    if (file === "index.html") return `${contents}`.replace("<title>", `<title>${edition} `);
    return file === "offline.js" ? `${contents}`.replace('VERSION = "', `VERSION = "${edition}`) : contents;
  },
  async (page, { url, stop }) => {
    await page.goto(url);
    await isKept(page);
    edition = "second";
    await page.reload();
    assert.match(await page.title(), /^first/);
    const kept = () => page.evaluate(() => caches.keys());
    while (!(await kept()).every((name) => name.includes("second"))) await page.waitForTimeout(100);

    await ask(page, SMALL);
    stop();
    await page.goto(`${url}index.html?from=elsewhere#holes=3&stones=5`);
    assert.match(await page.title(), /^second/);
    await holds(page, "a3", "5");
    assert.equal((await ask(page, SMALL)).exact, true);
  },
);

// No setting limits a module's memory in every browser, so this lowers the maximum of the module itself.
hostTest(
  "when the browser runs out of memory the answer is unknown, and the page lives on",
  (file, contents) => (file.endsWith("solver.wasm") ? withMostMemory(contents, 2 ** 26) : contents),
  async (page, { url }) => {
    await page.goto(`${url}#holes=12&stones=11`);
    const answer = await ask(page, { setup: { holes: "12", stones: "11" }, question: "shortest" });
    assert.ok(answer.exact === false && answer.seconds < 300, JSON.stringify(answer));
    await pit(page, "a2").click();
    await holds(page, "a2", "0");
    assert.equal((await ask(page, SMALL)).exact, true);
  },
);

/**
 * Gives a module's memory section a maximum. Numbers are in LEB128.
 * @type {(module: Buffer, bytes: number) => Buffer}
 */
function withMostMemory(module, bytes) {
  const MEMORY_SECTION = 5;
  let start = 8;
  while (module[start] !== MEMORY_SECTION) {
    let [size, shift] = [0, 0];
    do size |= (module[++start] & 127) << (7 * shift++);
    while (module[start] > 127);
    start += 1 + size;
  }
  const end = start + 2 + module[start + 1];
  const pages = bytes / 2 ** 16;
  const limits = [1, 1, ...module.subarray(start + 4, end), (pages & 127) | 128, pages >> 7];
  const section = Buffer.from([MEMORY_SECTION, limits.length, ...limits]);
  return Buffer.concat([module.subarray(0, start), section, module.subarray(end)]);
}
