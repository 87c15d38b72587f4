/** Whether a key press is a plain one that no field is waiting for. */
export const isShortcut = ({ ctrlKey, metaKey, altKey, repeat, target }) =>
  !(ctrlKey || metaKey || altKey || repeat) &&
  !target.closest("textarea, select, dialog, [contenteditable], input:not([type=checkbox], [type=range])");
