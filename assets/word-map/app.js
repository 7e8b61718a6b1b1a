// The parts put together. What is chosen is a view: a word and its side, a region or a lassoed set, and a colour.

const VIEW_KEYS = ["word", "side", "region", "chosen", "colour"], WORD_ZOOM = 0.12;

class MapApp {
  // ``host`` says whether the view is kept in the address (``inAddress``), and may offer ``useWords``.
  constructor(root, data, host) {
    const words = new Words(data), canvas = Object.assign(element("canvas", ""), { tabIndex: 0, role: "img" });
    canvas.ariaLabel = "The map. Arrow keys move it, and plus and minus zoom. The search and the list lead to all its words.";
    Object.assign(this, { root, words, host, chart: new Chart(words, canvas), colourings: colourings(words), view: {} });
    Object.assign(this, { player: new Player(words, this.chart, () => this.showColours()), panel: element("aside", "panel"), legend: element("div", "legend") });
    this.tip = Object.assign(element("div", "tip"), { hidden: true });
    const stage = element("div", "stage", canvas, this.tip, this.zoomButtons());
    const sketch = data.lookups === null ? ` This is a sketch, with the target's first ${count(data.words[TARGET].length)} words. The job for the whole map is below it.` : "";
    root.className = words.isMotion ? "word-map motion" : "word-map";
    root.replaceChildren(data.headline ? element("p", "headline", data.headline, element("span", "note", sketch)) : "", this.toolbar(), element("div", "main", stage, this.legend, words.isMotion ? "" : this.player.bar), this.panel);
    if (words.isMotion) this.panel.append(...this.player.curves.map(({ figure }) => figure), this.motionReading());
    this.listen();
    this.show(this.viewInAddress());
  }

  toolbar() {
    const save = (kind, make) => button("", async () => download(await make(this.chart), `${this.words.names.join(" ").replace(/[^\p{L}\p{N}]+/gu, "-")}.${kind.toLowerCase()}`), `Save ${kind}`);
    const fill = button("", () => (document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen()), "Full screen");
    fill.hidden = !document.fullscreenEnabled;
    this.colour = element("select", "", ...Object.entries(this.colourings).map(([key, { title }]) => new Option(title, key)));
    this.colour.onchange = () => this.go({ ...this.view, colour: this.colour.value });
    this.lasso = button("", () => this.armLasso(this.lasso.ariaPressed !== "true"), "Lasso");
    this.lasso.title = "Draw around some words. Or hold Shift and drag.";
    this.armLasso(false);
    const choosing = this.words.isMotion ? [] : [element("label", "", "Colour ", this.colour), this.lasso];
    return element("div", "toolbar", this.words.isMotion && this.words.moves ? this.player.bar : "", searchField(this.words, point => this.open(point)), ...choosing, element("div", "saves", save("PNG", viewAsPng), save("SVG", viewAsSvg), fill));
  }

  zoomButtons() {
    const zoom = (sign, ariaLabel, factor) => Object.assign(button("", () => this.chart.flyTo({ ...this.chart.camera, zoom: clamp(this.chart.zoom * factor, 1, MOST_ZOOM) }), sign), { ariaLabel });
    return element("div", "zooms", button("", () => this.chart.frame(), "Whole map"), zoom("−", "Zoom out", 0.5), zoom("+", "Zoom in", 2));
  }

  motionReading() {
    const still = isolated(this.words.names[SOURCE]);
    if (!this.words.moves) return note("These are the topics of ", still, ". The target joins them once there is a map.");
    return note("The pale words of ", still, " hold still. Each of the others stands beside the word that it is taken for, and has the colour of its translation's island. Threads join some to their translations. A ball is many words taken for one.");
  }

  // Unless a colour was chosen, words that are on their way have their region's, which shows where they belong.
  showColours() {
    const { words, colourings, view, chart } = this, usual = words.isMotion || words.time < 1 ? "region" : "agreement";
    const colour = Object.hasOwn(colourings, view.colour) ? view.colour : usual;
    if (chart.colouring === colourings[colour]) return;
    this.colour.value = colour;
    chart.colourBy(colourings[colour]);
    this.showLegend();
  }

  armLasso(armed) {
    this.lasso.ariaPressed = armed;
    this.chart.canvas.classList.toggle("lassoing", armed);
  }

  listen() {
    const { chart, words, root } = this;
    listenToGestures(chart, {
      wantsLasso: event => !words.isMotion && (event.shiftKey || this.lasso.ariaPressed === "true"),
      ownsWheel: () => !words.isMotion || document.fullscreenElement, // a motion stands in a page that scrolls
      onHover: (found, x, y) => this.hover(found, x, y),
      onClick: found => {
        if (found?.point !== undefined) this.open(found.point, { stay: true });
        else if (found && words.isMotion) chart.frame(words.members[found.region]);
        else this.go(found ? { region: words.regions[found.region].name } : {}, { stay: !found });
      },
      onLasso: rows => {
        this.armLasso(!rows.length);
        if (rows.length) this.go({ chosen: words.encode(rows) }, { stay: true });
      },
    });
    root.onkeydown = event => {
      event.stopPropagation(); // Streamlit has shortcuts of single letters
      if (event.key === "Escape" && !event.target.value) this.go({});
    };
    const adapt = () => {
      const { offsetLeft: left, offsetTop: top } = root.querySelector(".zooms");
      chart.adapt({ left, top, right: Infinity, bottom: Infinity });
      this.showLegend();
    };
    this.stopListening = new AbortController();
    if (this.host.inAddress) addEventListener("popstate", () => this.show(this.viewInAddress()), { signal: this.stopListening.signal });
    new ResizeObserver(adapt).observe(chart.canvas);
    chart.canvas.ontransitionend = adapt; // the theme has changed
  }

