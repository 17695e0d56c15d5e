// How the static site's page reaches the engine: in a worker. This replaces the page's js/transport.js.

import { engineFor } from "../engine/browser-engine.js";
import { TaquinError } from "../engine/client.js";

export const UNREACHABLE = "the engine could not be loaded";

/**
 * Answers as the server would.
 * @type {import("../../server/web/js/transport.js").Send}
 */
function send(route, body, signal) {
  return new Promise((resolve, reject) => {
    /** @type {ReadableStream<Uint8Array>} */
    const lines = new ReadableStream({
      start(stream) {
        /** @param {string} json */
        function onAnswer(json) {
          stream.enqueue(new TextEncoder().encode(`${json}\n`));
          resolve(response);
        }
        engineFor(route)
          .call({ route, body, signal, onAnswer })
          .then(
            () => stream.close(),
            (error) => {
              stream.error(error);
              if (error instanceof TaquinError) resolve(Response.json(error, { status: error.status }));
              else reject(error);
            },
          );
      },
    });
    const response = new Response(lines);
  });
}

/**
 * Waits until requests for a route can be sent.
 * @param {string} route
 */
export async function connect(route) {
  await engineFor(route).ready();
  return send;
}

// The offline copy is made once the engine has loaded, so that the two do not download it side by side.
// A browser that refuses to keep one can still play.
engineFor("game/deal")
  .ready()
  .finally(() => navigator.serviceWorker.register("service-worker.js"))
  .catch(() => {});
