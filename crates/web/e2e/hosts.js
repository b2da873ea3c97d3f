// What serves the page in the tests: the command, or a static host with the folder that SITE names.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const BINARY = process.env.MANCALA ?? fileURLToPath(new URL("../../../target/debug/mancala", import.meta.url));
const SUB_PATH = "/some%20one/mancala/";
/** @type {Record<string, string>} A plain host: it does not even know WebAssembly's type. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * Runs the command, and throws unless it exits with 0.
 * @param {string[]} args
 */
export const mancala = (...args) => execFileSync(BINARY, args, { encoding: "utf8", stdio: "pipe" });

/**
 * Starts a server on a free port.
 * @param {string[]} args
 */
export async function serve(...args) {
  const server = spawn(BINARY, ["serve", "--port", "0", ...args], { stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(server.stdout)) {
    return { url: line.match(/http\S+/)?.[0] ?? assert.fail(line), stop: () => server.kill() };
  }
  throw new Error("the server did not start");
}

/** The static site under test. */
export const siteFolder = () => process.env.SITE || assert.fail("SITE must name a folder that packaging/site built");

/**
 * Serves the static site under a sub-path, on a free port.
 * @param {(file: string, contents: Buffer) => Promise<Buffer | string> | Buffer | string} [alter] May also delay a file.
 */
export async function host(alter = (_, contents) => contents) {
  const server = createServer(async ({ url = "" }, response) => {
    const { pathname } = new URL(url, "http://127.0.0.1");
    const file = pathname.slice(SUB_PATH.length) || "index.html";
    try {
      assert.ok(pathname.startsWith(SUB_PATH));
      const contents = await alter(file, await readFile(join(siteFolder(), file)));
      response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" }).end(contents);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}${SUB_PATH}`, stop: () => server.close().closeAllConnections() };
}
