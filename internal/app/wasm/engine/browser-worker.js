import { host } from "./host.js";
import { Tables } from "./tables.js";

// The file is compressed already, since many hosts do not compress WebAssembly.
// Its name does not end in .gz, which some would unpack on the way.
async function download() {
  const response = await fetch(new URL("./engine.bin", import.meta.url));
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  const unpacked = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

const receive = host(download(), new Tables(), (reply) => postMessage(reply));
addEventListener("message", (event) => receive(event.data));
