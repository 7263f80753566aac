// Links that carry a character, and pages that follow someone else's changes.
"use strict";

const FOLLOW_MS = 2000;

function openLinkInAddress() {
  const box = first("#paste #link, #arrival [name=link]");
  const text = location.hash.slice(1);
  if (!box || !text || document.getElementById(text) || box.value.endsWith(text)) return;
  const { form } = box;
  // The page that shows one character has no form for reading another.
  if (form.id === "arrival") return location.reload();
  box.value = location.href;
  form.requestSubmit();
}

// Going from page to page drops the "#", and a reload would then show an empty box.
function keepLinkInAddress() {
  const link = first("#arrival [name=link]")?.value;
  if (link) setTimeout(() => history.replaceState(null, "", `#${link.split("#").pop().replace(/\s/g, "")}`));
}

// Only the browser knows the whole of the site's address.
function completeLink() {
  const box = first("#sent-link");
  if (!box) return;
  const url = new URL(box.dataset.path, location).href;
  box.value = first("#copy-link").dataset.copies = url;
  box.onfocus = () => box.select();
  first("#share-link").hidden = !navigator.share;
  first("#share-link").onclick = () => navigator.share({ url }).catch(() => {});
}

let following;

async function follow() {
  clearTimeout(following);
  const sign = first("[data-follows]");
  if (!sign) return;
  const asked = { at: shownAt, revision: sign.dataset.follows };
  // The answer must not undo anything that the user did meanwhile, or close a list that they are choosing from.
  const isUndisturbed = () =>
    !running && !unanswered.size && !document.activeElement.matches("select") && asked.at === shownAt &&
    sign.isConnected && asked.revision === sign.dataset.follows;
  let trouble = "";
  try {
    if (!document.hidden && isUndisturbed()) {
      const address = new URL(shownAt, location);
      address.searchParams.delete("notice");
      address.searchParams.set("since", asked.revision);
      const response = await fetch(address, { signal: AbortSignal.timeout(10_000) });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      if (!response.ok) trouble = page.querySelector("main .panel > p")?.textContent ?? "";
      else if (page.getElementById("page") && isUndisturbed()) swap(page, { quiet: true });
    }
  } catch {
    trouble = "Muster is not answering, so this may be out of date. Trying again…";
  }
  if (sign.textContent !== trouble) sign.textContent = trouble;
  sign.hidden = !trouble;
  followSoon();
}

function followSoon() {
  clearTimeout(following);
  if (first("[data-follows]")) following = setTimeout(follow, FOLLOW_MS);
}

document.addEventListener("shown", ({ detail: request }) => {
  // Once the history has caught up, the address has no "#".
  if (first("#paste") && !request?.body && location.pathname.includes("/character")) openLinkInAddress();
  keepLinkInAddress();
  completeLink();
  followSoon();
});
document.addEventListener("change", ({ target }) => target.name === "place" && target.form.elements.points?.focus());
document.addEventListener("visibilitychange", follow);
addEventListener("hashchange", openLinkInAddress);
