// A piece travels from the rack to its place. Both are marked with `data-piece`.

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const movesOn = (root) => Number(root.querySelector(".mat")?.dataset.moves);

/** Call before a mat is drawn again, and call what it returns afterwards. */
export function watchPieces(root) {
  const moves = movesOn(root);
  const racked = [...root.querySelectorAll(".rack [data-piece]")];
  const starts = new Map(racked.map((piece) => [piece.dataset.piece, piece.getBoundingClientRect()]));
  return () => {
    if (calm.matches || !(movesOn(root) > moves)) return;
    for (const piece of root.querySelectorAll(".mat .latest[data-piece]")) {
      const [from, to] = [starts.get(piece.dataset.piece), piece.getBoundingClientRect()];
      if (!from?.width) continue;
      const away = `translate(${from.left - to.left}px, ${from.top - to.top}px)`;
      piece.animate({ transform: [away, "none"], zIndex: [3, 3] }, { duration: 320, easing: "ease-in-out" });
    }
  };
}
