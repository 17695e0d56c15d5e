// The options: other games, goals, looks, ways to play and the link.

import { presentAddress, visit } from "../address.js";
import { byId, choices, dialog, find, onPress, styled } from "../dom.js";
import { loydsPuzzle } from "../model/dealing.js";
import { goalName, inPartitionOf, namedGoal } from "../model/goals.js";
import { changeSettings, followSettings, settings } from "../model/settings.js";
import { sliding } from "../model/sliding.js";
import { load, remove, store, watchOtherTabs } from "../model/storage.js";
import { LinkField } from "../widgets/link-field.js";

const PICTURE_PIXELS = 1000;

/** @param {import("../model/table.js").Table} table */
export function mountOptions(table) {
  const options = dialog("options");
  const link = new LinkField("link");

  /** @param {() => void} action */
  function leaveTo(action) {
    options.close();
    action();
    visit("play");
  }

  const showGoal = choices("goals", (name) =>
    leaveTo(() => {
      const { game } = table;
      if (!game || goalName(game.goal) === name) return;
      const goal = namedGoal(name, game.goal);
      table.changeGoal({ rules: sliding, board: inPartitionOf(goal, game.now.board), goal });
    }),
  );
  onPress("open-games", () => options.close());
  onPress("daily", () => leaveTo(() => table.playBoardOfTheDay()));
  onPress("loyd", () => leaveTo(() => table.play(loydsPuzzle())));
  onPress("open-options", () => {
    link.show(presentAddress());
    const goal = table.game?.rules === sliding ? table.game.goal : null;
    for (const part of options.querySelectorAll(".plain-only")) part.toggleAttribute("hidden", !goal);
    showGoal(goal ? goalName(goal) : "");
    options.showModal();
  });
  mountSettings();
  mountPicture();
}

function mountSettings() {
  for (const name of /** @type {const} */ (["theme", "colours"])) {
    const show = choices(`${name}-choices`, (value) => changeSettings({ [name]: value }));
    followSettings(() => {
      document.documentElement.dataset[name] = settings[name];
      show(settings[name]);
    });
  }
  for (const name of /** @type {const} */ (["hover", "pace", "letterKeys"])) {
    const box = find(`${name}-box`, HTMLInputElement);
    box.addEventListener("change", () => changeSettings({ [name]: box.checked }));
    followSettings(() => {
      box.checked = settings[name];
    });
  }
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
    const kept = store("picture", { version: 1, picture });
    if (!kept) remove("picture");
    note.textContent = kept
      ? "Your picture stays in this browser."
      : "The browser has no room to keep the picture: it lasts until the page is closed.";
  }

  function applyStored() {
    const stored = load("picture", 1, ({ picture }) => String(picture)) ?? "";
    apply(/^data:image\/jpeg;base64,[\w+/=]+$/.test(stored) ? stored : "");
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
  watchOtherTabs((name) => name === "picture" && applyStored());
  applyStored();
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
