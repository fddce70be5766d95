// Says what the ticked dice and the chosen box would do. The server has put the words for every
// choice in the board, so nothing here knows a rule.

const ANY_OTHER = "*";

export function showPicks(form) {
  showKeptDice(form);
  showChosenBox(form);
}

function showKeptDice(form) {
  const picks = new Map([...form.querySelectorAll("data[data-label]")].map((each) => [each.value, each]));
  const ticked = [...form.querySelectorAll("[name=keep]:checked")];
  const key = ticked.map((die) => die.dataset.pick).sort().join("");
  const pick = (picks.get(key) ?? picks.get(ANY_OTHER))?.dataset;
  if (!pick) return;

  relabel(form.querySelector("#do-roll"), pick);
  setReady(form.querySelector("#do-roll"), "ready" in pick);
  for (const slot of form.querySelectorAll("[data-shows]")) {
    slot.textContent = pick[slot.dataset.shows] ?? "";
  }
  for (const words of form.querySelectorAll("[data-when-picked]")) words.hidden = !pick.words;
  for (const words of form.querySelectorAll("[data-until-picked]")) words.hidden = !!pick.words;
}

function showChosenBox(form) {
  if (!form.querySelector("[name=box]")) return;
  const confirm = form.querySelector("#do-score");
  const box = form.querySelector("[name=box]:checked");
  setReady(confirm, !!box);
  if (!box) return;

  relabel(confirm, box.dataset);
  for (const button of confirm.parentElement.children) {
    button.classList.toggle("button-main", button === confirm);
    button.toggleAttribute("data-main", button === confirm);
  }
}

function relabel(button, { label, note }) {
  button.querySelector("span").textContent = label;
  button.querySelector("small").textContent = note;
}

// Not `disabled`, which would take the focus away.
function setReady(button, ready) {
  if (ready) button.removeAttribute("aria-disabled");
  else button.setAttribute("aria-disabled", "true");
}
