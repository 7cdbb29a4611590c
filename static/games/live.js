// Keeps `[data-live data-socket]` fresh: at each signal the page is fetched again and merged in.
// `data-go` on it sends the reader elsewhere. Inside it, `data-since` counts up from a number of
// seconds, and `data-until` counts down.

import { make, parsePage } from "./dom.js";
import { morph } from "./morph.js";
import { request } from "./requests.js";
import { listen } from "./socket.js";
import { onClock } from "./time-left.js";

const REST = 400;
const RETRY = 2000;

const live = document.querySelector("[data-live]");
let fetchedAt = Date.now();
let busy = false;
let stale = false;

for (const [id, className] of [["connection", "connection"], ["announcer", "visually-hidden"]]) {
  if (!document.getElementById(id)) live.before(make("p", { id, className, role: "status" }));
}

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
  const response = await request(location.href, 20000, { headers: {} });
  if (response.status >= 500) throw new Error(response.statusText);
  const fresh = parsePage(await response.text()).querySelector("[data-live]");
  if (!fresh) return location.reload();
  fetchedAt = Date.now();
  morph(live, fresh);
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
    timer.textContent = onClock(since === undefined ? Number(until) - passed : Number(since) + passed);
  }
}

listen(live.dataset.socket, refresh);
document.addEventListener("visibilitychange", goOn);
setInterval(tick, 500);
settle();
