// Opens the map at the level that comes next.

const here = document.querySelector(".trail [aria-current=step]");
if (here && !location.hash && here.getBoundingClientRect().bottom > innerHeight * 0.75) {
  here.scrollIntoView({ block: "center" });
}
