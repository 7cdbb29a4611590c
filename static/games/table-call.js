// Tells a student, on whatever page they are reading, that their table is ready.

import { listen } from "./socket.js";
import "./time-left.js";

const call = document.getElementById("table-call");
const title = document.title;

function show(html) {
  call.innerHTML = html;
  const calling = call.querySelector(".primary");
  if (calling || document.title.startsWith("● Your table")) document.title = (calling ? "● Your table is ready · " : "") + title;
}

listen(call.dataset.socket, show, { quietly: true });
