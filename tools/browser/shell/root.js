// Where the site is, which may be any path on any host.
export const root = new URL("..", import.meta.url).href;
export const rootPath = new URL(root).pathname.slice(0, -1);

// An address as the app knows it. A file host may have added "/" or "/index.html".
export function inApp({ pathname, search }) {
  const path = pathname.slice(rootPath.length).replace(/\/(index\.html)?$/, "");
  return (path || "/") + search;
}
