// A word's neighbours beside its translation's. Neighbours that translate each other stand at the same place in both.

const GRAPH_HEIGHT = 104, GRAPH_LINKS = 2;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function neighbourhoodGraphs(words, source, target, open) {
  const [left, right] = [source, target].map(point => words.neighbours(point)), twins = new Map();
  for (const translations of [point => words.listed[point], point => words.candidates(point).slice(0, 1)]) {
    for (const point of left.filter(point => !twins.has(point))) {
      const twin = translations(point).find(other => right.includes(other) && ![...twins.values()].includes(other));
      if (twin !== undefined) twins.set(point, twin);
    }
  }
  const unmatched = right.filter(point => ![...twins.values()].includes(point));
  const shared = new Set([...twins].flat());
  return [graph(words, source, left, shared, open), graph(words, target, left.map(point => twins.get(point) ?? unmatched.shift()), shared, open)];
}

// The neighbours stand on a ring. Each is joined to the word, and to the two others that are nearest to it.
function graph(words, centre, neighbours, shared, open) {
  const colour = css(SIDE_COLOURS[words.side(centre)]), rows = Math.ceil(neighbours.length / 2);
  const places = neighbours.map((_, slot) => {
    const height = (2 * (slot % rows) + 1) / rows - 1;
    return [(slot < rows ? -1 : 1) * 46 * Math.sqrt(1 - height ** 2), height * GRAPH_HEIGHT / 2];
  });
  const line = ([x1, y1], [x2, y2], opacity) => shape("line", { x1, y1, x2, y2, stroke: css(GREY), opacity });
  const drawing = shape("svg", { viewBox: `-60 ${-GRAPH_HEIGHT / 2} 120 ${GRAPH_HEIGHT}`, width: 120, height: GRAPH_HEIGHT, "aria-hidden": true });
  const ring = element("div", "ring", drawing);
  neighbours.forEach((point, slot) => {
    const linked = words.neighbours(point).filter(other => neighbours.includes(other)).slice(0, GRAPH_LINKS), [x, y] = places[slot];
    drawing.prepend(line([0, 0], places[slot], 0.25), ...linked.map(other => line(places[slot], places[neighbours.indexOf(other)], 0.7)));
    const diamond = shape("path", { d: `M${x - 6} ${y}l6 -6 6 6 -6 6z`, fill: css(RIGHT) });
    drawing.append(shared.has(point) ? diamond : shape("circle", { cx: x, cy: y, r: 4, fill: colour }));
    const label = button(shared.has(point) ? "link shared" : "link", () => open(point), isolated(words.all[point]));
    label.title = words.all[point];
    label.style.cssText = `top: calc(50% + ${y}px); ${x < 0 ? "right" : "left"}: calc(50% + ${Math.abs(x) + 8}px); max-width: calc(50% - ${Math.abs(x) + 8}px)`;
    ring.append(label);
  });
  drawing.append(shape("circle", { r: 7, fill: colour }));
  return element("figure", "graph", element("figcaption", "", element("b", "", isolated(words.all[centre])), " in ", isolated(words.names[words.side(centre)])), ring);
}
