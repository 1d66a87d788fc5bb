document.documentElement.classList.add("has-script");

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Some browsers do not give local files access to the clipboard.
    const box = document.body.appendChild(document.createElement("textarea"));
    box.value = text;
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    return copied;
  }
}

async function textOf(button) {
  const { text, packed } = button.parentElement.dataset;
  if (text !== undefined) return text;
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

function add(parent, name, attributes) {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

for (const button of document.querySelectorAll(".copy")) {
  button.addEventListener("click", async () => {
    const status = button.closest(".buttons").querySelector("[role=status]");
    status.textContent = (await copy(await textOf(button))) ? "Copied." : "The browser did not allow copying.";
    button.focus();
  });
}

for (const button of document.querySelectorAll("[data-download]")) {
  button.addEventListener("click", async () => {
    const link = document.createElement("a");
    // With a text type, some browsers add ".txt" to the name.
    link.href = URL.createObjectURL(new Blob([await textOf(button)], { type: "application/octet-stream" }));
    link.download = button.dataset.download;
    link.click();
  });
}

for (const stepped of document.querySelectorAll(".stepped:has(.slider)")) {
  const slider = stepped.querySelector(".slider input");
  // It wraps around, because a route opens at its last step and "forward" should then restart it.
  const move = (by) => {
    const next = Number(slider.value) + by;
    if (next > slider.max) slider.value = slider.min;
    else if (next < slider.min) slider.value = slider.max;
    else slider.value = next;
    slider.dispatchEvent(new Event("input"));
  };
  for (const button of stepped.querySelectorAll(".slider button")) {
    button.addEventListener("click", () => move(Number(button.dataset.by)));
  }
  stepped.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.altKey || event.metaKey) return;
    event.preventDefault();
    move(by);
  });
}

for (const figure of document.querySelectorAll(".counterexample")) {
  const stops = JSON.parse(figure.dataset.stops);
  if (!stops.length) continue;
  const slider = figure.querySelector(".slider input");
  const picture = figure.querySelector("svg");
  const pixel = picture.viewBox.baseVal.width / picture.getAttribute("width");
  const walker = add(picture, "g", { class: "walker", fill: "none" });
  picture.querySelector(".numbers").before(walker);
  const r = Math.max(0.34, 12 * pixel);
  const ring = add(walker, "g", { class: r > 0.5 ? "pinned" : "" });
  add(ring, "circle", { r, stroke: "#fff", "stroke-width": 7 * pixel });
  add(ring, "circle", { r, stroke: "#14181f", "stroke-width": 3.5 * pixel });

  const view = figure.querySelector(".view");
  const follow = () => {
    const [here, frame] = [walker, view].map((each) => each.getBoundingClientRect());
    const offset = (start, size) => here[start] + here[size] / 2 - frame[start] - frame[size] / 2;
    view.scrollBy(offset("left", "width"), offset("top", "height"));
  };
  figure.querySelector(".enlarge input")?.addEventListener("change", follow);

  const show = () => {
    const [step, row, column, words] = stops[slider.value];
    for (const part of picture.querySelectorAll("[data-step]")) {
      part.classList.toggle("later", Number(part.dataset.step) > step);
    }
    walker.setAttribute("transform", `translate(${column + 0.5} ${row + 0.5})`);
    follow();
    figure.querySelector(".stop").textContent = words;
    slider.setAttribute("aria-valuetext", words);
  };
  slider.addEventListener("input", show);
  show();
}

for (const trace of document.querySelectorAll(".trace")) {
  const steps = JSON.parse(trace.dataset.steps);
  const slider = trace.querySelector("input");
  const overlay = add(trace.querySelector("svg"), "g", {});

  const draw = (search, taken, waiting) => {
    overlay.replaceChildren();
    const sameSearch = steps.slice(0, slider.value).filter(([name]) => name === search);
    const popped = sameSearch.map(([, entry]) => entry);
    // A search may be run several times, and each time it begins with an entry of 0 steps.
    const latestStart = popped.findLastIndex(([, , distance]) => distance === 0);
    for (const [row, column] of popped.slice(latestStart)) {
      add(overlay, "circle", { cx: column + 0.18, cy: row + 0.82, r: 0.07, fill: "#14181f" });
    }
    const square = { x: taken[1] + 0.04, y: taken[0] + 0.04, width: 0.92, height: 0.92 };
    add(overlay, "rect", { ...square, fill: "none", stroke: "#c2185b", "stroke-width": 0.08 });
    for (const [row, column, count] of waiting) {
      const badge = add(overlay, "g", { class: "count", transform: `translate(${column + 0.78} ${row + 0.22})scale(0.016)` });
      add(badge, "circle", { r: count > 9 ? 18 : 14, fill: "#1a5fd0" });
      add(badge, "text", { y: 7, "font-size": 20, fill: "#fff" }).textContent = count;
    }
  };

  const list = (names, length) => {
    const queue = trace.querySelector(".queue");
    queue.textContent = `The queue after this step, front first:${length ? "" : " empty"}`;
    for (const name of names) {
      queue.append(" ");
      add(queue, "code", {}).textContent = name;
    }
    if (length > names.length) queue.append(` and ${length - names.length} more`);
  };

  const show = () => {
    const [search, taken, , length, names, waiting, sentence] = steps[slider.value - 1];
    draw(search, taken, waiting);
    list(names, length);
    trace.querySelector(".title").textContent = `Step ${slider.value} of ${steps.length}. ${search}`;
    trace.querySelector(".action").textContent = sentence;
  };
  slider.addEventListener("input", show);
  show();
}
