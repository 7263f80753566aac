// What the shell says for itself: progress, and trouble. It lies outside the body, which is the app's.
const tray = element("aside", { className: "shell-notices", ariaLabel: "Notices" });
const notices = new Map();

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

export function showNotices() {
  document.documentElement.append(tray);
}

export const isShown = (topic) => notices.has(topic);

export function withdraw(topic) {
  notices.get(topic)?.remove();
  notices.delete(topic);
}

function post(topic, role, parts, buttons) {
  withdraw(topic);
  const notice = element("div", { id: `shell-${topic}` });
  notice.setAttribute("role", role);
  notice.append(...parts);
  for (const [textContent, onclick] of Object.entries(buttons)) {
    notice.append(element("button", { type: "button", textContent, onclick }));
  }
  notices.set(topic, notice);
  tray.append(notice);
}

// `buttons` maps each label to what it does.
export function announce(topic, text, buttons = {}) {
  post(topic, "alert", [element("p", { textContent: text })], { ...buttons, Close: () => withdraw(topic) });
}

// With no `share` of the work done, the bar only shows that work goes on.
export function showProgress(topic, text, share, buttons) {
  const shown = [text, ...Object.keys(buttons)].join("");
  if (notices.get(topic)?.textContent !== shown) {
    post(topic, "status", [element("p", { textContent: text }), element("progress", { ariaLabel: text })], buttons);
  }
  const bar = notices.get(topic).querySelector("progress");
  if (share < 1) bar.value = share;
  else bar.removeAttribute("value");
}

showNotices();
