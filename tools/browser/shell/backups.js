// Says how safe the barracks are in this browser, and when they were last backed up.
import { announce, withdraw } from "./notices.js";
import { root } from "./root.js";

export const BACKUP = "/barracks/backup/";
const DAY = 24 * 60 * 60 * 1000;
// Well within the week that Safari allows.
const BETWEEN_REMINDERS = 3 * DAY;
// Every browser on an iPhone is Safari inside. Only Apple's have `standalone`, which is true on the home screen.
const isSafariTab = /AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent) && !navigator.standalone;

const SAFETY = {
  unstored: "This browser refuses to store anything, so your barracks last only until you close or reload this tab.",
  safari:
    "Your barracks are kept in this browser only, and Safari deletes them if you stay away for a week. " +
    "Muster on the home screen is spared, but has barracks of its own: download a backup here, and open it there.",
  unpromised:
    "Your barracks are kept in this browser only. It has not promised to keep them, " +
    "so it may delete them when space runs short, or when a private window closes.",
  promised: "Your barracks are kept in this browser only. It has promised to keep them, unless you clear the site's data.",
};
const MOVING_IN =
  "On the home screen, Muster has barracks of its own. " +
  "To bring yours from the browser, download a backup there, and choose “Open a file” in the barracks here.";

function daysAgo(time) {
  const midnight = (moment) => new Date(moment).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(time) - midnight(Date.now())) / DAY);
  return new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(days, "day");
}

export class Backups {
  constructor(storage, python) {
    Object.assign(this, { storage, python });
  }

  // The app's backup if it can make one, and otherwise the stored files as they are.
  async answer(request) {
    let response = this.python.isRunning && (await this.python.fetch(request));
    if (!response?.ok) {
      const headers = { "Content-Disposition": `attachment; filename=${rescue.zipName()}` };
      response = new Response(await rescue.zipOf(await this.storage.files()), { headers });
    }
    const { revision } = await this.storage.index();
    await this.storage.leaveNote("backup", { revision, at: Date.now() }).catch(console.warn);
    withdraw("safety");
    this.show();
    return response;
  }

  // For a notice: nothing, if there is nothing to back up.
  async buttons() {
    const download = async () => rescue.download(await (await this.answer(new Request(root + BACKUP.slice(1)))).blob(), rescue.zipName());
    return (await this.#state()).isEmpty ? {} : { "Download a backup": download };
  }

  // Fills the places that the app's pages leave for this.
  async show() {
    const { isEmpty, safety, lastBackup } = await this.#state();
    for (const place of document.querySelectorAll("[data-safety]")) {
      place.textContent = isEmpty && navigator.standalone ? MOVING_IN : `${SAFETY[safety]} ${isEmpty ? "" : lastBackup}`;
    }
    for (const place of document.querySelectorAll("[data-last-backup]")) {
      place.hidden = isEmpty;
      place.firstElementChild.textContent = lastBackup;
    }
  }

  // Speaks up now and then, while there is work that is in no backup and that the browser may delete.
  async remind() {
    const { isEmpty, isBackedUp, safety, lastBackup } = await this.#state();
    const isMovingIn = isEmpty && navigator.standalone;
    const isAtRisk = !isEmpty && !isBackedUp && safety !== "promised";
    const note = isMovingIn ? "told of moving in" : "reminded";
    if (!(isMovingIn || isAtRisk) || Date.now() - (await this.storage.note(note)) < BETWEEN_REMINDERS) return;
    await this.storage.leaveNote(note, Date.now()).catch(console.warn);
    announce("safety", isMovingIn ? MOVING_IN : `${SAFETY[safety]} ${lastBackup}`, await this.buttons());
  }

  async #state() {
    const { storage } = this;
    const [index, backup, isPromised] = await Promise.all([storage.index(), storage.note("backup"), navigator.storage?.persisted?.()]);
    const isBackedUp = backup?.revision === index.revision;
    return {
      isEmpty: ![...index.versions.keys()].some(rescue.isBackedUp),
      isBackedUp,
      safety: !storage.isLasting ? "unstored" : isSafariTab ? "safari" : isPromised ? "promised" : "unpromised",
      lastBackup: backup
        ? `Your last backup was ${daysAgo(backup.at)}, and ${isBackedUp ? "nothing has changed" : "there have been changes"} since.`
        : "You have no backup yet.",
    };
  }
}
