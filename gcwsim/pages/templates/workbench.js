// The server makes all the HTML. This sends it what the designer does, and shows what comes back.
const token = new URLSearchParams(location.search).get("token");
const byId = (id) => document.getElementById(id);
const RETRY_MS = 1000;
const GONE = "The workbench has stopped. Start it again, and open the address that it prints.";
let queue = Promise.resolve();

const isTyped = (node) => node.matches("textarea, input:not([type=checkbox])");
const isDirty = (node) => isTyped(node) && node.value !== node.defaultValue;

// Nodes are changed in place, so that the focus, open folds and half-typed text all survive.
function patch(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== wanted.data) node.data = wanted.data;
    return;
  }
  const keepsText = isDirty(node);
  const isOurs = (name) => !["open", "hidden", "aria-invalid", "aria-describedby"].includes(name);
  for (const name of node.getAttributeNames().filter(isOurs)) {
    if (!wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  patchChildren(node, wanted);
  if (!keepsText) reset(node);
}

function patchChildren(parent, wanted) {
  const named = new Map([...parent.children].map((each) => [each.id, each]));
  const ids = new Set([...wanted.children].map((each) => each.id));
  for (const [id, each] of named) if (id && !ids.has(id)) each.remove();
  let next = parent.firstChild;
  for (const child of [...wanted.childNodes]) {
    const isAlike = next && !next.id && next.nodeName === child.nodeName;
    const match = child.id ? named.get(child.id) : isAlike && next;
    if (!match) {
      parent.insertBefore(child, next);
      continue;
    }
    while (next && next !== match) {
      const passed = next;
      next = next.nextSibling;
      passed.remove();
    }
    if (next) next = next.nextSibling;
    else parent.append(match);
    patch(match, child);
  }
  while (next) {
    const passed = next;
    next = next.nextSibling;
    passed.remove();
  }
}

function reset(node) {
  if (isDirty(node)) node.value = node.defaultValue;
  else if (node.matches("[type=checkbox]")) node.checked = node.defaultChecked;
  else if (node.matches("option") && node.defaultSelected && !node.selected) node.selected = true;
  else if (node.matches("select")) [...node.options].forEach(reset);
}

function show(state) {
  if (state.version < shown.version) return;
  shown.version = state.version;
  if (state.parts.sheet) shown.sheet = state.sheet;
  for (const [id, html] of Object.entries(state.parts)) {
    const template = document.createElement("template");
    template.innerHTML = html;
    patchChildren(byId(id), template.content);
  }
  placeProblems();
}

// A problem floats beside its field, so that no table's edge cuts it off.
function explain(field, message) {
  const id = `problem:${field.id}`;
  byId(id)?.remove();
  field.removeAttribute("aria-invalid");
  field.removeAttribute("aria-describedby");
  if (!message) return;
  const note = Object.assign(document.createElement("p"), { id, className: "problem", role: "alert" });
  note.textContent = message;
  document.body.append(note);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", id);
  placeProblems();
}

function placeProblems() {
  for (const note of document.querySelectorAll(".problem")) {
    const field = byId(note.id.slice("problem:".length));
    note.hidden = !field?.checkVisibility();
    if (note.hidden) continue;
    const { left, bottom } = field.getBoundingClientRect();
    note.style.left = `${scrollX + Math.max(0, Math.min(left, innerWidth - note.offsetWidth - 20))}px`;
    note.style.top = `${scrollY + bottom + 2}px`;
  }
}

const address = (path, more = {}) =>
  `/${path}?${new URLSearchParams({ token, sheet: shown.sheet, ...more })}`;

// Actions go one at a time, in the order in which they were made.
function act(action, field, data = field?.dataset ?? {}) {
  const text = field?.type === "checkbox" ? String(field.checked) : field?.value;
  const body = JSON.stringify({
    key: data.key,
    trial: Number(data.trial),
    text,
    colour: byId("colour")?.value ?? "plain",
    players: byId("players").value,
  });
  queue = queue.then(async () => {
    try {
      const reply = await fetch(address(action), { method: "POST", body });
      const problem = reply.ok ? "" : await reply.text();
      if (field) explain(field, problem);
      else byId("trouble").textContent = problem;
      if (reply.ok) show(await reply.json());
      if (field && (reply.ok ? field.value === text : !isTyped(field))) reset(field);
    } catch {
      byId("trouble").textContent = GONE;
    }
  });
}

async function follow() {
  for (;;) {
    try {
      const reply = await fetch(address("state", { since: shown.version }));
      if (!reply.ok) throw new Error(reply.statusText);
      if (byId("trouble").textContent === GONE) byId("trouble").textContent = "";
      show(await reply.json());
    } catch {
      byId("trouble").textContent = GONE;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

function find(text) {
  const words = text.toLowerCase().split(/[\s._]+/).filter(Boolean);
  const fits = (field) => words.every((word) => `${field.title} ${field.closest("label")?.textContent}`.toLowerCase().includes(word));
  for (const section of byId("sheet").querySelectorAll(":scope > section, :scope > details")) {
    const found = [...section.querySelectorAll("[data-key]")].filter(fits);
    section.hidden = words.length > 0 && !(section.matches(".settings") && found.length);
    for (const label of section.querySelectorAll(".values label")) {
      label.hidden = !found.some((field) => label.contains(field));
    }
    if (section.matches("details")) section.open = words.length > 0;
  }
}

document.addEventListener("change", ({ target }) => {
  if (target.dataset.action) act(target.dataset.action, target);
});
document.addEventListener("input", ({ target }) => {
  if (target.id === "find") find(target.value);
  else if (isTyped(target) && !isDirty(target)) explain(target, "");
});
document.addEventListener("click", ({ target }) => {
  if (target.matches("button[data-action]") && target.ariaDisabled !== "true") {
    act(target.dataset.action, byId(target.dataset.from), target.dataset);
  }
});
document.addEventListener("focusin", ({ target }) => {
  if (target.matches("input[data-key]")) target.select();
});
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const isHeld = event.ctrlKey || event.metaKey;
  if (key === "Escape") {
    reset(target);
    explain(target, "");
  } else if (key === "Enter" && target.dataset.enter) {
    act(target.dataset.enter, target);
  } else if (key === "Enter" && isHeld && target.matches("textarea")) {
    act("edit", target);
  } else if (isHeld && key.toLowerCase() === "z" && !isDirty(target)) {
    event.preventDefault();
    act(event.shiftKey ? "redo" : "undo");
  }
});
addEventListener("resize", placeProblems);
document.addEventListener("scroll", placeProblems, true);
follow();
