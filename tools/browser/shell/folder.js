// The barracks as Python sees them: a folder in the worker's memory.
// Changes map each path to a file, which is its bytes and its time, or to null if it was deleted.
export class Folder {
  // How each file looked when the page last heard of it.
  #stamps = new Map();

  constructor(files, path) {
    Object.assign(this, { files, path });
    files.mkdirTree(path);
  }

  apply(changes) {
    for (const [name, file] of changes) {
      const path = `${this.path}/${name}`;
      if (this.#stamps.delete(name)) this.files.unlink(path);
      if (!file) continue;
      this.files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.files.writeFile(path, file.bytes);
      this.files.utime(path, file.modified, file.modified);
      this.#stamps.set(name, stampOf(this.files.stat(path)));
    }
  }

  // What Python has done since the last call.
  changes() {
    const [before, changes] = [this.#stamps, new Map()];
    this.#stamps = new Map();
    for (const [name, status] of this.#walk("")) {
      this.#stamps.set(name, stampOf(status));
      if (before.get(name) !== stampOf(status)) {
        changes.set(name, { bytes: this.files.readFile(`${this.path}/${name}`), modified: +status.mtime });
      }
    }
    for (const name of before.keys()) if (!this.#stamps.has(name)) changes.set(name, null);
    return changes;
  }

  *#walk(within) {
    for (const entry of this.files.readdir(`${this.path}/${within}`)) {
      if (entry === "." || entry === "..") continue;
      const status = this.files.stat(`${this.path}/${within}${entry}`);
      if (this.files.isDir(status.mode)) yield* this.#walk(`${within}${entry}/`);
      else yield [within + entry, status];
    }
  }
}

const stampOf = ({ ino, mtime, size }) => `${ino} ${+mtime} ${size}`;
