// Keeps `[data-live data-socket]` fresh: at each signal the page is fetched again and merged in.
// `data-go` on it sends the reader elsewhere. Inside it, `data-since` counts up from a number of
// seconds, `data-until` counts down, and changes to `data-announce` are read out.

import { morph } from "./morph.js";
import { listen } from "./socket.js";
import { onClock } from "./time-left.js";

const REST = 400;
const RETRY = 2000;

const live = document.querySelector("[data-live]");
let fetchedAt = Date.now();
let busy = false;
let stale = false;

function ensure(id, attributes) {
  if (document.getElementById(id)) return document.getElementById(id);
  const line = Object.assign(document.createElement("p"), { id, role: "status", ...attributes });
  live.before(line);
  return line;
}

ensure("connection", { className: "connection" });
const announcer = ensure("announcer", { className: "visually-hidden" });
const news = () => [...live.querySelectorAll("[data-announce]")].map((each) => each.innerText).join(" ");

// However many signals come during a fetch and its rest, one more fetch answers them all.
async function refresh() {
  stale = true;
  if (busy) return;
  busy = true;
  while (stale) {
    stale = false;
    let rest = REST;
    try {
      await fetchAgain();
    } catch {
      [stale, rest] = [true, RETRY];
    }
    await new Promise((resume) => setTimeout(resume, rest));
  }
  busy = false;
}

async function fetchAgain() {
  const response = await fetch(location.href, { cache: "no-store", signal: AbortSignal.timeout(20000) });
  if (response.status >= 500) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.querySelector("[data-live]");
  if (!fresh) return location.reload();
  const oldNews = news();
  fetchedAt = Date.now();
  morph(live, fresh);
  if (news() !== oldNews) announcer.textContent = news();
  settle();
}

function settle() {
  tick();
  live.dispatchEvent(new Event("live:shown", { bubbles: true }));
  goOn();
}

// Opening a table starts its clock, so a page that nobody is looking at waits.
function goOn() {
  if (live.dataset.go && !document.hidden) location.replace(live.dataset.go);
}

function tick() {
  const passed = (Date.now() - fetchedAt) / 1000;
  for (const timer of live.querySelectorAll("[data-since], [data-until]")) {
    const { since, until } = timer.dataset;
    const seconds = Math.max(0, Math.round(since === undefined ? until - passed : Number(since) + passed));
    timer.textContent = onClock(seconds);
  }
}

listen(live.dataset.socket, refresh);
document.addEventListener("visibilitychange", goOn);
setInterval(tick, 500);
settle();
