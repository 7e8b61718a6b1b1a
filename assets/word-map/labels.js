// Which names and words are written on the map, and where. Each gets a box, and no box touches another.

const WORDS_FROM_ZOOM = 1.6, NAMES_UP_TO_ZOOM = 2.6, PIXELS_PER_WORD = 4200, MOST_TRIED = 1200, LONGEST_LABEL = 24;
const shortened = word => ([...word].length > LONGEST_LABEL ? `${[...word].slice(0, LONGEST_LABEL - 1).join("")}…` : word);

class Labels {
  constructor(chart) {
    this.chart = chart;
    this.widths = new Map();
  }

  font(label) { return `${label.bold ? 650 : 400} ${label.size}px ${this.chart.theme.font}`; }

  width(text, label) {
    const key = `${label.bold} ${label.size} ${text}`, { context } = this.chart;
    if (!this.widths.has(key)) {
      context.font = this.font(label);
      this.widths.set(key, context.measureText(text).width);
    }
    return this.widths.get(key);
  }

  // Keep a label that is centred on x and y, if it has room.
  add(label) {
    const width = Math.max(...label.lines.map(line => this.width(line, label))) + 6, height = label.lines.length * label.size * 1.12 + 3;
    const box = { left: label.x - width / 2, right: label.x + width / 2, top: label.y - height / 2, bottom: label.y + height / 2 };
    const inside = box.left >= 0 && box.top >= 0 && box.right <= this.chart.width && box.bottom <= this.chart.height;
    const touches = other => box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;
    return inside && !this.kept.some(touches) && !this.placed.some(touches) && this.placed.push({ ...label, ...box });
  }

  addWord(point, look = {}) {
    const { words, screenX, screenY, theme, radius } = this.chart, side = words.side(point), size = look.size ?? 13;
    const label = { point, lines: [shortened(words.all[point])], size, colour: theme.words[side], x: screenX[point], ...look };
    const offset = (side === SOURCE ? -1 : 1) * (radius + size * 0.62 + (look.bold ? 5 : 0));
    return [offset, -offset].some(shift => this.add({ ...label, y: screenY[point] + shift }));
  }

  // A name is stacked, and loses its last words where it lacks room.
  addName(region) {
    const { words, theme, width, height, zoom } = this.chart, [x, y] = this.chart.project(...words.centres[region]);
    const room = zoom * Math.sqrt(width * height / words.regions.length), size = Math.round(clamp(room / 9, 11, 17));
    const { ofRegion } = this.chart.colouring, colour = words.isMotion && words.moves ? blend(ofRegion[region], theme.text, 0.35) : theme.text;
    const lines = words.regions[region].name.split(", ").map(shortened);
    for (let kept = room > 150 ? 3 : room > 85 ? 2 : 1; kept > 0; kept--) {
      const label = { region, lines: lines.slice(0, kept), size, bold: true, colour, x };
      if ([0, -size, size].some(shift => this.add({ ...label, y: y + shift }))) return;
    }
  }

  place() {
    const { words, zoom, marked, lit, width, height, covered, screenX, screenY } = this.chart;
    this.placed = [];
    this.kept = [covered]; // boxes that no label may enter
    for (const point of marked) this.addWord(point, { size: 16, bold: true });
    this.kept.push(...marked.map(point => ({ left: screenX[point] - 7, right: screenX[point] + 7, top: screenY[point] - 7, bottom: screenY[point] + 7 })));
    if (zoom < NAMES_UP_TO_ZOOM && !lit) {
      const largestFirst = [...words.regions.keys()].sort((one, other) => words.members[other].length - words.members[one].length);
      largestFirst.forEach(region => this.addName(region));
    }
    let left = Math.floor(width * height / PIXELS_PER_WORD * (lit ? 1 : clamp((zoom - WORDS_FROM_ZOOM) / 1.5, 0, 1))), tried = 0;
    for (const point of words.byFrequency) {
      if (left <= 0 || tried > MOST_TRIED) break;
      if (!this.chart.shows(point) || (lit && !lit[point]) || words.unlabelled.has(point) || marked.includes(point)) continue;
      tried++;
      if (this.addWord(point)) left--;
    }
    return this.placed;
  }
}

const lineCentre = (label, line) => label.y + (line - (label.lines.length - 1) / 2) * label.size * 1.12;
