import { byId, find, onPress } from "../dom.js";

/** A link, and the button that copies it. */
export class LinkField {
  /** @param {string} id of the field; its button is copy-ID */
  constructor(id) {
    this.field = find(id, HTMLInputElement);
    this.label = byId(`copy-${id}`).lastChild ?? new Text();
    onPress(`copy-${id}`, () => this.#copy());
  }

  /** @param {string} link */
  show(link) {
    this.field.value = link;
    this.label.textContent = "Copy";
  }

  async #copy() {
    this.field.select();
    try {
      await navigator.clipboard.writeText(this.field.value);
      this.label.textContent = "Copied";
    } catch {
      // Over plain HTTP, as from a phone on the same network, only the old way is open.
      this.label.textContent = document.execCommand("copy") ? "Copied" : "Copy by hand";
    }
  }
}
