// The line to Python: sends actions, and knows which of them are still unanswered.

const PATIENCE_MS = 2500;

export function connect(model, onChange) {
  const sender = Math.random().toString(36).slice(2);
  let sent = 0;
  let unanswered = [];
  let timer = null;
  let stalled = false;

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
    const { ticket } = model.get("view");
    unanswered = unanswered.slice(unanswered.findIndex((item) => item.ticket === ticket) + 1);
    watch();
    onChange();
  }

  model.on("change:view", receive);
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
      if (foreseen.length === 0) return model.get("view");
      const view = structuredClone(model.get("view"));
      for (const item of foreseen) item.foresee(view);
      return view;
    },
    stalled: () => stalled,
    close() {
      clearTimeout(timer);
      model.off("change:view", receive);
    },
  };
}