  viewInAddress() {
    if (!this.host.inAddress) return {};
    const asked = new URL(window.addressReturnedTo ?? location).searchParams;
    return Object.fromEntries(VIEW_KEYS.filter(key => asked.get(key)).map(key => [key, asked.get(key)]));
  }

  // Take one step, which Back undoes. The colour stays unless the view names one.
  go(view, { stay = false } = {}) {
    const next = { colour: this.view.colour, ...view }, hadFocus = this.root.querySelector(".panel:focus-within, .search:focus-within");
    if (this.host.inAddress && VIEW_KEYS.some(key => next[key] !== this.view[key])) {
      const address = new URL(location);
      for (const key of VIEW_KEYS) address.searchParams[next[key] ? "set" : "delete"](key, next[key]);
      History.prototype.pushState.call(history, null, "", address);
    }
    this.show(next, stay);
    if (hadFocus) this.panel.querySelector("h2")?.focus({ preventScroll: true });
  }

  open(point, options) {
    const { region, chosen } = this.view, within = this.rows?.includes(this.words.home(point)) ? { region, chosen } : {};
    this.go({ word: this.words.all[point], side: this.words.side(point) === TARGET ? "target" : undefined, ...within }, options);
  }

  wordLink(point) { return button(`link side-${this.words.side(point)}`, () => this.open(point), isolated(this.words.all[point])); }

  show(view, stay = false) {
    const { words, chart } = this, moved = ["word", "side", "region", "chosen"].some(key => view[key] !== this.view[key]);
    this.view = view;
    this.showColours();
    if (!moved && this.panel.children.length) return;

    const region = words.regions.find(({ name }) => name === view.region), point = view.word && words.find(view.word, view.side === "target" ? TARGET : SOURCE);
    const rows = region ? words.members[words.regions.indexOf(region)] : view.chosen ? words.decode(view.chosen) : [];
    this.rows = rows.length ? rows : null;
    chart.marked = point === undefined ? [] : [point, words.partner(point)].filter(marked => marked !== undefined);
    this.light(point === undefined ? this.rows : null);
    if (!stay && !words.isMotion) this.flyToChoice(point);
    if (words.isMotion) return;

    const lost = view.word && point === undefined ? ["“", isolated(view.word), "” is not among the words on the map."] : (view.region || view.chosen) && !this.rows ? ["The words that were chosen are of another source."] : null;
    const back = this.rows ? { region: view.region, chosen: view.chosen } : {};
    const content = point !== undefined ? wordPanel(this, point, back) : this.rows ? setPanel(this, rows, region) : rankingPanel(this);
    this.panel.replaceChildren(lost ? element("p", "wrong", ...lost) : "", ...content);
    this.panel.scrollTop = 0;
  }

  flyToChoice(point) {
    const { chart, words } = this;
    if (point === undefined) chart.frame(this.rows);
    else chart.flyTo({ x: words.x[point], y: words.y[point], zoom: Math.max(chart.zoom, WORD_ZOOM * Math.sqrt(words.all.length)) });
  }

  // Dim all but some source words and the target words beside them.
  light(rows) {
    if (rows === this.litRows) return;
    const chosen = new Set((this.litRows = rows));
    this.chart.lit = rows && this.words.all.map((_, point) => chosen.has(this.words.home(point)));
    this.chart.redraw();
  }

  showLegend() {
    if (this.chart.theme && this.chart.colouring.legend) this.legend.replaceChildren(legendDrawing(this.chart));
  }

  hover(found, x, y) {
    const { words, tip, chart } = this, point = found?.point;
    chart.canvas.classList.toggle("pointing", Boolean(found));
    tip.hidden = point === undefined;
    if (tip.hidden) return;
    const side = words.side(point), host = side === TARGET ? words.frames[Math.round(words.time)].hosts[words.row(point)] : -1;
    const line = (title, points) => (points.length ? element("div", "", title, isolated(points.slice(0, 4).map(other => words.all[other]).join(", "))) : "");
    const byMap = side === TARGET ? line("Beside: ", [host]) : line("First candidate: ", words.lookups ? words.candidates(point).slice(0, 1) : []);
    tip.replaceChildren(element("b", `side-${side}`, isolated(words.all[point])), byMap, line("In the lexicon: ", words.listed[point]));
    tip.style.translate = `${clamp(x + 14, 0, chart.width - tip.offsetWidth)}px ${y + 90 > chart.height ? y - tip.offsetHeight - 12 : y + 16}px`;
  }
}

// Draw a map in an element, in place of the one that is there. What was being typed there stays.
function mount(root, data, host) {
  const typed = root.querySelector(".search input"), typing = typed?.matches(":focus");
  root.app?.stopListening.abort();
  root.app = new MapApp(root, data, host);
  const input = Object.assign(root.querySelector(".search input"), { value: typed?.value ?? "" });
  if (typing) input.focus();
}
