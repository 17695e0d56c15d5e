// Keeps the engine's tables in IndexedDB. They are only a cache, which the engine checks
// as it reads, so every failure here is passed over: it costs the time to build a table again.

const DATABASE = "taquin-tables";
const STORE = "tables";
/** Some browsers never answer a request to open a database. */
const OPEN_MS = 1000;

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

/** Reads without waiting for the event loop, whose turns are few while the engine searches. */
export class Tables {
  #database;
  /** @type {Map<string, unknown>} handles, whose bytes stay on the disk */
  #blobs = new Map();

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
    database.onversionchange = () => database.close();
  }

  async list() {
    const store = this.#database.transaction(STORE).objectStore(STORE);
    const [names, blobs] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    this.#blobs = new Map(names.map((name, i) => [String(name), blobs[i]]));
    return this;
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
    this.#change((store) => store.put(new Blob(parts), name));
  }

  /** @param {string} name */
  remove(name) {
    this.#blobs.delete(name);
    this.#change((store) => store.delete(name));
  }

  /** @param {(store: IDBObjectStore) => void} change */
  async #change(change) {
    try {
      change(this.#database.transaction(STORE, "readwrite").objectStore(STORE));
      await this.list();
    } catch {}
  }
}

/** Resolves to null if the browser refuses. */
export function openTables() {
  async function open() {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    return new Tables(await result(request)).list();
  }
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => setTimeout(resolve, OPEN_MS, null));
  return Promise.race([open().catch(() => null), late]);
}
