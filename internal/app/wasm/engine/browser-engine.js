import { Engine } from "./client.js";

export const engine = new Engine((receive) => {
  // Bundlers find the worker by just this form.
  const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => receive(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    receive({ failure: event.message ?? "its worker could not be loaded" });
  };
  return worker;
});
