// A place for one worker: its requests in turn, their stopping, and a new worker when one has crashed.

/** @import { Ending } from "./instance.js" */
/** @typedef {{route: string, body: string | ArrayBuffer, signal?: AbortSignal, onProgress?: (progress: any) => void}} Request */

/** A search that has not ended so long after its stop loses its worker, and what that has learned. */
const PATIENCE_IN_MS = 10_000;
const LEAST_MEMORY = 4 * 2 ** 20;

export class Seat {
  #load;
  #memory;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Set<Request>} */
  #requests = new Set();
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @param {() => Promise<WebAssembly.Module>} load
   * @param {number} memory The bytes that its searches may take.
   */
  constructor(load, memory) {
    this.#load = load;
    this.#memory = memory;
  }

  /** Whether it has a request whose answer is still wanted. */
  get isBusy() {
    return [...this.#requests].some(({ signal }) => !signal?.aborted);
  }

  /**
   * Answers a request after the earlier ones. An abort rejects at once, while the search winds up.
   * @param {Request} request
   */
  answer(request) {
    const { signal } = request;
    const { promise, resolve, reject } = Promise.withResolvers();
    const onAbort = () => reject(signal?.reason);
    signal?.addEventListener("abort", onAbort);
    this.#requests.add(request);
    this.#last = this.#last
      .then(() => this.#settle(request))
      .finally(() => {
        this.#requests.delete(request);
        signal?.removeEventListener("abort", onAbort);
      })
      .then(resolve, reject);
    return promise;
  }

  /** @type {(request: Request) => Promise<any>} */
  async #settle(request) {
    const module = await this.#load();
    request.signal?.throwIfAborted();
    const { reply, refusal, crash, exhaustedAt } = await this.#run(module, request);
    if (reply) return JSON.parse(reply);
    if (refusal) throw new Error(refusal);
    this.#worker?.terminate();
    this.#worker = undefined;
    if (crash) throw new Error(`the solver failed: ${crash}`);
    if (this.#memory <= LEAST_MEMORY) throw new Error("the browser has too little memory for this");
    // The browser gave less than the budget. Within one that it can give, the search ends with what it knows.
    this.#memory = Math.max(Math.min(this.#memory, exhaustedAt ?? Infinity) / 2, LEAST_MEMORY);
    return this.#settle(request);
  }

  /** @type {(module: WebAssembly.Module, request: Request) => Promise<Ending>} */
  #run(module, { route, body, signal, onProgress }) {
    const { promise, resolve } = Promise.withResolvers();
    const ticket = URL.createObjectURL(new Blob());
    let timer = 0;
    const stop = () => {
      URL.revokeObjectURL(ticket);
      timer = setTimeout(resolve, PATIENCE_IN_MS, { crash: "it did not stop" });
    };
    signal?.addEventListener("abort", stop);
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = (event) => {
      event.preventDefault();
      resolve({ crash: event.message ?? "its worker could not be loaded" });
    };
    this.#worker.onmessage = ({ data }) => {
      if (!data.progress) resolve(data);
      else if (!signal?.aborted) onProgress?.(JSON.parse(data.progress));
    };
    this.#worker.postMessage({ module, memory: this.#memory, route, body, ticket });
    return promise.finally(() => {
      clearTimeout(timer);
      URL.revokeObjectURL(ticket);
      signal?.removeEventListener("abort", stop);
    });
  }
}
