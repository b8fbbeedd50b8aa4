// The labelled fields of the machine's face.

import { h } from "../../shared/dom.js";

export function field(label, ...children) {
  return h("div.ew-field", null, h("span.ew-label", null, label), children);
}

/** A code in three rotor windows. */
export function readout(label, digits) {
  return field(label,
    h("span.ew-readout", { role: "img", "aria-label": `${label} ${digits.join("")}` },
      digits.map((digit, place) => h("span", { class: `ew-shape-${place}` }, digit))));
}

export function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
