// Shows who could judge a CFJ as its defendants are ticked.

const form = document.getElementById("filing");

function showPool() {
  const named = new FormData(form).getAll("defendants");
  const judges = [...form.querySelectorAll("[data-citizen]")];
  for (const judge of judges) judge.hidden = named.includes(judge.dataset.citizen);
  const empty = judges.every((judge) => judge.hidden);
  document.getElementById("some-judges").hidden = empty;
  document.getElementById("no-judges").hidden = !empty;
  document.getElementById("too-many").hidden = named.length <= Number(form.dataset.most);
}

form.addEventListener("change", showPool);
showPool();

form.querySelector("[data-phrase]")?.addEventListener("click", ({ currentTarget }) => {
  form.elements.claim.value = currentTarget.dataset.phrase;
  form.elements.claim.dispatchEvent(new Event("input", { bubbles: true }));
  form.elements.claim.focus();
});
