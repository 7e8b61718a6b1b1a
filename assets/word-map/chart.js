// The map on a canvas: the camera, the points, the threads between translations, and the labels.

const MARGIN = 18, MOST_STRETCH = 1.4, MOST_ZOOM = 400, FLIGHT_MS = 450, FAINT = 0.16, STRONG = 0.9;
const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

class Chart {
  constructor(words, canvas) {
    Object.assign(this, { words, canvas, context: canvas.getContext("2d", { alpha: false }), marked: [], lit: null, lasso: null });
    this.screenX = new Float32Array(words.all.length);
    this.screenY = new Float32Array(words.all.length);
    this.labels = new Labels(this);
    this.extent = this.boundsOf([...Array(words.sources).keys()], 0.001);
    this.camera = { x: this.extent.x, y: this.extent.y, zoom: 1 };
  }

  get zoom() { return this.camera.zoom; }

  boundsOf(points, outliers) {
    const [[left, right], [bottom, top]] = [this.words.x, this.words.y].map(axis =>
      [outliers, 1 - outliers].map(share => quantile(points.map(point => axis[point]), share)));
    return { x: (left + right) / 2, y: (bottom + top) / 2, width: right - left + 1, height: top - bottom + 1 };
  }

  // Take the size and the colours that the page gives the canvas. The layout is stretched a little to fill it.
  // No label goes into the box that is ``covered`` by buttons.
  adapt(covered) {
    const { clientWidth: width, clientHeight: height } = this.canvas, look = getComputedStyle(this.canvas);
    if (!width || !height) return;
    Object.assign(this, { width, height, covered, ratio: Math.min(devicePixelRatio, 2) });
    Object.assign(this.canvas, { width: Math.round(width * this.ratio), height: Math.round(height * this.ratio) });
    this.image = this.context.createImageData(this.canvas.width, this.canvas.height);
    const [text, paper] = [look.color, look.backgroundColor].map(colour => colour.match(/[\d.]+/g).slice(0, 3).map(Number));
    this.theme = { text, paper, font: look.fontFamily, words: SIDE_COLOURS.map(colour => blend(colour, text, 0.45)) };
    const across = (width - 2 * MARGIN) / this.extent.width, up = (height - 2 * MARGIN) / this.extent.height;
    this.scale = [Math.min(across, up * MOST_STRETCH), Math.min(up, across * MOST_STRETCH)];
    this.draw();
  }

  project(x, y) {
    const { camera, scale } = this;
    return [this.width / 2 + (x - camera.x) * scale[0] * camera.zoom, this.height / 2 - (y - camera.y) * scale[1] * camera.zoom];
  }

  shows(point) {
    const x = this.screenX[point], y = this.screenY[point];
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  pan(right, down) {
    const { camera, scale, extent } = this;
    this.flight = null;
    camera.x = clamp(camera.x - right / (scale[0] * camera.zoom), extent.x - extent.width, extent.x + extent.width);
    camera.y = clamp(camera.y + down / (scale[1] * camera.zoom), extent.y - extent.height, extent.y + extent.height);
    this.redraw();
  }

  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    this.pan(this.width / 2 - x, this.height / 2 - y);
    this.camera.zoom = clamp(this.zoom * factor, 0.8, MOST_ZOOM);
    this.pan(x - this.width / 2, y - this.height / 2);
  }

  flyTo(camera) {
    this.flight = { from: { ...this.camera }, to: camera, start: wantsStillness() || !this.theme ? -Infinity : performance.now() - 16 };
    this.redraw();
  }

  // Fly to where some points fill the view, or to the whole map.
  frame(points) {
    const { x, y, width, height } = points ? this.boundsOf(points, 0.04) : this.extent;
    const zoom = points ? 0.7 * Math.min(this.extent.width / width, this.extent.height / height) : 1;
    this.flyTo({ x, y, zoom: clamp(zoom, 1, 40) });
  }

  advanceFlight() {
    const { from, to, start } = this.flight, time = Math.min((performance.now() - start) / FLIGHT_MS, 1), share = time * (2 - time);
    const between = value => value(from) + (value(to) - value(from)) * share;
    this.camera = { x: between(end => end.x), y: between(end => end.y), zoom: 1 / between(end => 1 / end.zoom) };
    if (time < 1) this.redraw();
    else this.flight = null;
  }

  // The word whose label is at a place, else the nearest point within reach; or a region's name.
  at(x, y) {
    const label = this.placed.find(box => box.left < x && x < box.right && box.top < y && y < box.bottom);
    if (label) return label;
    let best = null, least = 14 ** 2;
    for (let point = 0; point < this.screenX.length; point++) {
      const distance = (this.screenX[point] - x) ** 2 + (this.screenY[point] - y) ** 2;
      if (distance < least) [best, least] = [{ point }, distance];
    }
    return best;
  }

