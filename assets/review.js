// The Dictionary page's review card. isocore/ui/pages/dictionary/review.py sends the next words and stores the answers.

const sender = Math.random().toString(36).slice(2);
let steps = []; // changes that the server has not confirmed yet
let numbered = 0;
let session = null; // what has been done under one choice of words

addEventListener("beforeunload", event => steps.length && event.preventDefault());

setInterval(() => steps.length && session.sendLog(), 3000); // the server may have been away

const percent = share => (share < 0.005 ? "under 1%" : `${Math.round(100 * share)}%`);
const key = name => element("kbd", "", name);

class Session {
  constructor(view) {
    this.view = view;
    this.card = null; // the one that is shown, which only the person can change
    this.shown = 0; // the candidate whose example is shown
    this.picked = new Set();
    this.history = [];
    this.returned = []; // cards that an undo has put back
  }

  update(data, send, root) {
    const returning = root !== this.root; // from another tab, in which the word may have been answered, or an answer undone
    Object.assign(this, { data, send, root });
    if (returning) {
      this.returned = [];
      for (const past of this.history) past.stale = past.step && !steps.includes(past.step);
    }
    if (returning || !this.card) this.show(this.next());
    this.drawStatus();
  }

  // What was done here is passed over, as the server's list may be older. A rejected word returns with new candidates.
  next() {
    const isDone = card => this.history.some(({ card: { word }, changes, stale }) =>
      word === card.word && !stale && (changes[0]?.[2] !== "rejected" || changes.some(change => change[1] === card.candidates[0].target)));
    return this.returned.pop() ?? this.data.cards.find(card => !isDone(card)) ?? null;
  }

  show(card) {
    if (card !== this.card) Object.assign(this, { card, shown: 0, picked: new Set() });
    this.status = element("p", "status");
    this.status.setAttribute("role", "status");
    this.root.replaceChildren(card ? this.drawCard() : this.drawEnd(), this.status);
    this.drawStatus();
  }

  log(changes) {
    const step = { number: ++numbered, dictionary: this.data.dictionary, changes };
    steps.push(step);
    this.sendLog();
    return step;
  }

  sendLog() {
    this.send("log", { sender, steps, time: Date.now() });
  }

  sendSkipped() {
    this.send("skipped", { [this.view]: this.history.filter(past => !past.changes.length).map(past => past.card.word) });
  }

  answer(targets, verdict) {
    if (!this.card) return;
    const changes = targets.map(target => [this.card.word, target, verdict]);
    this.history.push({ card: this.card, changes, step: changes.length ? this.log(changes) : null });
    if (!changes.length) this.sendSkipped();
    this.show(this.next());
  }

  accept(targets) {
    this.answer([...new Set([...this.picked, ...targets])], "accepted");
  }

  choose(place, staying) {
    const target = this.card?.candidates[place]?.target;
    if (target === undefined) return;
    if (!staying) return this.accept([target]);
    if (!this.picked.delete(target)) this.picked.add(target);
    this.shown = place;
    this.show(this.card);
  }

  rejectAll() {
    this.answer(this.card?.candidates.map(candidate => candidate.target) ?? [], "rejected");
  }

  // Moving on keeps what was picked.
  skip() {
    this.accept([]);
  }

  undo() {
    const past = this.history.pop();
    if (!past) return;
    if (past.changes.length) this.log(past.changes.map(([word, target]) => [word, target, null]));
    else this.sendSkipped();
    if (this.card) this.returned.push(this.card);
    this.show(past.card);
  }

  look(place) {
    if (!this.card?.candidates[place]) return;
    this.shown = place;
    this.root.querySelector(".example").replaceWith(this.drawExample());
    this.root.querySelectorAll(".candidate").forEach((row, other) => row.classList.toggle("shown", other === place));
  }

  press(event) {
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    const actions = {
      x: () => this.rejectAll(),
      s: () => this.skip(),
      u: () => this.undo(),
      Enter: this.picked.size && (() => this.accept([])),
      t: () => this.root.querySelector("input")?.focus(),
      ArrowDown: () => this.look(this.shown + 1),
      ArrowUp: () => this.look(this.shown - 1),
    };
    // A letter goes by its place on the keyboard where the layout is not Latin.
    const name = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
    const action = digit ? () => this.choose(digit - 1, event.shiftKey) : (actions[name] ?? actions[name.toLowerCase()]);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  }

