// The barracks' files in IndexedDB. An index gives each file's version, and its own revision changes with
// every write, so a tab can tell that another has written since it last looked.
import { announce } from "./notices.js";

const INDEX = "index";
export const EMPTY = { revision: null, versions: new Map() };

const keyOf = (path) => `file ${path}`;

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

// Runs `work` on something like a Map, in one transaction. Phones close idle connections, so each use opens one.
async function inDatabase(mode, work) {
  const opening = indexedDB.open("muster-barracks");
  opening.onupgradeneeded = () => opening.result.createObjectStore("barracks");
  const database = await resultOf(opening);
  const transaction = database.transaction("barracks", mode, { durability: "strict" });
  const store = transaction.objectStore("barracks");
  const finished = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const working = work({
    get: (key) => resultOf(store.get(key)),
    set: (key, value) => store.put(value, key),
    delete: (key) => store.delete(key),
  });
  // Half a change must never be kept.
  working.catch(() => transaction.error ?? transaction.abort());
  database.close();
  return (await Promise.all([working, finished]))[0];
}

class Storage {
  constructor(transact, isLasting) {
    Object.assign(this, { transact, isLasting });
  }

  // The present index, and what a folder that matches `known` lacks: a file for each path, or null for none.
  changesSince(known) {
    return this.transact("readonly", async (store) => {
      const index = (await store.get(INDEX)) ?? EMPTY;
      const paths = new Set([...known.versions.keys(), ...index.versions.keys()]);
      const changed = [...paths].filter((path) => known.versions.get(path) !== index.versions.get(path));
      const files = await Promise.all(changed.map((path) => store.get(keyOf(path))));
      return { index, changes: new Map(changed.map((path, place) => [path, files[place] ?? null])) };
    });
  }

  // Keeps all the changes and gives the new index. If `known` is out of date, keeps none and gives null.
  keep(known, changes) {
    return this.transact("readwrite", async (store) => {
      if (((await store.get(INDEX)) ?? EMPTY).revision !== known.revision) return null;
      const index = { revision: `${Date.now()} ${Math.random()}`, versions: new Map(known.versions) };
      for (const [path, file] of changes) {
        if (file) {
          store.set(keyOf(path), file);
          index.versions.set(path, index.revision);
        } else {
          store.delete(keyOf(path));
          index.versions.delete(path);
        }
      }
      store.set(INDEX, index);
      return index;
    });
  }

  index() {
    return this.transact("readonly", async (store) => (await store.get(INDEX)) ?? EMPTY);
  }

  async files() {
    return [...(await this.changesSince(EMPTY)).changes];
  }

  // Notes are the shell's own, and no part of the barracks.
  note(name) {
    return this.transact("readonly", async (store) => store.get(`note ${name}`));
  }

  leaveNote(name, note) {
    return this.transact("readwrite", async (store) => store.set(`note ${name}`, note));
  }

  takeNote(name) {
    return this.transact("readwrite", async (store) => {
      const note = await store.get(`note ${name}`);
      store.delete(`note ${name}`);
      return note;
    });
  }
}

export async function openStorage() {
  try {
    await inDatabase("readonly", async () => {});
    return new Storage(inDatabase, true);
  } catch {
    announce(
      "unstored",
      "This browser refuses to store anything, so the barracks last only until you close or reload this tab. " +
        "Download a backup from the Barracks page before you leave.",
    );
    const memory = new Map();
    return new Storage((mode, work) => work(memory), false);
  }
}
