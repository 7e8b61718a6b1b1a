// The search field, with the matching words of both spaces under it.

function searchField(words, open) {
  const input = Object.assign(element("input", ""), { type: "search", placeholder: "Find a word", ariaLabel: "Find a word", autocomplete: "off", spellcheck: false, dir: "auto" });
  const matches = Object.assign(element("div", "matches"), { ariaLive: "polite" }), field = element("div", "search", input, matches);
  const choose = point => {
    input.value = "";
    matches.replaceChildren();
    open(point);
  };
  const match = point => button("", () => choose(point), isolated(words.all[point]), element("small", "", words.names[words.side(point)]));
  input.oninput = input.onfocus = () => {
    const found = words.search(input.value.trim());
    matches.replaceChildren(...found.map(match), ...(input.value.trim() && !found.length ? [note("No such word is on the map.")] : []));
  };
  matches.onpointerdown = event => event.preventDefault(); // Safari would move the focus away, and so close the list
  field.addEventListener("focusout", event => field.contains(event.relatedTarget) || setTimeout(() => field.matches(":focus-within") || matches.replaceChildren()));
  field.onkeydown = event => {
    const stops = [input, ...matches.querySelectorAll("button")], step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step) stops[clamp(stops.indexOf(event.target) + step, 0, stops.length - 1)].focus();
    else if (event.key === "Enter" && event.target === input) stops[1]?.click();
    else return;
    event.preventDefault();
  };
  return field;
}
