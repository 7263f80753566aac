// Gives a visitor their saves when Muster cannot start. It is part of the start page, and needs no other file.
"use strict";

window.rescue = (() => {
  // As in a backup, deleted saves and undo histories are left out.
  const isBackedUp = (path) => !/^\.|\//.test(path);

  // Reads what storage.js has written, as pairs of a path and a file.
  function storedFiles() {
    return new Promise((resolve) => {
      const opening = indexedDB.open("muster-barracks");
      opening.onupgradeneeded = () => opening.transaction.abort();
      opening.onerror = () => resolve([]);
      opening.onsuccess = () => {
        const store = opening.result.transaction("barracks").objectStore("barracks");
        const range = IDBKeyRange.bound("file ", "file!");
        const [keys, files] = [store.getAllKeys(range), store.getAll(range)];
        files.onsuccess = () => resolve(keys.result.map((key, place) => [key.slice("file ".length), files.result[place]]));
        opening.result.close();
      };
    });
  }

  const shorts = (...numbers) => new Uint16Array(numbers);
  const longs = (...numbers) => new Uint32Array(numbers);

  async function zipOf(files) {
    const [members, directory] = [[], []];
    let offset = 0;
    for (const [path, { bytes, modified }] of files.filter(([path]) => isBackedUp(path))) {
      // A gzip stream is 10 bytes, then the deflated file, its checksum and its size, which a zip needs too.
      const gzip = await new Response(new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip"))).blob();
      const [deflated, name, at] = [gzip.slice(10, -8), new Blob([path]), new Date(modified)];
      const time = (at.getHours() << 11) | (at.getMinutes() << 5) | (at.getSeconds() >> 1);
      const date = (Math.max(0, at.getFullYear() - 1980) << 9) | ((at.getMonth() + 1) << 5) | at.getDate();
      const [VERSION, UTF_8, DEFLATE] = [20, 0x800, 8];
      const about = [shorts(VERSION, UTF_8, DEFLATE, time, date), gzip.slice(-8, -4), longs(deflated.size, bytes.length), shorts(name.size, 0)];
      directory.push(new Blob(["PK\x01\x02", shorts(VERSION), ...about, shorts(0, 0, 0), longs(0, offset), name]));
      members.push(new Blob(["PK\x03\x04", ...about, name, deflated]));
      offset += members[members.length - 1].size;
    }
    const listing = new Blob(directory);
    const end = ["PK\x05\x06", shorts(0, 0, members.length, members.length), longs(listing.size, offset), shorts(0)];
    return new Blob([...members, listing, ...end], { type: "application/zip" });
  }

  const zipName = () => `muster-barracks-${new Date().toLocaleDateString("sv")}.zip`;
  const download = (blob, name) => Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name }).click();

  // Once the shell has shown a page, this button is gone, and the shell makes its own offer.
  const button = document.getElementById("rescue");
  button.onclick = async () => download(await zipOf(await storedFiles()), zipName());
  async function offer() {
    if (button.isConnected) button.hidden = !(await storedFiles().catch(() => [])).some(([path]) => isBackedUp(path));
  }
  setTimeout(offer, 5000);

  // The files that are missing may be those of a release that the host has replaced.
  function awaitNextRelease() {
    if (!navigator.serviceWorker) return;
    navigator.serviceWorker.oncontrollerchange = () => location.reload();
    navigator.serviceWorker.getRegistration().then((registration) => registration && registration.update()).catch(console.warn);
  }

  addEventListener("error", ({ target }) => {
    if (!button.isConnected || !(target === window || target.tagName === "SCRIPT")) return;
    document.getElementById("not-started").hidden = false;
    offer();
    awaitNextRelease();
  }, true);

  return { isBackedUp, zipOf, zipName, download };
})();
