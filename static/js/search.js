// The search page: its keys, its suggested sentences, and the concordance that a map opens.

import "./concordance.js";

const form = document.getElementById("search");

form.elements.text.addEventListener("keydown", (event) => {
  // While an input method composes Chinese or Japanese, Enter belongs to it.
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    form.requestSubmit();
  }
});

// Corpora are searched together only in one source language, so ticking one unticks those of another.
form.addEventListener("change", ({ target }) => {
  if (target.name !== "corpora" || !target.checked) return;
  for (const box of form.querySelectorAll("[name=corpora]")) box.checked &&= box.dataset.language === target.dataset.language;
});

// The browser cannot point at a wrong value inside closed options.
form.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.closest("textarea, input, select, dialog")) {
    event.preventDefault();
    form.elements.text.select();
    form.elements.text.focus();
  }
});

document.addEventListener("click", ({ target }) => {
  const suggestion = target.closest("[data-fill]");
  if (!suggestion) return;
  for (const [name, value] of Object.entries(JSON.parse(suggestion.dataset.fill))) {
    for (const field of form.querySelectorAll(`[name="${name}"]`)) {
      if (field.type === "checkbox") field.checked = field.value === String(value);
      else field.value = value;
    }
  }
  form.requestSubmit();
});
