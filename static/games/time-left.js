// `<time-left seconds="90">` counts down from the moment when that attribute is set.

export function onClock(seconds) {
  const whole = Math.max(0, Math.round(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

class TimeLeft extends HTMLElement {
  static observedAttributes = ["seconds"];

  attributeChangedCallback() {
    this.ends = Date.now() + 1000 * Number(this.getAttribute("seconds"));
  }

  connectedCallback() {
    this.ticking = setInterval(() => (this.textContent = onClock((this.ends - Date.now()) / 1000)), 500);
  }

  disconnectedCallback() {
    clearInterval(this.ticking);
  }
}

customElements.define("time-left", TimeLeft);
