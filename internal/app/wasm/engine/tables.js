// Keeps the engine's tables in IndexedDB. They are only a cache, which the engine checks
// as it reads, so every failure here is passed over: it costs the time to build a table again.

const DATABASE = "taquin-tables";
const STORE = "tables";
// The key of a Map from each table's name to the time of its last use. No table has this name.
const USES = "last uses";
// The cap on the stored tables is over twice what both workers can hold in memory.
const MAX_BYTES = 512 * 2 ** 20;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBObjectStore} store
 * @returns {Promise<Map<string, unknown>>}
 */
async function list(store) {
  const [names, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
  return new Map(names.map((name, i) => [String(name), values[i]]));
}

async function openDatabase() {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const database = await result(request);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * Records that a table is used now, and drops those used longest ago until the rest fit the cap.
 * That is one transaction, so the engines of other tabs may do the same at once.
 * @param {IDBObjectStore} store
 * @param {string} used
 */
export async function recordUse(store, used) {
  const stored = await list(store);
  const record = stored.get(USES);
  /** @type {Map<string, number>} */
  const uses = record instanceof Map ? record : new Map();
  uses.set(used, Date.now());
  const newestFirst = [...stored].sort(([a], [b]) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0));
  const kept = new Map();
  let bytes = 0;
  for (const [name, blob] of newestFirst) {
    if (!(blob instanceof Blob)) continue;
    bytes += blob.size;
    if (bytes > MAX_BYTES) store.delete(name);
    else kept.set(name, uses.get(name) ?? 0);
  }
  store.put(kept, USES);
}

/**
 * Nothing waits for the event loop, whose turns are few while the engine searches.
 * Until the database has opened, which it may never do, there are no tables.
 */
export class Tables {
  #database = openDatabase();
  /** @type {Map<string, unknown>} handles, whose bytes stay on the disk */
  #blobs = new Map();

  constructor() {
    this.#change(() => {});
  }

  /** @param {string} name */
  open(name) {
    const blob = this.#blobs.get(name);
    return blob instanceof Blob ? blob : null;
  }

  /** @type {(blob: Blob, offset: number, length: number) => Uint8Array} */
  read(blob, offset, length) {
    try {
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(offset, offset + length)));
    } catch {
      return new Uint8Array();
    }
  }

  /** @type {(name: string, parts: BlobPart[]) => void} */
  write(name, parts) {
    this.#change((store) => {
      store.put(new Blob(parts), name);
      return recordUse(store, name);
    });
  }

  /** @param {string} name of a table that has been read */
  use(name) {
    this.#change((store) => recordUse(store, name));
  }

  /** @param {string} name */
  remove(name) {
    this.#blobs.delete(name);
    this.#change((store) => store.delete(name));
  }

  /**
   * Makes a change, and lists the tables as they then are.
   * @param {(store: IDBObjectStore) => unknown} change
   */
  async #change(change) {
    try {
      const database = await this.#database;
      await change(database.transaction(STORE, "readwrite").objectStore(STORE));
      this.#blobs = await list(database.transaction(STORE).objectStore(STORE));
    } catch {}
  }
}
