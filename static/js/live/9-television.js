// The table screen takes the largest type in which the party and the fight both fit.
function fitTelevision() {
  const boxes = [...document.querySelectorAll(".screen > :not(:last-child)")];
  const spills = (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
  let size = document.querySelector(".screen .foes, .screen .fight") ? 1.5 : 2.2;
  do document.documentElement.style.setProperty("--screen-type", `${size}vw`);
  while (boxes.some(spills) && (size -= 0.1) > 0.7);
}
if (document.querySelector(".screen")) {
  for (const name of ["resize", "table:patched"]) addEventListener(name, fitTelevision);
  document.fonts.ready.then(fitTelevision);
}
