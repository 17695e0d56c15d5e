// The package's entry under a bundler's development server. Vite's moves each dependency into one file of its own
// cache, where the worker and the engine are no longer beside it. It leaves alone a package whose entry is not plain .js.

export * from "./index.js";
