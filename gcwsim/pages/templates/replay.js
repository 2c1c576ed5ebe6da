"use strict";
// Names come from users' files, so they only ever reach the page as textContent.
const byId = (id) => document.getElementById(id);
const { sides, score, topScore, markers, places, turns, swings } = JSON.parse(byId("data").textContent);
const TILE = { width: 84, height: 54, across: 92, down: 68, letters: 11 };
const MARGIN = { left: 40, right: 12, top: 12, bottom: 22 };
const first = turns[0].turn, last = turns.length - 1;
let shown = 0, chosen = null;

function draw(parent, tag, attributes, text) {
  const node = parent.appendChild(document.createElementNS(byId("map").namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  if (text !== undefined) node.textContent = text;
  return node;
}

function say(parent, text, className = "") {
  parent.append(Object.assign(document.createElement("span"), { textContent: text, className }));
}

function percent(chance) {
  if (chance > 0 && chance < 0.005) return "under 1%";
  return chance < 1 && chance >= 0.995 ? "over 99%" : `${Math.round(100 * chance)}%`;
}

function drawChart(svg, top, unit, lines) {
  svg.replaceChildren();
  const { width, height } = svg.getBoundingClientRect();
  const across = width - MARGIN.left - MARGIN.right, up = height - MARGIN.top - MARGIN.bottom;
  const x = (at) => MARGIN.left + (across * at) / last;
  const y = (value) => MARGIN.top + up * (1 - value / top);
  for (const value of [0, top / 2, top]) {
    draw(svg, "line", { class: "rule", x1: x(0), x2: x(last), y1: y(value), y2: y(value) });
    draw(svg, "text", { x: x(0) - 5, y: y(value) + 4, "text-anchor": "end" }, value + unit);
  }
  const every = [1, 2, 5, 10, 20, 50, 100].find((each) => (across * each) / last > 34) ?? 200;
  turns.forEach(({ turn }, at) => {
    if (turn % every === 0) {
      draw(svg, "text", { x: x(at), y: height - 4, "text-anchor": "middle" }, turn);
    }
  });
  draw(svg, "text", { x: 0, y: height - 4 }, "turn");
  draw(svg, "line", { class: "now", x1: x(shown), x2: x(shown), y1: y(0), y2: y(top) });
  for (const [name, values] of Object.entries(lines)) {
    const points = values.map((value, at) => `${x(at)},${y(value)}`).join(" ");
    draw(svg, "polyline", { class: name, points });
  }
  svg.onclick = ({ clientX }) =>
    step(Math.round(((clientX - svg.getBoundingClientRect().left - x(0)) / across) * last));
  return { x, y };
}

function drawCharts() {
  const svg = byId("chance");
  const lines = turns[0].chances.map((_, side) => turns.map((turn) => 100 * turn.chances[side].value));
  const { x, y } = drawChart(svg, 100, "%", { side0: lines[0], side1: lines[1] ?? [] });
  lines.forEach((_, side) => {
    const edge = (end) => turns.map((turn, at) => `${x(at)},${y(100 * turn.chances[side][end])}`);
    draw(svg, "polygon", { class: "band", points: [...edge("low"), ...edge("high").reverse()].join(" ") });
  });
  swings.forEach(([turn, side], rank) => {
    const chances = lines[side], at = turn - first, cx = x(at), cy = y(chances[at]);
    draw(svg, "line", { class: "swing", x1: x(at - 1), y1: y(chances[at - 1]), x2: cx, y2: cy });
    draw(svg, "circle", { class: "swing", cx, cy, r: 6 });
    draw(svg, "text", { class: "mark", x: cx, y: cy + 4 }, rank + 1);
  });
  const [side0, side1] = sides.map((_, side) => turns.map((turn) => turn.scores[side]));
  drawChart(byId("scores"), topScore + (topScore % 2), "", { side0, side1 });
}

function nameLines(name) {
  const words = name.split(/\s+/), lines = [words.shift()];
  while (words.length && `${lines[0]} ${words[0]}`.length <= TILE.letters) {
    lines[0] += ` ${words.shift()}`;
  }
  if (words.length) lines.push(words.join(" "));
  return lines.map((line) => (line.length > 15 ? `${line.slice(0, 14)}…` : line));
}

function drawChip(tile, x, width, className, text, y = 10, height = 19) {
  const chip = draw(tile, "g", { class: `chip ${className}` });
  draw(chip, "rect", { x: x - width / 2, y, width, height, rx: 4 });
  draw(chip, "text", { x, y: y + 0.77 * height }, text);
}

const markersAt = (turn, at) => markers.filter((_, kind) => turn.marked[kind].includes(at));
const badgesAt = (turn, at) => turn.badges.filter(([place]) => place === at);

function drawPlace(tile, place, at, turn) {
  const { width, height } = TILE, holder = turn.control.findIndex((held) => held.includes(at));
  const marks = [place.abroad && "abroad", at === chosen && "chosen"];
  tile.replaceChildren();
  tile.setAttribute("class", ["place", `held${holder}`, ...marks.filter(Boolean)].join(" "));
  draw(tile, "title", {}, placeWords(at).join("\n"));
  draw(tile, "rect", { class: "tile", x: -width / 2, y: -height / 2, width, height, rx: 8 });
  const lines = nameLines(place.name);
  lines.forEach((line, row) => {
    const text = draw(tile, "text", { y: 14 * row + 6 - 8 * lines.length - 1 }, line);
    if (text.getComputedTextLength() > width - 6) {
      text.setAttribute("textLength", width - 6);
      text.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
  });
  (turn.units[at] ?? []).forEach((units, side) => {
    const count = units.reduce((sum, [, number]) => sum + number, 0);
    if (count) drawChip(tile, side ? 28 : -28, 24, `side${side}`, count);
  });
  markersAt(turn, at).forEach((name, n, all) =>
    drawChip(tile, 15 * (n - (all.length - 1) / 2), 14, `marker${markers.indexOf(name)}`, name[0]));
  badgesAt(turn, at).forEach(([, label], n) => drawChip(tile, 24 - 34 * n, 31, "badge", label, -35, 14));
}

function placeWords(at) {
  const turn = turns[shown], holder = turn.control.findIndex((held) => held.includes(at));
  const state = [
    places[at].terrain,
    holder >= 0 && `controlled by the ${sides[holder]}`,
    ...markersAt(turn, at),
    ...badgesAt(turn, at).map(([, , words]) => words),
  ];
  const near = places[at].near.map((other) => places[other].name).join(", ") || "nowhere";
  const forces = sides.map((name, side) => {
    const units = (turn.units[at]?.[side] ?? []).map(([words, n]) => (n > 1 ? `${n} × ` : "") + words);
    return `${name}: ${units.join(", ") || "no units"}.`;
  });
  const told = [places[at].name, state.filter(Boolean).join(", ")].filter(Boolean).join(": ");
  return [`${told}. Borders ${near}.`, ...forces];
}

function layOutMap() {
  const svg = byId("map");
  const spots = places.map(({ x, y }) => [(x + 0.5) * TILE.across, (y + 0.5) * TILE.down]);
  const width = Math.max(0, ...spots.map(([x]) => x)) + TILE.across / 2;
  const height = Math.max(0, ...spots.map(([, y]) => y)) + TILE.down / 2;
  svg.setAttribute("viewBox", `0 -4 ${width} ${height + 4}`);
  svg.style.maxWidth = `${1.1 * width}px`;
  const borders = places.flatMap((place, at) =>
    place.near.map((other) => {
      const [[x1, y1], [x2, y2]] = [spots[at], spots[other]];
      return { ends: [at, other], line: draw(svg, "line", { x1, y1, x2, y2 }) };
    }),
  );
  const tiles = spots.map((spot, at) => {
    const tile = draw(svg, "g", { transform: `translate(${spot})`, tabindex: 0, role: "button" });
    tile.onclick = () => { chosen = at === chosen ? null : at; show(shown); };
    tile.onkeydown = ({ key }) => { if (key === "Enter") tile.onclick(); };
    return tile;
  });
  return { borders, tiles };
}

function show(at) {
  shown = Math.max(0, Math.min(last, at));
  const turn = turns[shown], start = first ? `Start of turn ${first + 1}` : "Set-up";
  byId("slider").value = shown;
  byId("back").disabled = shown === 0;
  byId("forward").disabled = shown === last;
  byId("when").textContent = `${shown ? `End of turn ${turn.turn}` : start}.`;
  byId("standing").replaceChildren(`${score}: `);
  sides.forEach((name, side) =>
    say(byId("standing"), `${name} ${turn.scores[side]}${side ? "" : ", "}`, `side${side}`));
  byId("change").textContent = turn.chances.map(({ value }, side) => `${sides[side]}: ` + (shown
    ? `${percent(turns[shown - 1].chances[side].value)} as this turn began, and ${percent(value)} at its end.`
    : `${percent(value)} at the start.`)).join(" ");
  byId("facts").textContent = turn.facts.join(" · ");
  byId("region").replaceChildren();
  const words = chosen === null ? ["Choose a tile to list its units."] : placeWords(chosen);
  words.forEach((line, row) => say(byId("region"), line, row ? `side${row - 1}` : ""));
  document.querySelectorAll(".log").forEach((log, index) => { log.hidden = index !== shown; });
  borders.forEach(({ ends, line }) => line.classList.toggle("near", ends.includes(chosen)));
  tiles.forEach((tile, index) => drawPlace(tile, places[index], index, turn));
  drawCharts();
}

function step(at, toLog = false) {
  show(at);
  const hidden = byId("logs").getBoundingClientRect().top - document.querySelector("nav").offsetHeight;
  if (hidden < 0 || (toLog && hidden > innerHeight)) scrollBy(0, hidden - 8);
  // A notebook's frame has no address to change.
  if (location.protocol !== "about:") history.replaceState(null, "", `#turn-${turns[shown].turn}`);
}

document.body.classList.add("ready");
const { borders, tiles } = layOutMap();
byId("slider").oninput = ({ target }) => step(Number(target.value));
byId("back").onclick = () => step(shown - 1);
byId("forward").onclick = () => step(shown + 1);
for (const button of document.querySelectorAll("[data-turn]")) {
  button.onclick = () => step(button.dataset.turn - first, true);
}
addEventListener("keydown", (event) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!way || event.altKey || event.metaKey) return;
  event.preventDefault();
  step(shown + way);
});
const showLinked = () => show(Number(/^#turn-(\d+)$/.exec(location.hash)?.[1] ?? first) - first);
addEventListener("hashchange", showLinked);
addEventListener("resize", drawCharts);
showLinked();
