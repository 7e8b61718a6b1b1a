// The mouse, fingers and keys on the map. A drag pans, or with the lasso or Shift encloses words.

const LEAST_DRAG = 5;
const KEY_STEPS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };
const KEY_ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };

function encloses(corners, x, y) {
  let inside = false;
  for (let at = 0, before = corners.length - 1; at < corners.length; before = at++) {
    const [x1, y1] = corners[at], [x2, y2] = corners[before];
    if (y1 > y !== y2 > y && x < x1 + (x2 - x1) * (y - y1) / (y2 - y1)) inside = !inside;
  }
  return inside;
}

function listenToGestures(chart, { wantsLasso, ownsWheel, onHover, onClick, onLasso }) {
  const { canvas } = chart, pointers = new Map(), place = event => [event.offsetX, event.offsetY];
  let travelled = 0;

  canvas.onpointerdown = event => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place(event));
    travelled = pointers.size > 1 ? Infinity : 0;
    chart.lasso = pointers.size === 1 && wantsLasso(event) ? [place(event)] : null;
  };

  canvas.onpointermove = event => {
    const [x, y] = place(event), last = pointers.get(event.pointerId);
    if (!last) return onHover(chart.at(x, y), x, y);
    const step = Math.hypot(x - last[0], y - last[1]), other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (chart.lasso && step < LEAST_DRAG) return;
    pointers.set(event.pointerId, [x, y]);
    travelled += step;
    onHover(null);
    if (chart.lasso) chart.lasso.push([x, y]);
    else if (other) chart.zoomBy(Math.hypot(x - other[0], y - other[1]) / (Math.hypot(last[0] - other[0], last[1] - other[1]) || 1), ...other);
    else chart.pan(x - last[0], y - last[1]);
    chart.redraw();
  };

  canvas.onpointerup = canvas.onpointercancel = event => {
    const corners = chart.lasso, finished = pointers.delete(event.pointerId) && event.type === "pointerup";
    chart.lasso = null;
    chart.redraw();
    if (finished && travelled < LEAST_DRAG) onClick(chart.at(...place(event)));
    else if (finished && corners) onLasso([...Array(chart.words.sources).keys()].filter(row => encloses(corners, chart.screenX[row], chart.screenY[row])));
  };

  canvas.onpointerleave = () => onHover(null);

  canvas.addEventListener("wheel", event => {
    if (!ownsWheel() && !event.ctrlKey) return;
    event.preventDefault();
    onHover(null);
    chart.zoomBy(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -150, 150) * (event.ctrlKey ? 0.01 : 0.003)), ...place(event));
  }, { passive: false });

  canvas.onkeydown = event => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in KEY_STEPS) chart.pan(...KEY_STEPS[event.key]);
    else if (event.key in KEY_ZOOMS) chart.zoomBy(KEY_ZOOMS[event.key]);
    else return;
    event.preventDefault();
  };
}
