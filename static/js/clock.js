// Shows the server's clock, and offers the host a way past someone who is not moving.

import { isAway } from "./company.js";
import { announce } from "./notices.js";
import { myTurn, serverTime, state } from "./table.js";

const TICK_MS = 250;
const HURRY_SECONDS = 5;
// On a phone the offer lies where the host's own buttons were, so it lets a second tap go by.
const SETTLE_SECONDS = 1;
let warnedOf = null;

function showClock() {
  const clock = document.getElementById("clock");
  if (!clock) return;
  const { deadline, clock: period } = state();
  clock.hidden = !deadline;
  if (!deadline) return;
  const left = Math.min(period, Math.max(0, Math.ceil((Date.parse(deadline) - serverTime()) / 1000)));
  clock.querySelector("b").textContent = left;
  clock.style.setProperty("--left", left / period);
  clock.classList.toggle("is-short", left <= HURRY_SECONDS);
  if (left <= HURRY_SECONDS && myTurn() && warnedOf !== deadline) {
    warnedOf = deadline;
    announce(`${left} seconds left.`);
  }
}

function offerSkip() {
  const offer = document.getElementById("skip");
  if (!offer) return;
  const { turn, players, last, seq, deadline, paused } = state();
  const idleSeconds = (serverTime() - Date.parse(last?.at ?? offer.dataset.startedAt)) / 1000;
  const absent = (isAway(turn) && idleSeconds > SETTLE_SECONDS) || idleSeconds > Number(offer.dataset.wanderedOff);
  offer.hidden = turn === null || myTurn() || Boolean(deadline) || paused || !absent;
  offer.elements.seq.value = seq;
  const name = offer.querySelector("bdi");
  if (name.textContent !== players[turn]) name.textContent = players[turn] ?? "";
  // The host's tools list whom a bot may stand in for.
  const standIn = offer.elements.player;
  standIn.value = document.querySelector(`[data-stands-in-for="${turn}"]`)?.value ?? "";
  standIn.hidden = !standIn.value;
}

function tick() {
  showClock();
  offerSkip();
}

setInterval(tick, TICK_MS);
document.addEventListener("table:state", tick);
