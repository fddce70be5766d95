// The page that checks a game's dice. All its sentences are in the template; this picks which show.

import { checkRecord } from "./fairness-check.js";
import { recall } from "./storage.js";

const page = document.querySelector("#check");
const sides = Number(page.dataset.sides);
const ROLLS_LISTED = 500;

function fill(values) {
  for (const slot of page.querySelectorAll("[data-value]")) {
    slot.textContent = values[slot.dataset.value] ?? "";
  }
}

// Shows one outcome of a part of the check, and hides its others.
function show(part, outcome) {
  const holder = page.querySelector(`[data-part="${part}"]`);
  holder.dataset.outcome = outcome;
  for (const words of holder.querySelectorAll("[data-when]")) {
    words.hidden = words.dataset.when !== outcome;
  }
}

function listRolls(rolls) {
  const template = page.querySelector("#roll-row").content;
  const listed = rolls.filter((roll, index) => index < ROLLS_LISTED || !roll.matches);
  const rows = listed.map(({ number, thrown, due, matches }) => {
    const row = template.cloneNode(true);
    const [move, fromSeed, inGame, verdict] = row.firstElementChild.children;
    move.firstElementChild.textContent = number + 1;
    move.firstElementChild.href += `?move=${number + 1}`;
    fromSeed.textContent = due.join(" ");
    inGame.textContent = thrown.join(" ");
    verdict.children[matches ? 1 : 0].remove();
    return row;
  });
  page.querySelector("#rolls tbody").replaceChildren(...rows);
  page.querySelector("#rolls").hidden = !rolls.length;
  page.querySelector("#more-rolls").hidden = listed.length === rolls.length;
}

function report(record, { fingerprint, rolls }, seen, source) {
  const wrong = rolls.find((roll) => !roll.matches);
  const sameCommitment = !seen || seen === record.commitment;
  const seedFits = fingerprint === record.commitment;
  fill({
    seen,
    fingerprint,
    commitment: record.commitment,
    seed: record.seed,
    rolls: rolls.length.toLocaleString("en"),
    move: wrong && wrong.number + 1,
    number: wrong?.number,
    due: wrong?.due.join(", "),
    thrown: wrong?.thrown.join(", "),
  });
  show("commitment", sameCommitment ? source : "bad");
  show("seed", seedFits ? "good" : "bad");
  show("dice", wrong ? "bad" : "good");
  if (!sameCommitment) show("verdict", "bad-commitment");
  else if (!seedFits) show("verdict", "bad-seed");
  else if (wrong) show("verdict", "bad-die");
  else show("verdict", seen ? "good" : "unseen");
}

async function check() {
  show("verdict", "working");
  const answer = await fetch(page.dataset.record, { cache: "no-store" });
  const record = await answer.json();
  const result = checkRecord(record, sides);
  const seen = recall(`commitment:${page.dataset.gameId}`);
  report(record, result, seen, seen ? "good" : "unseen");
  listRolls(result.rolls);

  const form = page.querySelector("#noted");
  form.hidden = Boolean(seen);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    report(record, result, form.elements.commitment.value.trim().toLowerCase(), "good-typed");
  });
}

check().catch(() => show("verdict", "failed"));
