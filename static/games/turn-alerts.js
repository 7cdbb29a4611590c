// A chime and a buzz when your turn comes. Each is off until it is ticked in this browser.

import { inBrowser } from "./storage.js";

const NOTES_HZ = [659, 880];
const live = document.getElementById("live");
const wanted = (alert) => Boolean(inBrowser.read(`turn ${alert}`));
let audio;

// A browser lets sound start only from a tap or a key.
function wake() {
  if (!wanted("sound") || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

function chime() {
  if (!audio) return;
  for (const [number, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + number * 0.12;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.35);
  }
}

const ALERTS = { sound: chime, vibration: () => navigator.vibrate?.([80, 60, 80]) };
let mine = "myTurn" in live.dataset;

function notice() {
  for (const box of live.querySelectorAll("input[data-alert]")) {
    box.checked = wanted(box.dataset.alert);
    box.closest("label").hidden = box.dataset.alert === "vibration" && !navigator.vibrate;
  }
  const hasCome = "myTurn" in live.dataset && !mine;
  mine = "myTurn" in live.dataset;
  if (hasCome) for (const [alert, give] of Object.entries(ALERTS)) if (wanted(alert)) give();
}

live.addEventListener("change", ({ target: { dataset, checked } }) => {
  if (!dataset.alert) return;
  inBrowser.write(`turn ${dataset.alert}`, checked);
  wake();
  if (checked) ALERTS[dataset.alert]();
});
for (const type of ["click", "keydown"]) document.addEventListener(type, wake);
document.addEventListener("room:shown", notice);
notice();
