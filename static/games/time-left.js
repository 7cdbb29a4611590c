// `<time-left seconds="90">` counts down from the moment when that attribute is set.

export const onClock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

class TimeLeft extends HTMLElement {
  static observedAttributes = ["seconds"];

  attributeChangedCallback() {
    this.ends = Date.now() + 1000 * Number(this.getAttribute("seconds"));
  }

  connectedCallback() {
    this.ticking = setInterval(() => {
      this.textContent = onClock(Math.max(0, Math.round((this.ends - Date.now()) / 1000)));
    }, 500);
  }

  disconnectedCallback() {
    clearInterval(this.ticking);
  }
}

customElements.define("time-left", TimeLeft);
