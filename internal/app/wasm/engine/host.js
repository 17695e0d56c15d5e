// The worker's end of the engine: runs the Go program, and passes messages to and from it.

import "./wasm_exec.js";

/** @import { Reply, Request } from "./client.js" */

/**
 * Loads the engine, and returns the function that takes requests. Those that come early wait for it.
 * @param {Promise<BufferSource>} module The WebAssembly.
 * @param {string} kind of the routes that this worker answers: sliding or puzzles
 * @param {import("./tables.js").Tables | null} tables
 * @param {(reply: Reply) => void} reply
 * @returns {(request: Request) => void}
 */
export function host(module, kind, tables, reply) {
  /** @type {Request[]} */
  const waiting = [];
  /** @type {((requests: Request[]) => void) | undefined} */
  let receive;

  // Go computes until its next pause whenever it is called, so it is given all that has come at once.
  function deliver() {
    if (waiting.length > 0) receive?.(waiting.splice(0));
  }

  async function run() {
    const go = new Go();
    const { instance } = await WebAssembly.instantiate(await module, go.importObject);
    const taquinHost = {
      kind,
      tables,
      /** @param {typeof receive} listener */
      listen(listener) {
        receive = listener;
        reply({ ready: true });
        queueMicrotask(deliver);
      },
      /** @type {(id: number, answer: string) => void} */
      answer: (id, answer) => reply({ id, answer }),
      /** @type {(id: number, problem: string) => void} */
      end: (id, problem) => reply({ id, problem: JSON.parse(problem) }),
    };
    Object.assign(globalThis, { taquinHost });
    await go.run(instance);
    throw new Error("it has stopped, perhaps for lack of memory");
  }

  run().catch((error) => reply({ failure: error.message }));
  return (request) => {
    if (waiting.push(request) === 1) setTimeout(deliver);
  };
}
