// After the game: each guess above the code, with a line for every pair that was counted.

import { sheet } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { counted } from "./parts.js";

const STEP = 28;
const TILE = 24;
const CODE_TOP = 50;
const LABEL_WIDTH = 38;

export function pairings({ result, rules, left }) {
  const key = h("span.ew-key.ew-hint", { "aria-hidden": true },
    h("span.ew-placed", null, "present and in place"),
    h("span.ew-present", null, "present, but elsewhere"));
  return sheet("Guesses against the code", { class: "ew-pairings", aside: key },
    h("ol", null, result.pairings.map((turn, index) =>
      h("li", null,
        h("span.ew-sheet-top.ew-hint", null,
          h("b", null, `No. ${index + 1}`),
          left && turn.guess !== result.code && `${counted(left[index + 1], "code")} left`),
        drawing(turn, result.code),
        h("span.ew-sum", null, caption(turn, rules.twist))))));
}

function caption({ present, in_place: placed }, twist) {
  const parts = [h("b", null, present), twist ? " present + " : " present, ", h("b", null, placed), " in place"];
  return twist ? [parts, " = ", h("b", null, present + placed)] : parts;
}

function drawing({ guess, pairs }, code) {
  const width = LABEL_WIDTH + STEP * code.length;
  const properties = {
    viewBox: `${-LABEL_WIDTH} -1 ${width} ${CODE_TOP + TILE + 2}`,
    style: `width: ${width / 14}em`,
    role: "img",
    "aria-label": `${guess} against ${code}. ${spoken(guess, pairs)}`,
  };
  const tiles = (digits, side) => [...digits].map((digit, place) =>
    tile(digit, place, side * CODE_TOP, pairs.find((pair) => pair[side] === place)));
  const label = (text, top) => h("text.ew-side", { x: -4, y: top + 16 }, text);
  return h("svg", properties,
    label("guess", 0), label("code", CODE_TOP), pairs.map(line), tiles(guess, 0), tiles(code, 1));
}

function spoken(guess, pairs) {
  const told = pairs.map(([from, to]) =>
    `${guess[from]} ${from === to ? "is in place" : `pairs with place ${to + 1}`}`);
  return told.join(", ") || "No digit pairs";
}

function kind(pair) {
  return pair && (pair[0] === pair[1] ? "ew-placed" : "ew-present");
}

function middle(place) {
  return STEP * (place + 0.5);
}

function line(pair) {
  const [from, to] = pair.map(middle);
  const d = `M${from} ${TILE}L${to} ${CODE_TOP}`;
  return h("path", { d, class: kind(pair) });
}

function tile(digit, place, top, pair) {
  return h("g", { class: kind(pair) },
    h("rect", { x: middle(place) - TILE / 2, y: top, width: TILE, height: TILE, rx: 4 }),
    h("text", { x: middle(place), y: top + 18 }, digit));
}
