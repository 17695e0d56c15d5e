import { host } from "./host.js";
import { Tables } from "./tables.js";

async function download() {
  const response = await fetch(new URL("./engine.bin", import.meta.url));
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return new Uint8Array(await new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

const receive = host(download(), self.name, new Tables(), (reply) => postMessage(reply));
addEventListener("message", (event) => receive(event.data));
