// The line to Python: sends actions, and knows which of them are still unanswered.

const PATIENCE_MS = 2500;

export function connect(model, onChange) {
  const sender = Math.random().toString(36).slice(2);
  let sent = 0;
  let unanswered = [];
  let timer = null;
  let frame = null;
  let stalled = false;
  let artworkDue = false;
  let view = JSON.parse(model.get("view_json"));

  function watch() {
    clearTimeout(timer);
    stalled &&= unanswered.length > 0;
    if (unanswered.length === 0) return;
    timer = setTimeout(() => {
      stalled = true;
      onChange();
    }, PATIENCE_MS);
  }

  function receive() {
    view = JSON.parse(model.get("view_json"));
    const { ticket } = view;
    const answered = unanswered.findIndex((item) => item.ticket === ticket) + 1;
    unanswered = unanswered.slice(answered);
    artworkDue ||= answered > 0 && Object.keys(model.get("artwork")).length > 0;
    watch();
    onChange(true);
    drawTheRest();
  }

  // Paints the answer first, and the parts marked later() in the frame after.
  function drawTheRest() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(afterPainting);
    });
  }

  function afterPainting() {
    if (artworkDue) model.send({ painted: true });
    artworkDue = false;
    onChange();
  }

  model.on("change:view_json", receive);
  model.on("change:artwork", drawTheRest);
  return {
    /** `foresee(view)` may edit the view as Python is about to, so the click shows at once. */
    send(action, args = {}, foresee = null) {
      sent += 1;
      const ticket = `${sender}-${sent}`;
      unanswered.push({ ticket, foresee });
      if (unanswered.length === 1) watch();
      model.send({ action, arguments: args, ticket });
      if (foresee) onChange();
    },
    view() {
      const foreseen = unanswered.filter((item) => item.foresee);
      if (foreseen.length === 0) return view;
      const expected = structuredClone(view);
      for (const item of foreseen) item.foresee(expected);
      return expected;
    },
    artwork: () => model.get("artwork"),
    stalled: () => stalled,
    close() {
      clearTimeout(timer);
      cancelAnimationFrame(frame);
      model.off("change:view_json", receive);
      model.off("change:artwork", drawTheRest);
    },
  };
}
