// A code on the machine's face.

import { field } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";

/** A code in three rotor windows. */
export function readout(label, digits) {
  return field(label,
    h("span.ew-readout", { role: "img", "aria-label": `${label} ${digits.join("")}` },
      digits.map((digit, place) => h("span", { class: `ew-shape-${place}` }, digit))));
}
