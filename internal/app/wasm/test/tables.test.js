import assert from "node:assert/strict";
import { test } from "node:test";
import { recordUse } from "../engine/tables.js";

/** A table that claims a size, and holds nothing. */
const table = (mebibytes) => Object.defineProperty(new Blob(), "size", { value: mebibytes * 2 ** 20 });

/** As much of an IndexedDB object store as recordUse needs, over a Map. */
function storeOver(values) {
  function request(result) {
    const pending = { result };
    queueMicrotask(() => pending.onsuccess());
    return pending;
  }
  return {
    getAllKeys: () => request([...values.keys()]),
    getAll: () => request([...values.values()]),
    put: (value, name) => values.set(name, value),
    delete: (name) => values.delete(name),
  };
}

test("the tables that were used longest ago make room", async (t) => {
  let now = 0;
  t.mock.method(Date, "now", () => ++now);
  const values = new Map([["from an older engine", table(200)]]);
  for (const [used, want] of [
    ["a", "a,from an older engine"],
    ["b", "a,b"],
    ["a", "a,b"],
    ["c", "a,c"],
    ["b", "b,c"],
  ]) {
    if (!values.has(used)) values.set(used, table(200));
    await recordUse(storeOver(values), used);
    const tables = [...values.keys()].filter((name) => values.get(name) instanceof Blob);
    assert.equal(tables.sort().join(), want);
  }
});
