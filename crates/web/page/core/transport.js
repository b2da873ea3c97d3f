// Carries requests to `mancala serve`. The static site has a file of its own in this one's place.

/** @import { Send } from "./api.js" */

/**
 * A search sends a line of progress now and then, and the reply last.
 * @param {Response} response
 * @param {(progress: any) => void} [onProgress]
 */
async function lastLine(response, onProgress) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let partial = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    for (const line of lines) {
      const { progress, error, reply } = JSON.parse(line);
      if (error) throw new Error(error);
      if (reply) return reply;
      onProgress?.(progress);
    }
  }
  throw new Error("the server stopped before it answered");
}

/** @type {Send} */
export async function send(route, body, signal, onProgress) {
  const headers = { "content-type": typeof body === "string" ? "application/json" : "application/octet-stream" };
  const response = await fetch(`api/${route}`, { method: "POST", headers, body, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("the server does not answer: is mancala serve still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  const isStreamed = response.headers.get("content-type") === "application/x-ndjson";
  return isStreamed ? lastLine(response, onProgress) : response.json();
}
