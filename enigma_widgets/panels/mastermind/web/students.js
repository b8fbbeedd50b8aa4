// How the student's own score function and bot are doing.

import { icon, sheet } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { counted } from "../../shared/wording.js";

const SCORE_STATES = {
  waiting: ["plain", "not called yet"],
  right: ["yes", "right so far"],
  unwritten: ["warning", "not written yet: using ours"],
  wrong: ["no", "wrong answer: using ours"],
  error: ["no", "error: using ours"],
};
const BOT_STATES = {
  waiting: ["plain", "not called yet"],
  playing: ["yes", "every guess valid so far"],
  unwritten: ["warning", "not written yet"],
  invalid: ["no", "not a valid guess"],
  error: ["no", "error"],
};

export function studentCode({ score, bot }) {
  if (!score && !bot) return null;
  const aside = h("div.ew-states", { "aria-live": "polite" },
    score && state(score.name, SCORE_STATES[score.state], tally(score)),
    bot && state(bot.name, BOT_STATES[bot.state]));
  const faults = [score, bot].flatMap((student) => student?.faults ?? []);
  return sheet("Your code", { class: "ew-students", aside },
    h("div.ew-slips", { "aria-live": "polite" }, faults.map(fault)),
    bot?.printed && h("div.ew-slip", null, line(["printed", bot.printed])));
}

function tally({ right, slips }) {
  return right + slips > 0 && ` (${right} of ${counted(right + slips, "report")} right)`;
}

function state(name, [tone, words], more) {
  return h("span.ew-state", { class: `ew-${tone}` },
    icon(tone), h("span", null, h("code", null, name), " ", words, more));
}

function fault({ call, lines, advice }) {
  return h("div.ew-slip.ew-no", null,
    h("code", null, call), lines.map(line), advice && h("p", null, advice));
}

function line([caption, text]) {
  return h("div.ew-line", null, h("span", null, caption), h("samp", null, text));
}
