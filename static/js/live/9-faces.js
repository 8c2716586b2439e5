// Real dice: a tapped face fills the next empty box or, when all are full, starts them again.
document.addEventListener("click", ({ target }) => {
  const tapped = target.closest("[data-fell]");
  if (!tapped) return;
  const boxes = [...tapped.form.querySelectorAll(".face")], empty = () => boxes.find((box) => !box.value);
  if (!empty()) tapped.form.reset();
  const box = empty();
  box.value = tapped.dataset.fell;
  (empty() ?? box).focus({ preventScroll: true });
});
