import { engines } from "./client.js";

export const engineFor = engines((kind, receive) => {
  // Bundlers find a worker by just this form, and want its options spelt out.
  const worker =
    kind === "puzzles"
      ? new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module", name: "puzzles" })
      : new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module", name: "sliding" });
  worker.onmessage = (event) => receive(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    receive({ failure: event.message ?? "its worker could not be loaded" });
  };
  return worker;
});
