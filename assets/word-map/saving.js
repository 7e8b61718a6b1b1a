// Files to take away: the view as SVG or PNG, and a set of words as CSV.

const LEGEND_HEIGHT = 26, PNG_SCALE = 3;

function download(blob, name) {
  const link = Object.assign(element("a", ""), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// As isocore/io/tables.py writes it: text that a spreadsheet would take for a formula gets an apostrophe.
function saveWords(words, rows) {
  const cell = value => (typeof value === "string" ? `"${value.replace(/^('*[=+\-@\t\r])/, "'$1").replaceAll('"', '""')}"` : value ?? "");
  const record = row => {
    const test = words.test(row);
    return [words.all[row], words.regions[words.regionOf[row]].name, words.agreement.values[words.testOf.get(row)], test?.first, test?.listed, test?.rank];
  };
  const table = [["word", "region", "agreement", "first_candidate", "translation", "rank"], ...rows.map(record)];
  download(new Blob(["\ufeff", ...table.map(line => `${line.map(cell).join(",")}\r\n`)], { type: "text/csv" }), "words.csv");
}

// One line that says what the colours mean. It stands under the map, on the page and in a saved picture.
function legendDrawing(chart, { title, ramp, ends, keys } = chart.colouring.legend ?? {}) {
  const parts = [], size = 12;
  let x = 4;
  const write = text => {
    parts.push(shape("text", { x, y: 17 }, text));
    x += chart.labels.width(text, { size }) + 8;
  };
  const swatch = (colour, width) => {
    parts.push(shape("rect", { x, y: 8, width: width + 0.5, height: 10, fill: css(colour) }));
    x += width;
  };
  if (ramp) {
    write(ends[0]);
    for (let step = 0; step <= 24; step++) swatch(along(ramp, step / 24), 3);
    x += 7;
    write(ends[1]);
  }
  if (title) write(title);
  for (const [name, colour] of keys ?? []) {
    swatch(colour, 10);
    x += 5;
    write(name);
  }
  const look = { "font-size": size, "font-family": chart.theme.font, fill: css(chart.theme.text) };
  return shape("svg", { width: x, height: LEGEND_HEIGHT, viewBox: `0 0 ${x} ${LEGEND_HEIGHT}`, overflow: "visible", ...look }, ...parts);
}

// What a saved picture shows: the spaces in their words' colours, and the score or the frame.
function caption({ words, theme }) {
  const keys = words.names.map((name, side) => [name, theme.words[side]]).filter(([name]) => name);
  if (words.isMotion) return { title: words.frames[Math.round(words.time)].label, keys: keys.slice(0, 1) };
  const { values, chance } = words.agreement;
  return { title: words.time < 1 ? "Not yet aligned" : `Agreement ${score(mean(values))}, chance ${score(mean(chance))}`, keys };
}

function viewAsSvg(chart) {
  const { width, height, theme, screenX, screenY, radius } = chart, whole = height + 2 * LEGEND_HEIGHT;
  const at = point => [screenX[point].toFixed(1), screenY[point].toFixed(1)], ink = { stroke: css(theme.text), fill: "none" };
  const map = shape("svg", { width, height });
  chart.eachDot((point, colour, opacity) => map.append(shape("circle", { cx: at(point)[0], cy: at(point)[1], r: radius.toFixed(1), fill: css(colour), "fill-opacity": opacity })));
  for (const [one, other, opacity] of chart.threads()) map.append(shape("path", { d: `M${at(one)}L${at(other)}`, opacity, ...ink }));
  for (const point of chart.marked.filter(point => chart.shows(point))) map.append(shape("circle", { cx: at(point)[0], cy: at(point)[1], r: radius + 3, ...ink }));
  const lettering = shape("g", { "font-family": theme.font, "text-anchor": "middle", "dominant-baseline": "central", stroke: css(theme.paper), "stroke-width": 3.5, "stroke-linejoin": "round", "paint-order": "stroke" });
  for (const label of chart.placed) {
    const look = { x: label.x, fill: css(label.colour), "font-size": label.size, "font-weight": label.bold ? 650 : 400 };
    lettering.append(...label.lines.map((text, line) => shape("text", { y: lineCentre(label, line), ...look }, text)));
  }
  const lines = [legendDrawing(chart), legendDrawing(chart, caption(chart))];
  const legend = shape("g", {}, ...lines.map((line, place) => shape("g", { transform: `translate(0 ${height + place * LEGEND_HEIGHT})` }, line)));
  const picture = shape("svg", { width, height: whole, viewBox: `0 0 ${width} ${whole}` }, shape("rect", { width, height: whole, fill: css(theme.paper) }), map, lettering, legend);
  const text = new XMLSerializer().serializeToString(picture).replace(/[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g, "\ufffd"); // XML cannot hold these
  return new Blob([text], { type: "image/svg+xml" });
}

async function viewAsPng(chart) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(viewAsSvg(chart)) });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