  colourBy(colouring) {
    this.colouring = colouring;
    this.colours = this.words.all.map((_, point) => colouring.of(point));
    this.redraw();
  }

  redraw() {
    this.pending ??= requestAnimationFrame(() => {
      this.pending = null;
      this.draw();
    });
  }

  // Call back with each point in view, its colour and its opacity: the faint first, and the frequent last.
  eachDot(paint) {
    const { byFrequency, isMotion, moves, sources } = this.words, { colours, lit } = this;
    for (const strong of [false, true]) {
      for (let place = byFrequency.length - 1; place >= 0; place--) {
        const point = byFrequency[place], colour = colours[point];
        if (strong === Boolean(colour && (!lit || lit[point]) && !(isMotion && moves && point < sources)) && this.shows(point)) paint(point, colour ?? GREY, strong ? STRONG : FAINT);
      }
    }
  }

  // Lines as [source, target, opacity]: between some translations while the words move, and between the marked words.
  threads() {
    const { words, marked, lit } = this, opacity = words.isMotion ? 0.14 : 0.3 * (1 - words.time ** 4);
    const sample = opacity > 0 && !marked.length ? words.threads.filter(([source]) => !lit || lit[source]).map(([source, target]) => [source, words.point(TARGET, target), opacity]) : [];
    return [...sample, ...marked.slice(1).map(other => [marked[0], other, 0.8])].filter(ends => !isNaN(words.x[ends[0]] + words.x[ends[1]]));
  }

  draw() {
    if (!this.theme) return;
    if (this.flight) this.advanceFlight();
    const { words, context, theme, screenX, screenY } = this;
    const [left, bottom] = this.project(0, 0), [across, up] = this.scale.map(scale => scale * this.zoom);
    for (let point = 0; point < screenX.length; point++) {
      screenX[point] = left + across * words.x[point];
      screenY[point] = bottom - up * words.y[point];
    }
    this.radius = clamp((words.isMotion ? 0.46 : 0.38) * Math.sqrt(this.width * this.height / screenX.length * this.zoom), 1.1, 4);
    this.paintDots();
    context.setTransform(this.ratio, 0, 0, this.ratio, 0, 0);
    Object.assign(context, { lineWidth: 1, lineJoin: "round", textAlign: "center", textBaseline: "middle", strokeStyle: css(theme.text) });
    const stroke = (corners, opacity) => {
      context.globalAlpha = opacity;
      context.beginPath();
      corners.forEach(corner => context.lineTo(...corner));
      context.stroke();
    };
    for (const [one, other, opacity] of this.threads()) stroke([one, other].map(point => [screenX[point], screenY[point]]), opacity);
    context.lineWidth = 1.6;
    stroke(this.lasso ? [...this.lasso, this.lasso[0]] : [], 1);
    for (const point of this.marked) {
      context.beginPath();
      context.arc(screenX[point], screenY[point], this.radius + 3, 0, 2 * Math.PI);
      context.stroke();
    }
    this.paintLabels();
    this.canvas.dispatchEvent(new Event("drawn"));
  }

  // Pixel by pixel. Without a graphics card, that is several times as fast as the canvas's own circles.
  paintDots() {
    const { image, ratio, screenX, screenY } = this, { data, width, height } = image, radius = this.radius * ratio, reach = radius + 0.5;
    const [red, green, blue] = this.theme.paper;
    new Uint32Array(data.buffer).fill(new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer)[0]);
    this.eachDot((point, colour, opacity) => {
      const x = screenX[point] * ratio - 0.5, y = screenY[point] * ratio - 0.5;
      for (let row = Math.max(Math.ceil(y - reach), 0); row < Math.min(y + reach, height); row++) {
        for (let column = Math.max(Math.ceil(x - reach), 0); column < Math.min(x + reach, width); column++) {
          const cover = opacity * Math.min(reach - Math.sqrt((column - x) ** 2 + (row - y) ** 2), 1), at = 4 * (row * width + column);
          if (cover > 0) for (let channel = 0; channel < 3; channel++) data[at + channel] += (colour[channel] - data[at + channel]) * cover;
        }
      }
    });
    this.context.putImageData(image, 0, 0);
  }

  paintLabels() {
    const { context } = this;
    this.placed = this.labels.place();
    Object.assign(context, { lineWidth: 3.5, strokeStyle: css(this.theme.paper) });
    for (const label of this.placed) {
      Object.assign(context, { font: this.labels.font(label), fillStyle: css(label.colour) });
      for (const paint of ["strokeText", "fillText"]) label.lines.forEach((text, line) => context[paint](text, label.x, lineCentre(label, line)));
    }
  }
}
