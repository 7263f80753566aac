// Keeps one whole release in the browser, so that the site works offline. The barracks are kept elsewhere.
"use strict";

{{ cache_script | safe }}
const release = {{ release | safe }};
const smallFiles = {{ small_files | safe }};
// Every page has this start. It is here, and not in the cache, so that the saves can be had even when that is gone.
const startPage = {{ start_page | safe }};
const root = registration.scope;
const files = new Files(root);

async function keepRelease() {
  const held = await (await caches.open(files.cacheName)).keys();
  const isWanted = ([name]) => !release.latePackages.includes(name) || held.some(({ url }) => url.includes(`/${name}-`));
  const archives = Object.entries(release.archives).filter(isWanted).map(([, archive]) => archive);
  const strictly = new Files(root, (error) => Promise.reject(error));
  await Promise.all(smallFiles.map((file) => strictly.contentOf(file)));
  for (const archive of archives) await strictly.contentOf(archive);
}

async function dropOtherReleases() {
  for (const name of await caches.keys()) if (name.startsWith(`${files.cacheName} `)) await caches.delete(name);
  const cache = await caches.open(files.cacheName);
  const current = [...smallFiles, ...Object.values(release.archives)].map((file) => files.keyOf(file));
  for (const request of await cache.keys()) if (!current.includes(request.url)) await cache.delete(request);
}

async function answer(request, path) {
  const typed = (content, type) => new Response(content, { headers: { "Content-Type": type } });
  if (release.pages.includes(path.replace(/(^|\/)(index\.html)?$/, ""))) {
    return typed(startPage.replaceAll(`${release.rootMark}/`, root), "text/html; charset=utf-8");
  }
  if (path.startsWith("kept/")) return (await caches.match(request, { cacheName: files.cacheName })) ?? Response.error();
  const file = smallFiles.find(({ address }) => address === path);
  const content = file && (await files.contentOf(file).catch(() => null));
  return content ? typed(content, file.type) : fetch(request);
}

// If any file is missing or damaged this fails, the last release stays, and the browser tries again on the next visit.
addEventListener("install", (event) => event.waitUntil(keepRelease().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(dropOtherReleases().then(() => clients.claim())));
// Each visit asks for this, since another app on the same host name may have cleared the caches.
addEventListener("message", (event) => event.waitUntil(keepRelease().then(() => event.source.postMessage("kept"), console.warn)));
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  const path = url.slice(root.length).split(/[?#]/)[0];
  if (method === "GET" && url.startsWith(root) && !path.startsWith("archives/")) event.respondWith(answer(event.request, path));
});
