// The player's files, in IndexedDB. Each is stored the moment that it is written, in the order written.

import { tell } from "./notices.js";

const RETRY_MILLISECONDS = 2000;
const LOCK_MILLISECONDS = 1500;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

/** Whether this tab got the game to itself. A page that is just being left may hold it for a moment longer. */
export function claim(name) {
  return new Promise((resolve) => {
    const hold = () => new Promise(() => resolve(true));
    if (!navigator.locks) return hold();
    navigator.locks.request(name, { signal: AbortSignal.timeout(LOCK_MILLISECONDS) }, hold).catch((error) => {
      // Where storage is blocked, so are locks, and there is nothing for two tabs to fight over.
      resolve(error.name === "SecurityError");
    });
  });
}

export class Storage {
  #database;
  /** By path: a file that has not been stored yet, or null for one that has not been removed yet. */
  #waiting = new Map();
  #warning;

  /** The name does not change with the site's version or address, so an update finds the same files. */
  static async open(name) {
    const storage = new Storage();
    try {
      const request = indexedDB.open(name);
      request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "path" });
      storage.#database = await result(request);
    } catch {
      tell("This browser is blocking storage, so your progress will be lost when the page closes. Allow site data, and reload.", 15);
    }
    return storage;
  }

  /** The files that lie in any of these folders, or directly in "data". */
  async load(folders) {
    const store = this.#database?.transaction("files").objectStore("files");
    const paths = store ? await result(store.getAllKeys()) : [];
    const isWanted = (path) => path.split("/").length === 2 || folders.includes(path.split("/")[1]);
    return Promise.all(paths.filter(isWanted).map((path) => result(store.get(path))));
  }

  /** Stores a file, or with no bytes removes it. */
  keep(path, bytes, written) {
    this.#waiting.set(path, bytes ? { path, bytes, written } : null);
    return this.flush();
  }

  /** Stores all that is waiting, as one change. Resolves to whether that worked; if not, it is tried again. */
  async flush() {
    if (!this.#database) return true;
    const changes = [...this.#waiting];
    try {
      const transaction = this.#database.transaction("files", "readwrite", { durability: "strict" });
      const store = transaction.objectStore("files");
      changes.forEach(([path, file]) => (file ? store.put(file) : store.delete(path)));
      transaction.commit();
      await result(transaction);
    } catch (error) {
      const cause = error?.name === "QuotaExceededError" ? "This browser's storage is full" : "This browser's storage has failed";
      this.#warning ??= tell(`${cause}, so your latest progress is not saved. Make room, or export it, before you close the page.`);
      clearTimeout(this.retry);
      this.retry = setTimeout(() => this.flush(), RETRY_MILLISECONDS);
      return false;
    }
    changes.filter(([path, file]) => this.#waiting.get(path) === file).forEach(([path]) => this.#waiting.delete(path));
    this.#warning?.remove();
    this.#warning = undefined;
    return true;
  }
}
