// A room's page: shows each push, and sends this device's moves.
// The rest listens on `document` for `table:state`, `table:news` and the other `table:` events.
// Those wait while a throw tumbles. Only `table:heard` does not.

import { drawBoard } from "./board.js";
import { openConnection } from "./connection.js";
import { clearNotice, notify } from "./notices.js";
import { post, refreshPage } from "./page.js";
import { isTumbling, land, tumble } from "./tumble.js";
import { msg } from "./words.js";

const messageIn = (page) => ({
  ...JSON.parse(page.getElementById("first-message").dataset.message),
  html: page.getElementById("board").innerHTML,
});
const tell = (name, detail, options) => document.dispatchEvent(new CustomEvent(`table:${name}`, { detail, ...options }));

let pageMessage = messageIn(document);
let latest = pageMessage;
let shown = latest;
let heard = latest.state;
let lastMove = null;
// Whether `lastMove` went by socket, and no refusal has come.
let unanswered = false;
// Against the browser's steady timer, which setting this device's clock does not move.
let timeAhead = latest.time - performance.now();

const path = `/r/${latest.state.code}/`;
// A refused form leaves its own address in the bar, which a reload would post again.
history.replaceState(null, "", path + location.hash);

export const state = () => shown.state;
export const mySeats = () => document.body.dataset.mine.split(" ").filter(Boolean).map(Number);
export const myTurn = () => mySeats().includes(state().turn);
export const serverTime = () => performance.now() + timeAhead;

export function signal(message) {
  if (!line.send(message)) post(`${path}signal/`, asForm(message));
}

export const sendOnLine = (message) => line.send(message);

function asForm(message) {
  const body = new URLSearchParams({ csrfmiddlewaretoken: document.querySelector("[name=csrfmiddlewaretoken]").value });
  for (const [name, value] of Object.entries(message)) [value].flat().forEach((each) => body.append(name, each));
  return body;
}

export function sendMove(move) {
  lastMove = { seq: state().seq, ...move };
  clearNotice();
  unanswered = line.ask(lastMove);
  if (!unanswered) postMove();
}

async function postMove() {
  unanswered = false;
  const answer = await post(`${path}move/`, asForm(lastMove));
  answer.error ? refused(answer) : line.poll();
}

function refused(refusal) {
  unanswered = false;
  // A stale move is a second click on something that has already happened.
  if (refusal.error === "stale") return void tell("stale", lastMove);
  if (tell("refused", { refusal, move: lastMove }, { cancelable: true })) notify(refusal.message);
}

function draw() {
  const message = latest;
  // A new game waits for its own page, which knows the new seats and layout.
  if (message.state.game_id !== pageMessage.state.game_id) return void refreshPage();
  // A screen reader does not wait for the dice.
  if (message.state.version > heard.version) tell("heard", { ...message, before: heard });
  heard = message.state;
  if (isTumbling()) return;
  const landed = () => {
    show(message);
    if (latest !== message) draw();
  };
  if (!tumble(shown.state, message.state, landed)) show(message);
}

function show(message) {
  const before = shown.state;
  shown = message;
  drawBoard(shown, myTurn());
  tell("state", shown.state);
  if (shown.state.version > before.version) tell("news", { ...shown, before });
  tell("shown", { state: shown.state, before, said: shown.said, myTurn: myTurn() });
  if (message === latest && message.page !== pageMessage.page) refreshPage();
}

function take(message) {
  // Only a restored backup has fewer moves at a later version.
  if (message.state.seq < latest.state.seq) {
    unanswered = false;
    notify(msg("The server went back to a saved copy of this game. Play on from here."), "news");
  }
  latest = message;
}

function hear(message) {
  if (message.type === "state") {
    if (message.state.version <= latest.state.version) return;
    take(message);
    draw();
  } else if (message.type === "error") refused(message);
  else if (message.type === "pong") timeAhead = message.time - performance.now();
  else if (message.type === "picks" && isTumbling()) document.addEventListener("table:landed", () => hear(message), { once: true });
  else tell(message.type, message);
}

function showStatus(status) {
  document.documentElement.dataset.line = status;
  const words = status === "offline" ? msg("You are offline. Trying to reconnect…") : "";
  document.getElementById("line-status").textContent = words;
  if (status === "gone") location.reload();
  // The socket died with a move in it. Should the move have arrived after all, its `seq` refuses this one.
  else if (status === "connecting" && unanswered && lastMove.seq === latest.state.seq) postMove();
}

// A pupil hears of the class on this line too.
const follows = document.getElementById("class-way")?.dataset.follows;
const line = openConnection({ path, extra: follows ? { class: follows } : {}, onMessage: hear, onStatus: showStatus });

function moveIn(form, button) {
  const [action, given] = button.value.split(":");
  const fields = new FormData(form);
  const name = button.dataset.detail;
  if (name === "keep") return { action, keep: fields.getAll("keep").map(Number) };
  const detail = name && (given ?? fields.get(name));
  return detail ? { action, [name]: name === "target" ? Number(detail) : detail } : { action };
}

document.addEventListener("click", (event) => {
  const button = event.target.closest('#board button[name="action"]');
  if (!button) return;
  event.preventDefault();
  sendMove(moveIn(button.form, button));
});

// Whoever plays on while the dice tumble brings them down at once, so the press meets the new board.
// If the throw has passed their turn on, the press must not play the next seat's.
function landForPress(event) {
  if (!isTumbling() || state().turn === null) return;
  if (event.type !== "keydown" && !event.target.closest("#board")) return;
  const mover = myTurn() ? state().turn : null;
  // A later throw may be waiting behind this one.
  while (isTumbling()) land();
  if (mover === null || mover === state().turn || event.key === "Tab") return;
  event.preventDefault();
  if (event.type === "click") event.stopPropagation();
}

for (const press of ["pointerdown", "keydown", "click"]) document.addEventListener(press, landForPress, true);

document.addEventListener("page:updated", (event) => {
  pageMessage = messageIn(event.detail);
  timeAhead = pageMessage.time - performance.now();
  if (pageMessage.state.version >= latest.state.version) take(pageMessage);
  draw();
});

// By then the modules that import this one are listening.
setTimeout(draw);
