// The WebAssembly modules under Node.js, beside the native server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { Instance } from "../../site/solver/instance.js";
import { serve, siteFolder } from "../hosts.js";

/** @type {(name: string) => Buffer<ArrayBuffer>} */
const bytesOf = (name) => readFileSync(join(siteFolder(), "solver", `${name}.wasm`));
const module = new WebAssembly.Module(bytesOf("solver"));
const server = await serve("--threads", "1");
after(server.stop);

/** @type {(instance: Instance, route: string, request: object) => any} */
function wasm(instance, route, request) {
  const { reply, ...failure } = instance.answer(route, JSON.stringify(request));
  return JSON.parse(reply ?? assert.fail(JSON.stringify({ request, failure })));
}

/** @type {(route: string, request: object | string) => Promise<any>} */
async function native(route, request) {
  const headers = { "content-type": "application/json" };
  const body = typeof request === "string" ? request : JSON.stringify(request);
  const response = await fetch(`${server.url}api/${route}`, { method: "POST", headers, body });
  const last = JSON.parse((await response.text()).trim().split("\n").at(-1) ?? "");
  return last.reply ?? last;
}

let seed = 20;
/** @type {(limit: number) => number} */
function below(limit) {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % limit;
}

/**
 * A game that is not over, with `base` more stones in each trough, and `pile` more in one hole.
 * @type {(base: bigint, pile: bigint) => Record<string, string>}
 */
function randomSetup(base, pile) {
  const rules = ["puzzle", "kalah", "avalanche", "dakon"][below(4)];
  const players = rules === "puzzle" ? 2 + below(2) : 2;
  const holes = pile ? 2 : 1 + below(6 - players);
  const sides = Array.from({ length: players }, (_, side) => {
    const counts = Array.from({ length: holes }, (_, hole) => BigInt(below(4) + Number(hole === 0)));
    if (side === 0) counts[below(holes)] += pile;
    return `${counts}:${base + BigInt(below(4))}`;
  });
  return { rules, position: sides.join("/") };
}

/** @type {Record<string, (answer: any) => unknown[]>} What any right answer has in common. Lines may differ. */
const VERDICTS = {
  turn: ({ answer }) => [answer],
  shortest: ({ answer, exact, line }) => [answer, exact, line?.length],
  most: ({ most, exact }) => [most, exact],
  reach: ({ answer, winnable }) => [answer, winnable],
  outcome: ({ outcome }) => [outcome],
  margin: ({ margin, exact }) => [margin, exact],
};
const ALL = Object.keys(VERDICTS);

for (const [name, base, pile, games, questions] of /** @type {[string, bigint, bigint, number, string[]][]} */ ([
  ["few stones", 0n, 0n, 40, ALL],
  ["troughs past 2^32", 2n ** 32n - 2n, 0n, 10, ALL.filter((question) => question !== "reach")],
  ["troughs past 2^53", 2n ** 53n + 1n, 0n, 10, ALL.filter((question) => question !== "reach")],
  ["a hole past 2^32", 0n, 2n ** 32n, 10, ["turn"]],
  ["a hole past 2^53", 0n, 2n ** 53n, 10, ["turn"]],
])) {
  test(`answers equal the native ones on random positions with ${name}, and their proofs hold there`, async () => {
    const instance = new Instance(module, 2 ** 28);
    for (let game = 0; game < games; game++) {
      const setup = randomSetup(base, pile);
      for (const question of questions) {
        const request = { setup, question, seconds: 30 };
        const [{ answer, proof }, theirs] = [wasm(instance, "ask", request), await native("ask", request)];
        const verdict = VERDICTS[question](answer);
        assert.ok(answer.evidence && verdict[0] !== undefined, JSON.stringify({ request, answer }));
        assert.deepEqual(verdict, VERDICTS[question](theirs.answer), JSON.stringify(request));
        const { holds, sentence } = proof ? await native("verify", proof) : { holds: null, sentence: "" };
        assert.notEqual(holds, false, sentence);
      }
      const replay = { setup, moves: "a1" };
      assert.deepEqual(wasm(instance, "replay", replay), await native("replay", replay));
    }
  });
}

test("the solver is under 2 MB compressed, and what the board needs is far smaller", () => {
  assert.ok(gzipSync(bytesOf("solver")).length < 2_000_000);
  assert.ok(gzipSync(bytesOf("rules")).length < 250_000);
});

test("the maps and menus are the server's", async () => {
  const rules = new Instance(new WebAssembly.Module(bytesOf("rules")), 2 ** 28);
  const options = await native("options", {});
  assert.deepEqual({ ...wasm(rules, "options", {}), seconds: options.seconds }, options);
  for (const atlas of options.atlases.keys()) {
    assert.deepEqual(wasm(rules, "atlas", { atlas }), await native("atlas", { atlas }));
  }
});

test("a search that outgrows its budget says unknown, and the next question is answered", () => {
  const instance = new Instance(module, 2 ** 23);
  const { answer } = wasm(instance, "ask", { setup: { holes: "12", stones: "11" }, question: "shortest" });
  assert.ok(!answer.exact && answer.seconds < 300, JSON.stringify(answer));
  assert.equal(wasm(instance, "ask", { setup: { holes: "3" }, question: "margin" }).answer.exact, true);
});
