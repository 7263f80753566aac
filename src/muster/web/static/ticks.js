// Those who are ticked: counting them, and holding a party together from one search of the barracks to the next.
"use strict";

// A copy of each box that is ticked for the party, by its id.
const party = new Map();

function countTicks() {
  const ticked = document.querySelectorAll("[data-tick]:checked");
  for (const count of document.querySelectorAll("[data-ticks]")) {
    count.textContent = ticked.length === 1 ? ticked[0].dataset.tick : `${ticked.length} chosen`;
  }
}

// Whoever is not in the list on screen goes with the form as a hidden box.
function restoreParty() {
  const form = document.querySelector("[data-party]");
  if (!form) return;
  for (const [id, copy] of party) {
    const box = document.getElementById(id) ?? form.appendChild(copy.cloneNode());
    box.checked = true;
  }
}

document.addEventListener("change", ({ target }) => {
  // The pad that rises must not hide the points that it is for.
  if (target.form?.id === "pad") target.closest(".place")?.scrollIntoView({ block: "nearest" });
  if (target.form?.matches("[data-party]")) {
    if (target.checked) party.set(target.id, Object.assign(target.cloneNode(), { hidden: true }));
    else party.delete(target.id);
  }
  countTicks();
});

document.addEventListener("reset", () => party.clear());

// One of them may be about to be deleted, or they have made a campaign.
document.addEventListener("submit", ({ target, submitter }) => {
  if (target.matches("[data-deletes]") || submitter?.matches("[data-starts]")) party.clear();
});

document.addEventListener("shown", () => {
  restoreParty();
  countTicks();
});
