// The options: theme, picture, link and keys.

import { byId, dialog, find, onPress, styled } from "../dom.js";
import { writeLink } from "../model/link.js";
import { changeSettings, settings } from "../model/settings.js";
import { load, store } from "../model/storage.js";

const PICTURE_PIXELS = 1000;

/** @param {import("../model/table.js").Table} table */
export function mountOptions(table) {
  const options = dialog("options");
  const link = find("link", HTMLInputElement);
  const copyLabel = byId("copy-link").lastChild ?? new Text();
  onPress("open-options", () => {
    if (table.game) link.value = writeLink(table.game.start.board, table.game.goal).href.replace(location.search, "");
    copyLabel.textContent = "Copy";
    options.showModal();
  });
  onPress("copy-link", async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      copyLabel.textContent = "Copied";
    } catch {
      // Over plain HTTP, as from a phone on the same network, only the old way is open.
      copyLabel.textContent = document.execCommand("copy") ? "Copied" : "Copy by hand";
    }
  });

  const letterKeys = find("letter-keys", HTMLInputElement);
  letterKeys.checked = settings.letterKeys;
  letterKeys.addEventListener("change", () => changeSettings({ letterKeys: letterKeys.checked }));
  mountThemes();
  mountPicture();
}

function mountThemes() {
  const choices = [...byId("themes").querySelectorAll("button")];
  function apply() {
    document.documentElement.dataset.theme = settings.theme;
    for (const choice of choices) choice.ariaPressed = String(choice.value === settings.theme);
  }
  for (const choice of choices) {
    choice.addEventListener("click", () => {
      changeSettings({ theme: choice.value });
      apply();
    });
  }
  apply();
}

function mountPicture() {
  const file = find("picture-file", HTMLInputElement);
  const note = byId("picture-note");

  /** @param {string} picture a data URL, or "" for none */
  function apply(picture) {
    styled(byId("play"), { picture: picture ? `url("${picture}")` : "none" });
    for (const id of ["board", "goal"]) byId(id).classList.toggle("pictured", picture !== "");
  }

  /** @param {string} picture */
  function choose(picture) {
    apply(picture);
    note.textContent = store("picture", { picture })
      ? "Your picture stays in this browser."
      : "The browser has no room to keep the picture: it lasts until the page is closed.";
  }

  onPress("choose-picture", () => file.click());
  onPress("remove-picture", () => choose(""));
  file.addEventListener("change", async () => {
    try {
      if (file.files?.[0]) choose(await squareOf(file.files[0]));
    } catch {
      note.textContent = "The browser cannot read that file as a picture. Try a JPEG or a PNG.";
    }
    file.value = "";
  });
  const stored = load("picture", ({ picture }) => String(picture)) ?? "";
  apply(/^data:image\/jpeg;base64,[\w+/=]+$/.test(stored) ? stored : "");
}

/**
 * The middle square of a picture, small enough to store.
 * @param {File} file
 */
async function squareOf(file) {
  const image = await createImageBitmap(file);
  const side = Math.min(image.width, image.height);
  const canvas = Object.assign(document.createElement("canvas"), { width: PICTURE_PIXELS, height: PICTURE_PIXELS });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("no canvas");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, PICTURE_PIXELS, PICTURE_PIXELS);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(
    image,
    (image.width - side) / 2,
    (image.height - side) / 2,
    side,
    side,
    0,
    0,
    PICTURE_PIXELS,
    PICTURE_PIXELS,
  );
  image.close();
  return canvas.toDataURL("image/jpeg", 0.85);
}
