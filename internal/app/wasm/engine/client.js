// The caller's end of the engine, which runs in a worker. host.js is the other end.

/**
 * @typedef {{ status: number, message: string, field?: string, detail: string }} Problem
 * @typedef {{ id: number, route?: string, body?: string, sent?: number }} Request A request with no route cancels.
 * @typedef {{ ready: true } | { failure: string } | { id: number, answer: string } | { id: number, problem: Problem | null }} Reply
 *
 * @typedef {object} Thread A worker, of a browser or of Node.
 * @property {(request: Request) => void} postMessage
 * @property {() => unknown} terminate
 * @property {() => void} [ref] Keeps Node running, until unref.
 * @property {() => void} [unref]
 *
 * @typedef {object} Call
 * @property {string} route
 * @property {string} body The request's JSON.
 * @property {(json: string) => void} onAnswer
 * @property {AbortSignal} [signal]
 */

/** The engine refused a request, or met a limit before it had any answer. */
export class TaquinError extends Error {
  /** @param {Problem} problem */
  constructor({ message, status, field, detail }) {
    super(message);
    this.name = "TaquinError";
    this.status = status;
    this.field = field ?? null;
    this.detail = detail;
  }
}

/**
 * Returns what finds the engine of a route. Sliding boards and permutation puzzles each have a worker, with memory of its own.
 * @param {(kind: "sliding" | "puzzles", receive: (reply: Reply) => void) => Thread} spawn
 */
export function engines(spawn) {
  const sliding = new Engine((receive) => spawn("sliding", receive));
  const puzzles = new Engine((receive) => spawn("puzzles", receive));
  return (/** @type {string} */ route) => (route.startsWith("puzzle/") ? puzzles : sliding);
}

/** Starts the worker when it is first needed, and again after a failure. */
class Engine {
  #spawn;
  /** @type {{ thread: Thread, ready: Promise<void> } | null} */
  #running = null;
  /** @type {Map<number, { onAnswer: Call["onAnswer"], end: (error?: unknown) => void }>} */
  #calls = new Map();
  #lastId = 0;
  /** Whether a call would be taken up at once. */
  loaded = false;

  /** @param {(receive: (reply: Reply) => void) => Thread} spawn */
  constructor(spawn) {
    this.#spawn = spawn;
  }

  /** Resolves when the engine has loaded. */
  async ready() {
    await this.#start().ready;
  }

  #start() {
    if (this.#running) return this.#running;
    /** @type {{ resolve: () => void, reject: (error: Error) => void }} */
    let loading;
    /** @type {Promise<void>} */
    const ready = new Promise((resolve, reject) => {
      loading = { resolve, reject };
    });
    ready.catch(() => {}); // each call is told of the failure
    const thread = this.#spawn((reply) => {
      if (this.#running?.thread !== thread) return;
      if ("ready" in reply) {
        this.loaded = true;
        loading.resolve();
      } else if ("failure" in reply) loading.reject(this.#fail(reply.failure));
      else if ("answer" in reply) this.#calls.get(reply.id)?.onAnswer(reply.answer);
      else this.#calls.get(reply.id)?.end(reply.problem ? new TaquinError(reply.problem) : undefined);
    });
    this.#running = { thread, ready };
    return this.#running;
  }

  /** @param {string} cause */
  #fail(cause) {
    const error = new Error(`the engine failed: ${cause}`);
    this.#running?.thread.terminate();
    this.#running = null;
    this.loaded = false;
    for (const call of this.#calls.values()) call.end(error);
    return error;
  }

  /**
   * Sends a request, and resolves after its last answer.
   * @param {Call} call
   * @returns {Promise<void>}
   */
  call({ route, body, onAnswer, signal }) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const sent = Date.now(); // a time limit runs from here, though the engine may be loading, or busy
      const { thread } = this.#start();
      const id = ++this.#lastId;
      /** @param {unknown} [error] */
      const end = (error) => {
        signal?.removeEventListener("abort", abort);
        this.#calls.delete(id);
        if (this.#calls.size === 0) thread.unref?.();
        if (error === undefined) resolve();
        else reject(error);
      };
      const abort = () => {
        thread.postMessage({ id });
        end(signal?.reason);
      };
      signal?.addEventListener("abort", abort);
      this.#calls.set(id, { onAnswer, end });
      thread.ref?.();
      thread.postMessage({ id, route, body, sent });
    });
  }
}