  drawCard() {
    const { word, about, forms, candidates } = this.card;
    const remarks = element("p", "about", about.join(", "));
    if (forms.length) remarks.append(about.length ? ". Also " : "Also ", isolated(forms.join(", ")));
    const rows = candidates.map((candidate, place) => {
      const state = `candidate${place === this.shown ? " shown" : ""}${this.picked.has(candidate.target) ? " picked" : ""}`;
      const chance = element("span", "chance", percent(candidate.probability));
      const row = button(state, once(event => this.choose(place, event.shiftKey)), key(place + 1), isolated(candidate.target), chance);
      return Object.assign(row, { onpointermove: () => place !== this.shown && this.look(place), onfocus: () => this.look(place) });
    });
    const input = Object.assign(element("input", ""), { placeholder: "T: type another, then Enter", dir: "auto" });
    input.setAttribute("aria-label", "Another translation");
    input.onkeydown = event => {
      const typed = input.value.split(/,(?![^(]*\))/).map(text => text.trim()).filter(Boolean);
      event.stopPropagation(); // the app has keys of its own
      if (event.key === "Escape") input.blur();
      if (event.key === "Enter" && !event.isComposing && typed.length) this.accept(typed);
    };
    const actions = element("div", "actions",
      button("", once(() => this.rejectAll()), key("X"), "None is right"),
      button("", once(() => this.skip()), key(this.picked.size ? "Enter" : "S"), this.picked.size ? "Accept the picked" : "Skip"),
      this.drawUndo(), input);
    const heading = element("div", "heading", element("h2", "word", isolated(word)), remarks);
    return element("div", "card", heading, element("div", "sides", element("div", "candidates", ...rows), this.drawExample()), actions);
  }

  drawUndo() {
    return Object.assign(button("", () => this.undo(), key("U"), "Undo"), { disabled: !this.history.length });
  }

  drawExample() {
    const { example, reasons } = this.card.candidates[this.shown];
    const lines = example.map(([before, word, after]) => Object.assign(element("p", "line", before, element("mark", "", word), after), { dir: "auto" }));
    return element("div", "example", ...lines, element("p", "about", reasons));
  }

  drawEnd() {
    const skipped = this.history.some(past => !past.changes.length);
    const again = button("", () => { this.history = this.history.filter(past => past.changes.length); this.sendSkipped() }, "Show the skipped words");
    const message = steps.length ? "Fetching the next words…" : "No more words are like that.";
    return element("div", "card", element("p", "", message), element("div", "actions", this.drawUndo(), ...(skipped ? [again] : [])));
  }

  drawStatus() {
    const last = this.history.at(-1);
    const verdict = last?.changes[0]?.[2];
    const said = this.picked.size ? [`Picked, and not saved yet: ${this.picked.size}. Press Enter, or the number of one more.`]
      : !last ? ["A number accepts that translation, and with Shift you can pick several. ↑ and ↓ show each one's example."]
      : verdict === "accepted" ? ["Accepted ", isolated(last.card.word), ": ", isolated(last.changes.map(change => change[1]).join(", ")), "."]
      : [verdict ? "Rejected all for " : "Skipped ", isolated(last.card.word), "."];
    const saved = steps.length ? "Saving…" : `Saved. Words answered: ${this.data.answered.toLocaleString("en")}.`;
    this.status.replaceChildren(element("span", "", ...said), element("span", "", `${saved} Words left: ${this.data.waiting.toLocaleString("en")}.`));
  }
}

// The second half of a double click would answer a word that nobody has seen.
const once = action => event => event.detail > 1 || action(event);

export default ({ data, parentElement, setStateValue }) => {
  const root = parentElement.querySelector(".review") ?? parentElement.appendChild(element("div", "review"));
  steps = steps.filter(step => step.number > (data.stored[sender] ?? 0));
  if (session?.view !== data.view) session = new Session(data.view);
  session.update(data, setStateValue, root);

  document.onkeydown = event => {
    const typing = event.composedPath()[0].closest?.("input, textarea, [contenteditable], [role=slider], [role=listbox]");
    const covered = document.querySelector("[role=dialog]");
    if (root.isConnected && root.checkVisibility() && !typing && !covered && !event.ctrlKey && !event.metaKey && !event.altKey) session.press(event);
  };
};
