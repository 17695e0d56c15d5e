// Keeps the engine's tables in IndexedDB. They are only a cache, which the engine checks
// as it reads, so every failure here is passed over: it costs the time to build a table again.

const DATABASE = "taquin-tables";
const STORE = "tables";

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

async function openDatabase() {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const database = await result(request);
  database.onversionchange = () => database.close();
  return database;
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
    this.#change((store) => store.put(new Blob(parts), name));
  }

  /** @param {string} name */
  remove(name) {
    this.#blobs.delete(name);
    this.#change((store) => store.delete(name));
  }

  /**
   * Makes a change, and lists the tables as they then are.
   * @param {(store: IDBObjectStore) => void} change
   */
  async #change(change) {
    try {
      const database = await this.#database;
      change(database.transaction(STORE, "readwrite").objectStore(STORE));
      const store = database.transaction(STORE).objectStore(STORE);
      const [names, blobs] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
      this.#blobs = new Map(names.map((name, i) => [String(name), blobs[i]]));
    } catch {}
  }
}
