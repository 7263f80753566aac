// Keeps one whole release in the browser, so that the site works offline. The barracks are kept elsewhere.
"use strict";

const release = {{ release | safe }};
const root = registration.scope;
// One host may hold several copies of the site. The worker fills the cache of archives too.
const FILES = `muster ${root} files ${release.name}`;
const ARCHIVES = `muster ${root} archives`;

const fresh = (address) => new Request(root + address, { cache: "no-cache" });

async function keepRelease() {
  const archives = await caches.open(ARCHIVES);
  const held = await archives.keys();
  for (const [name, { address }] of Object.entries(release.archives)) {
    const isWanted = !release.latePackages.includes(name) || held.some(({ url }) => url.includes(`/archives/${name}-`));
    if (isWanted && !(await archives.match(root + address))) await archives.add(root + address);
  }
  await (await caches.open(FILES)).addAll(["", ...release.files].map(fresh));
  await skipWaiting();
}

async function dropOtherReleases() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`muster ${root} files`) && name !== FILES) await caches.delete(name);
  }
  const archives = await caches.open(ARCHIVES);
  const current = Object.values(release.archives).map(({ address }) => root + address);
  for (const request of await archives.keys()) {
    if (!current.includes(request.url)) await archives.delete(request);
  }
  await clients.claim();
}

// Opening the cache would make it again, if a newer release had just dropped it.
const kept = (request) => caches.match(request, { cacheName: FILES });

async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const path = (origin + pathname).slice(root.length).replace(/\/$/, "");
  if (!release.pages.includes(path)) return (await kept(request)) ?? fetch(request);
  // Every page has the same start, which names its files from the root.
  const start = await kept(root);
  if (!start) return fetch(request);
  const html = (await start.text()).replaceAll('"./', `"${root}`);
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

addEventListener("install", (event) => event.waitUntil(keepRelease()));
addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(root) && !url.startsWith(`${root}archives/`)) {
    event.respondWith(answer(event.request));
  }
});
