// Requests to the server. Aborting one cancels its search.

/** @import { Atlas, Moves, Options, Progress, Question, Replay, Reply, Setup } from "./types.js" */

/**
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
async function post(name, request, signal) {
  const headers = { "content-type": "application/json" };
  const sent = fetch(`/api/${name}`, { method: "POST", headers, body: JSON.stringify(request), signal });
  const response = await sent.catch((error) => {
    throw signal?.aborted ? error : new Error("the server does not answer: is mancala serve still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @type {() => Promise<Options & {atlases: string[]}>} */
export const options = async () => (await post("options", {})).json();

/** @type {(setup: Setup, moves: string) => Promise<Replay>} */
export const replay = async (setup, moves) => (await post("replay", { setup, moves })).json();

/** @type {(setup: Setup, seconds: number, signal: AbortSignal) => Promise<Moves>} */
export const hints = async (setup, seconds, signal) => (await post("hints", { setup, seconds }, signal)).json();

/** @type {(setup: Setup, signal: AbortSignal) => Promise<string[]>} */
export const engineLine = async (setup, signal) => (await post("engine", { setup }, signal)).json();

/** @type {(index: number) => Promise<Atlas>} */
export const atlas = async (index) => (await post("atlas", { atlas: index })).json();

/**
 * Asks a question. The server sends a line of progress now and then, and the reply last.
 * @param {{setup: Setup, question: Question, strict: boolean, seconds: number, atlas?: number}} request
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<Reply>}
 */
export async function ask(request, signal, onProgress) {
  const reader = (await post("ask", request, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let partial = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    for (const line of lines) {
      const { progress, error, reply } = JSON.parse(line);
      if (error) throw new Error(error);
      if (reply) return reply;
      onProgress(progress);
    }
  }
  throw new Error("the server stopped before it answered");
}
