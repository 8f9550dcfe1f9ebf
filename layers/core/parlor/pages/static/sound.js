// Two notes that say that it is your turn, and the button that mutes them.

import { kept } from "./api.js";

const NOTES_HZ = [659, 880];
const NOTE_GAP_SECONDS = 0.13;
const NOTE_SECONDS = 0.4;
const VOLUME = 0.18;

const storedMute = kept("localStorage", "parlor.muted");
const button = /** @type {HTMLButtonElement} */ (document.getElementById("mute"));
let isMuted = Boolean(storedMute.get());
/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound only once the page has been touched, and some only from within that touch.
function wake() {
  if (isMuted || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}

export function chime() {
  if (navigator.userActivation?.hasBeenActive) wake();
  if (isMuted || !audio) return;
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * NOTE_GAP_SECONDS;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + NOTE_SECONDS);
  }
}

button.ariaPressed = String(isMuted);
button.addEventListener("click", () => {
  isMuted = !isMuted;
  storedMute.set(isMuted);
  button.ariaPressed = String(isMuted);
  chime();
});
addEventListener("click", wake, { once: true });
