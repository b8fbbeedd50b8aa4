// Starting another game: by its settings, by its id, or from the board game's card numbers.

import { button, entry, field, radios, sheet } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";

const MODES = {
  classic: "Each verifier has one card.",
  extreme: "Each verifier has two cards, and its option is on just one of them.",
  nightmare: "You see the cards, but not which verifier has which.",
};
const SETTINGS = [
  ["mode", "Mode", Object.keys(MODES)],
  ["verifiers", "Verifiers", [4, 5, 6]],
  ["difficulty", "Difficulty", ["easy", "standard", "hard"]],
];

export function capitalised(word) {
  return String(word).replace(/^./, (letter) => letter.toUpperCase());
}

/** Sends an action that replaces the game, asking first if that would lose any work. */
export function startAnother(panel, action, args = {}) {
  const { status, log, crossed } = panel.view;
  const onYes = () => panel.send(action, args);
  if (status !== "playing" || log.length + crossed.length === 0) onYes();
  else panel.confirm({ text: "Leave this game unfinished?", yes: "Yes, start a new game", onYes });
}

// The sheet belongs to the game in which it was opened: it shuts once another has started, and
// stays open, with whatever was typed, if that was refused.
function isOpen({ local, view }) {
  return local.setUpIn === view.game;
}

export function setUpButton(panel) {
  const { game, settings } = panel.view;
  const flip = () => panel.set({ setUpIn: isOpen(panel) ? null : game, settings });
  return button("Set up", flip, { "aria-expanded": isOpen(panel) });
}

export function setUp(panel) {
  if (!isOpen(panel)) return null;
  const { settings } = panel.local;
  const { mode } = settings;
  const openId = (text) => startAnother(panel, "open_id", { text });
  const openCards = (text) => startAnother(panel, "open_cards", { text, mode });
  const example = mode === "extreme" ? "5/16 1/14 9/13 3/18" : "4 9 11 14";
  return sheet("Set up a game", { class: "ew-setup", aside: h("span.ew-hint", null, MODES[mode]) },
    h("div.ew-controls", null,
      SETTINGS.map((setting) => choice(panel, ...setting)),
      button("Start this game", () => startAnother(panel, "new_game", settings), {
        class: "ew-primary",
      })),
    h("div.ew-controls.ew-other-ways", null,
      field("Or race on one puzzle", entry("Puzzle id", "Open", openId)),
      field(`Or get help with the board game (${mode})`,
        entry("Card numbers", "Use these cards", openCards, { placeholder: example }))));
}

function choice(panel, name, label, values) {
  const { settings } = panel.local;
  const choices = values.map((value) => ({ value, label: capitalised(value) }));
  const choose = (value) => panel.set({ settings: { ...settings, [name]: value } });
  return field(label, radios(label, choices, settings[name], choose, { class: "ew-choices" }));
}
