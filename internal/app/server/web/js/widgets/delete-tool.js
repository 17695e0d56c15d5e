import { button, html, setIcon } from "../dom.js";

/**
 * The Delete button of a row in a list. The row stays where it is, struck out and with an Undo of its own.
 * So the second tap of a double tap finds no other row under the finger.
 * @param {string} name of what the row shows, such as "the run of 7.40"
 * @param {() => void} onDelete
 * @param {() => void} onUndo
 */
export function deleteTool(name, onDelete, onUndo) {
  const labels = { class: "round", title: "Delete", "aria-label": `Delete ${name}` };
  const erase = setIcon(button("", onErase, labels), "delete");
  const undo = button("Undo", onRestore, { class: "link", "aria-label": `Undo: keep ${name}` });
  const tool = html("div", { class: "delete-tool" }, undo, erase);

  function onErase() {
    if (tool.classList.contains("deleted")) return;
    tool.classList.add("deleted");
    undo.focus({ preventScroll: true });
    onDelete();
  }

  function onRestore() {
    if (!tool.classList.contains("deleted")) return;
    tool.classList.remove("deleted");
    erase.focus({ preventScroll: true });
    onUndo();
  }
  return tool;
}
