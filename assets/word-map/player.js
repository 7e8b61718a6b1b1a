// The slider that moves the target's words through the frames, and the curves that keep step with it.

const PLAY_SECONDS = { each: 1.6, least: 2.5, most: 14 }, CURVE = { width: 260, height: 74 };

function curve(line, last) {
  const known = line.x.map((x, at) => [x, line.y[at]]).filter(([, y]) => y !== null), values = known.map(([, y]) => y);
  const bottom = Math.min(line.span[0], Math.floor(10 * Math.min(...values)) / 10), top = Math.max(line.span[1], Math.ceil(10 * Math.max(...values) - 0.01) / 10);
  const place = ([x, y]) => [CURVE.width * x / last, CURVE.height * (top - y) / (top - bottom)];
  const path = (points, opacity) => shape("polyline", { points: points.map(place).join(" "), class: "curve", opacity });
  const value = element("b", "number"), played = path([], 1), dot = shape("circle", { r: 4 });
  const levels = [bottom, top].map(y => [shape("path", { d: `M0 ${place([0, y])[1]}H${CURVE.width}`, class: "level" }), shape("text", { x: -5, y: place([0, y])[1] + 4 }, `${+y.toFixed(1)}`)]);
  const drawing = shape("svg", { viewBox: `-22 -7 ${CURVE.width + 28} ${CURVE.height + 14}`, "aria-hidden": true }, ...levels.flat(), path(known, 0.25), played, dot);
  const show = frame => {
    const sofar = known.filter(([x]) => x <= frame), now = sofar.at(-1);
    value.textContent = now && Math.ceil(now[0]) === frame ? score(now[1]) : "–";
    played.setAttribute("points", sofar.map(place).join(" "));
    dot.setAttribute("transform", now ? `translate(${place(now)})` : "scale(0)");
  };
  return { figure: element("figure", "plot", element("figcaption", "", line.name, value), drawing), show };
}

class Player {
  constructor(words, chart, onMove) {
    Object.assign(this, { words, chart, onMove, last: words.frames.length - 1, playing: null });
    this.curves = (words.lines ?? []).map(line => curve(line, this.last));
    this.button = button("play", () => (this.playing ? this.stop() : this.play()), "Play");
    this.label = element("output", "");
    this.slider = Object.assign(element("input", ""), { type: "range", max: this.last, step: "any", ariaLabel: "Move the words" });
    this.slider.oninput = () => this.seek(+this.slider.value);
    this.slider.onchange = () => words.isMotion && this.seek(Math.round(words.time));
    this.slider.onkeydown = event => {
      const step = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key] * (words.isMotion ? 1 : 0.1);
      if (!step) return;
      event.preventDefault();
      this.seek(clamp(Math.round((words.time + step) / Math.abs(step)) * Math.abs(step), 0, this.last));
    };
    this.bar = element("div", "player", this.button, this.slider, this.label);
    this.show(words.time);
  }

  show(time) {
    const frame = Math.round(time), between = !this.words.isMotion && time > 0 && time < 1;
    this.words.moveTo(time);
    this.slider.value = time;
    this.slider.ariaValueText = this.label.textContent = between ? "On the way" : this.words.frames[frame].label;
    this.curves.forEach(({ show }) => show(frame));
    this.chart.redraw();
  }

  seek(time) {
    this.stop();
    this.show(time);
    this.onMove();
  }

  // The words slow down at each frame, where alone their places are measured.
  play() {
    const from = this.words.time < this.last ? Math.floor(this.words.time) : 0, start = performance.now();
    const perFrame = 1000 * clamp(PLAY_SECONDS.each * this.last, PLAY_SECONDS.least, PLAY_SECONDS.most) / this.last;
    const step = () => {
      const time = Math.min(from + (performance.now() - start) / perFrame, this.last), share = clamp((time % 1 - 0.25) / 0.75, 0, 1);
      this.show(Math.floor(time) + (wantsStillness() ? 0 : share * share * (3 - 2 * share)));
      this.onMove();
      if (time < this.last && this.bar.isConnected) this.playing = requestAnimationFrame(step);
      else this.stop();
    };
    this.button.textContent = "Pause";
    step();
  }

  stop() {
    cancelAnimationFrame(this.playing);
    this.playing = null;
    this.button.textContent = "Play";
  }
}
