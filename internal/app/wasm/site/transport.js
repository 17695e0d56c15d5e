// How the static site's page reaches the engine: in a worker. This replaces the page's js/transport.js.

import { engineFor } from "../engine/browser-engine.js";
import { TaquinError } from "../engine/client.js";
import { keepOfflineCopy } from "./offline.js";
import { showLoading } from "./status.js";

export const UNREACHABLE = "the engine could not be loaded";

/**
 * How often the engine has stopped during each request. The page sends a failed request again when the engine
 * is back. One stop may be another request's doing, but after the second this one is refused.
 * @type {Map<string, number>}
 */
const stops = new Map();
const MOST_STOPS = 2;
const refusal = () => Response.json({ detail: "this stops the engine, perhaps for lack of memory" }, { status: 503 });

/**
 * Answers as the server would.
 * @type {import("../../server/web/js/transport.js").Send}
 */
async function send(route, body, signal) {
  const request = `${route} ${body}`;
  if ((stops.get(request) ?? 0) >= MOST_STOPS) return refusal();
  return new Promise((resolve, reject) => {
    /** @type {ReadableStream<Uint8Array>} */
    const lines = new ReadableStream({
      start(stream) {
        /** @param {string} json */
        function onAnswer(json) {
          stream.enqueue(new TextEncoder().encode(`${json}\n`));
          resolve(response);
        }
        /** @param {unknown} error */
        function onError(error) {
          stream.error(error);
          if (error instanceof TaquinError) return resolve(Response.json(error, { status: error.status }));
          if (!signal.aborted) stops.set(request, (stops.get(request) ?? 0) + 1);
          reject(error);
        }
        engineFor(route)
          .call({ route, body, signal, onAnswer })
          .then(() => stream.close(), onError);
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
  const engine = engineFor(route);
  if (!engine.loaded) {
    await showLoading(engine.ready());
    keepOfflineCopy(); // only now, so that the two do not download the engine side by side
  }
  return send;
}

connect("game/deal").catch(() => {}); // the page's own requests meet the failure too, and report it
