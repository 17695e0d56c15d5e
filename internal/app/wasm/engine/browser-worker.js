import { host } from "./host.js";
import { Tables } from "./tables.js";
import { unpack } from "./unpack.js";

// The site has one file for both kinds, and its build puts that name here.
const file =
  self.name === "puzzles" ? new URL("./puzzles.bin", import.meta.url) : new URL("./sliding.bin", import.meta.url);

async function download() {
  const response = await fetch(file);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  const packed = await new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return unpack(new Uint8Array(packed));
}

const receive = host(download(), self.name, new Tables(), (reply) => postMessage(reply));
addEventListener("message", (event) => receive(event.data));
