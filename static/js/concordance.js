// The concordance that a word or a bar of a map opens, in the dialog of its result.

document.addEventListener("phrase", ({ target, detail }) => {
  const dialog = target.closest(".result").querySelector("dialog");
  const lookup = dialog.querySelector("[role=search]");
  lookup.reset();
  lookup.elements.phrase.value = detail;
  dialog.querySelector(".lookup-lines").replaceChildren();
  dialog.showModal();
  if (detail) lookup.requestSubmit();
  else lookup.elements.phrase.focus();
});
