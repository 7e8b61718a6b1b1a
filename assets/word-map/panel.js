// What stands beside the map: the ranked regions, one set of words, or one word.

const LISTED_AT_FIRST = 30;
const DIFFERS = { better: "▲", worse: "▼" };
const note = (...children) => element("p", "note", ...children);
const heading = (...children) => Object.assign(element("h2", "", ...children), { tabIndex: -1 });
const subheading = text => element("h3", "", text);

// A score on a track from 0 to ``top``, with its interval, its level of chance and its two predictions.
function track(scores, top) {
  const mark = (className, from, to = from) => {
    const made = element("i", className);
    made.style.cssText = `left: ${100 * from / top}%; right: ${100 - 100 * to / top}%`;
    return made;
  };
  const { low, high, chance, by_frequency, expected, agreement } = scores;
  return element("span", "track", mark("interval", low, high), mark("chance", chance), mark("predicted", by_frequency), mark("expected", expected), mark("value", agreement));
}

function rankingPanel(app) {
  const { words } = app, scored = words.regions.filter(region => region.agreement !== null);
  const top = Math.max(0.1, ...scored.flatMap(region => [region.high, region.by_frequency, region.expected, region.chance]));
  const rows = words.regions.map((region, place) => {
    const value = region.agreement === null ? [element("span", "untested", `${region.tested} tested`)] : [track(region, top), element("span", "number", score(region.agreement))];
    const row = button("region", () => app.go({ region: region.name }), isolated(region.name), ...value, element("span", `differs ${region.differs}`, DIFFERS[region.differs] ?? ""));
    row.title = region.agreement === null ? `${region.name}: too few tested words` : `${region.name}: ${score(region.agreement)}, from ${score(region.low)} to ${score(region.high)}${region.differs && `, ${region.differs} than expected`}`;
    row.ariaLabel = row.title;
    row.onpointermove = row.onfocus = () => app.light(words.members[place]);
    row.onpointerleave = row.onblur = () => app.light(app.rows);
    return element("li", "", row);
  });
  const key = (className, text) => element("span", "key", element("span", "track", element("i", className)), text);
  const flagged = scored.some(region => region.differs) ? " ▲ ▼ are surely better or worse than that." : "";
  return [
    heading("Regions, by agreement"),
    note(key("interval", "95%"), key("predicted", "by frequency"), key("expected", "expected"), key("chance", "chance")),
    element("ol", "ranking", ...rows),
    note(`${words.agreement.meaning} What is expected of a region follows from how rare its words are, and how crowded by look-alikes.${flagged}`),
  ];
}

// A list that shows its first items, and more on request.
function growing(className, items, draw) {
  const list = element("ul", className), more = button("link", () => extend().querySelector("button").focus(), "Show more");
  const extend = () => {
    const added = items.slice(list.children.length, 2 * list.children.length || LISTED_AT_FIRST).map(item => element("li", "", ...draw(item)));
    list.append(...added);
    more.hidden = list.children.length === items.length;
    return added[0];
  };
  extend();
  return [list, more];
}

function scoreTable(words, scores) {
  if (scores.agreement === null) return note(`Only ${scores.tested} of them could be tested, and a score needs ${words.agreement.leastTested}.`);
  const rows = {
    Agreement: `${score(scores.agreement)} (${score(scores.low)} to ${score(scores.high)})`,
    "By frequency alone": score(scores.by_frequency),
    "Expected, with crowding": score(scores.expected),
    Chance: score(scores.chance),
    "Words tested": count(scores.tested),
  };
  return element("dl", "scores", ...Object.entries(rows).flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
}

function setPanel(app, rows, region) {
  const { words } = app, scores = region ?? words.scores(rows), link = row => app.wordLink(row);
  const missed = rows.filter(row => words.test(row)?.rank > 1);
  const mistake = row => [link(row), " → ", isolated(words.test(row).first), element("span", "note", " · listed: ", isolated(words.test(row).listed))];
  const translated = rows.filter(row => words.listed[row].length).length >= words.agreement.leastTested;
  const onward = app.host.useWords && translated ? ["Spectra", "Persistence"].map(page => button("", () => app.host.useWords(page, words.encode(rows)), `Use in ${page}`)) : [];
  const verdict = region?.differs ? `It is ${region.differs} than expected, by more than noise.` : "It is not surely better or worse than expected.";
  return [
    button("link back", () => app.go({}), "← All regions"),
    heading(region ? isolated(region.name) : "Your selection"),
    note(`Words of `, isolated(words.names[SOURCE]), `: ${count(rows.length)}`),
    scoreTable(words, scores),
    region && region.agreement !== null ? note(verdict) : "",
    element("div", "actions", button("", () => saveWords(words, rows), "Download"), ...onward),
    ...(missed.length ? [subheading(`Mistakes (${count(missed.length)})`), note("Some may be right, and only missing from the lexicon."), ...growing("mistakes", missed, mistake)] : []),
    subheading("Words"),
    ...growing("words", rows, row => [link(row)]),
  ];
}

function heldOutSentence(words, row) {
  const test = words.test(row), place = words.testOf.get(row);
  if (test?.rank === 1) return element("p", "right", "Left out of the fit, it is translated rightly: ", isolated(test.first));
  if (test) return element("p", "wrong", "Left out of the fit, it is taken for ", isolated(test.first), ". The lexicon's ", isolated(test.listed), ` is at rank ${count(test.rank)}.`);
  if (place === undefined) return note("It has no translation in the lexicon, so it was not tested.");
  return element("p", "", `Left out of the fit, it keeps ${Math.round(10 * words.agreement.values[place])} of its 10 neighbours.`);
}

function translations(app, point) {
  const { words } = app, listed = words.listed[point];
  const line = (title, items) => (items.length ? element("div", "line", element("span", "note", title), ...items) : "");
  const withCosine = (other, place) => element("span", "", app.wordLink(other), element("small", "", ` ${score(words.lookups.cosines[point][place])}`));
  const found = words.side(point) === TARGET ? [app.wordLink(words.home(point))] : words.lookups ? words.candidates(point).map(withCosine) : [];
  return [line("Candidates", found), line("In the lexicon", listed.map(other => app.wordLink(other)))];
}

function wordPanel(app, point, back) {
  const { words } = app, side = words.side(point), partner = words.partner(point), region = words.regions[words.regionOf[words.home(point)]];
  const pair = side === SOURCE ? [point, partner] : [partner, point];
  return [
    button("link back", () => app.go(back), back.chosen ? "← Your selection" : back.region ? "← The region" : "← All regions"),
    heading(isolated(words.all[point])),
    note("Word of ", isolated(words.names[side]), ", in ", button("link", () => app.go({ region: region.name }), isolated(region.name))),
    ...translations(app, point),
    side === SOURCE ? heldOutSentence(words, point) : "",
    ...(words.lookups
      ? [...neighbourhoodGraphs(words, ...pair, other => app.open(other)), note("Green diamonds are paired by the lexicon, or as first candidates, which may be wrong. In spaces of one shape, all would be.")]
      : [note("Its candidates and neighbourhoods come with the whole map.")]),
  ];
}
