// Tells the server this device's time zone, and keeps each `data-left` (in seconds) counting down.

import { say } from "../games/dom.js";

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `moothall_zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;

let shownAt = Date.now();
document.addEventListener("live:shown", () => (shownAt = Date.now()));

function inWords(seconds) {
  const minutes = Math.floor(Math.max(0, seconds) / 60);
  const days = Math.floor(minutes / 1440);
  const parts = [[days, "day"], [Math.floor(minutes / 60) % 24, "hour"], [days ? 0 : minutes % 60, "minute"]];
  const words = parts.filter(([count]) => count).map(([count, unit]) => `${count} ${unit}${count === 1 ? "" : "s"}`);
  return words.join(" ") || "under a minute";
}

setInterval(() => {
  for (const span of document.querySelectorAll("[data-left]")) {
    say(span, inWords(Number(span.dataset.left) - (Date.now() - shownAt) / 1000));
  }
}, 1000);
