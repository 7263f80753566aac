// Where the site is, which may be any path on any host.
export const root = new URL("..", import.meta.url).href;
export const rootPath = new URL(root).pathname.slice(0, -1);

// An address below the root, as the bridge writes them: its path starts and ends with "/".
export function inApp({ pathname, search }) {
  return pathname.slice(rootPath.length).replace(/(\/|\/index\.html)?$/, "/") + search;
}
