// Sounds, made on the spot so that there is nothing to download.

import { recall } from "./storage.js";

const TUNES = { turn: [587, 880], good: [523, 659, 784], bad: [311, 233], won: [523, 659, 784, 1047, 784, 1047] };
const NOTE_SECONDS = 0.11;
const RATTLE = [0, 0.05, 0.12, 0.21];
let audio = null;

// Browsers allow sound only after a tap or a key.
for (const gesture of ["pointerup", "keydown"]) {
  document.addEventListener(gesture, () => {
    if (!window.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

function note(pitch, delay, seconds, type) {
  if (audio?.state !== "running" || recall("sound") === "off") return;
  const start = audio.currentTime + delay;
  const voice = new OscillatorNode(audio, { type, frequency: pitch });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.12, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  voice.connect(volume).connect(audio.destination);
  voice.start(start);
  voice.stop(start + seconds);
}

export function rattle() {
  RATTLE.forEach((delay, knock) => note(420 - 55 * knock, delay, 0.04, "square"));
}

export function tune(name, delay = 0) {
  TUNES[name]?.forEach((pitch, beat) => note(pitch, delay + beat * NOTE_SECONDS, 2.5 * NOTE_SECONDS, "triangle"));
}
