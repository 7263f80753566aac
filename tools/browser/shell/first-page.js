// The soldier who is on screen while Python starts. The build rolled some for a first visit, and each
// visit rolls one for the next.
import release from "./release.js";
import { inApp, root, rootPath } from "./root.js";

const KEY = `first page of ${root}`;

// A page that was rolled under other rules would not be the soldier whom its address names.
async function rulesInForce(storage) {
  return (await storage.index()).versions.get("house-rules.toml") ?? "built in";
}

// Gives an address and its HTML, or nothing if the visitor has to wait for Python.
export async function nextFirstPage(storage) {
  try {
    const [rules, rolled] = await Promise.all([rulesInForce(storage), storage.takeNote(KEY)]);
    if (rolled?.release === release.name && rolled.rules === rules) return rolled;
    if (rules !== "built in") return null;
    const number = Math.floor(Math.random() * release.firstPages);
    const { address, html } = await (await fetch(`${root}first/${release.name}-${number}.json`)).json();
    return { address, html: html.replaceAll(release.rootMark, rootPath) };
  } catch {
    return null;
  }
}

export async function rollNextFirstPage(python, storage) {
  const rules = await rulesInForce(storage);
  const response = await python.fetch(new Request(root), { isQuiet: true });
  if (!response.ok) return;
  const page = { address: inApp(new URL(response.url)), html: await response.text() };
  await storage.leaveNote(KEY, { ...page, release: release.name, rules }).catch(console.warn);
}
