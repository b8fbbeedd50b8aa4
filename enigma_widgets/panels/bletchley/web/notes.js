// The player's own crossings-out.

import { moveFocus, sheet, unseen } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { DIGITS, SHAPES, shape } from "./shapes.js";

/** A button that crosses something out, and brings it back. */
export function crossable(panel, note, properties, ...children) {
  const crossed = panel.view.crossed.includes(note);
  const onclick = () => panel.send("cross", { note, crossed: !crossed }, (view) => {
    view.crossed = crossed ? view.crossed.filter((id) => id !== note) : [...view.crossed, note];
  });
  const all = { type: "button", "aria-pressed": crossed, onclick, ...properties };
  return h("button.ew-note", all, unseen("Cross out "), children);
}

export function digitNotes(panel) {
  return sheet("Notes", { class: "ew-digits" },
    SHAPES.map((_, place) => digitRow(panel, place)),
    h("p.ew-hint", null, "Click a digit here, or an option on a card, to cross it out."));
}

function digitRow(panel, place) {
  const note = (digit) => `digit-${place}-${digit}`;
  const left = DIGITS.filter((digit) => !panel.view.crossed.includes(note(digit)));
  return h("div.ew-digit-row", { onkeydown: moveFocus },
    shape(place),
    DIGITS.map((digit) => crossable(panel, note(digit), {
      class: left.length === 1 && left[0] === digit && "ew-last",
      "aria-label": `Cross out ${SHAPES[place]} ${digit}`,
      tabindex: digit === 1 ? 0 : -1,
    }, digit)));
}
