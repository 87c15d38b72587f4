// The keyboard review of paraphrase rules. Each key presses a button of the rule that has the focus.

const rows = () => [...document.querySelectorAll("#review > li")];
const current = () => document.activeElement.closest("#review > li");

function move(steps) {
  const all = rows();
  const atEnd = document.activeElement.id === "next-rules";
  const place = (atEnd ? all.length : all.indexOf(current())) + steps;
  (all[Math.max(place, 0)] ?? document.getElementById("next-rules"))?.focus();
}

function decide(verdict) {
  const row = current();
  if (!row?.querySelector("form")) return;
  row.querySelector(`button[value="${verdict}"]`)?.click();
  move(1);
}

// Takes back the verdict on this rule or, since deciding moves on, the nearest one above it.
async function undo() {
  while (document.querySelector("#review .htmx-request")) await new Promise(requestAnimationFrame);
  const all = rows();
  const above = current() ? all.slice(0, all.indexOf(current()) + 1) : all;
  const row = above.findLast((each) => each.querySelector('button[value=""]'));
  row?.focus();
  row?.querySelector('button[value=""]').click();
}

const actions = {
  y: () => decide("accepted"),
  n: () => decide("rejected"),
  u: undo,
  e: () => current()?.querySelector("summary").click(),
  j: () => move(1),
  k: () => move(-1),
  arrowdown: () => move(1),
  arrowup: () => move(-1),
};

// Keys act in the order of pressing, also when an undo has to wait for the verdict that it takes back.
let pressed = Promise.resolve();

document.addEventListener("keydown", (event) => {
  const action = actions[event.key.toLowerCase()];
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (!action || isShortcut || !rows().length || event.target.closest("input, select, .menu")) return;
  event.preventDefault();
  // A key that is held down moves on, but decides only once.
  if (!event.repeat || !"ynu".includes(event.key.toLowerCase())) pressed = pressed.then(action);
});

// When the counting job ends, the rules arrive without a new page.
const begin = () => document.activeElement === document.body && rows()[0]?.focus({ preventScroll: true });
document.addEventListener("htmx:load", begin);
begin();
