// Steps through the game that the page lists. The list and each move in it carry a position.
"use strict";

(() => {
  const PAUSE_MS = 900;
  const READING_MS_A_LETTER = 45;
  const LONGEST_READING_MS = 8000;

  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  /** @param {string | undefined} text */
  const words = (text) => (text ? text.split(" ") : []);

  const { names = "", bottom } = byId("board").dataset;
  const board = new Board(byId("board"), names.split("|"), bottom === "b");
  const list = byId("moves");
  const nodes = [list, ...list.querySelectorAll("button")];
  /** @param {HTMLElement} node */
  const parentOf = (node) => (node === list ? undefined : nodes[Number(node.dataset.parent)]);
  // A move comes before its alternatives, so backwards it is the last to be set.
  const nextOf = new Map(nodes.slice(1).reverse().map((node) => [parentOf(node), node]));
  let shown = list;
  let playing = false;
  let timer = 0;

  /**
   * @param {HTMLElement} node
   * @returns {View}
   */
  function viewOf(node) {
    const { pieces = "", from, landings, victims, shapes } = node.dataset;
    const route = {
      from: Number(from),
      landings: words(landings).map(Number),
      victims: words(victims).map(Number),
    };
    return {
      pieces,
      route: from ? route : undefined,
      shapes: words(shapes)
        .map((shape) => shape.split(","))
        .map(([start, end, color]) => ({ from: Number(start), to: Number(end), color })),
    };
  }

  /** @param {HTMLElement} node */
  function remarkOn(node) {
    const after = node.nextElementSibling ? null : node.closest("div")?.nextElementSibling;
    return after?.querySelector(":not(.opens) > .remark")?.textContent ?? "";
  }

  /** @param {HTMLElement} node */
  async function show(node) {
    const before = shown;
    before.removeAttribute("aria-current");
    shown = node;
    if (node !== list) node.setAttribute("aria-current", "step");
    list.scrollTop = node === list ? 0 : node.offsetTop - node.offsetHeight;
    byId("spoken").textContent = node === list ? "" : `${node.textContent} ${remarkOn(node)}`;
    for (const id of ["first", "previous"]) {
      byId(id).setAttribute("aria-disabled", String(node === list));
    }
    for (const id of ["next", "last"]) {
      byId(id).setAttribute("aria-disabled", String(!nextOf.has(node)));
    }
    if (parentOf(node) === before) await board.play(viewOf(before).pieces, viewOf(node));
    else board.show(viewOf(node));
  }

  /** @param {boolean} on */
  function setPlaying(on) {
    playing = on;
    clearTimeout(timer);
    byId("play").setAttribute("aria-pressed", String(on));
  }

  async function playOn() {
    const node = nextOf.get(shown) ?? list;
    await show(node);
    if (!playing || shown !== node) return;
    setPlaying(nextOf.has(node));
    const reading = Math.min(remarkOn(node).length * READING_MS_A_LETTER, LONGEST_READING_MS);
    if (playing) timer = setTimeout(playOn, PAUSE_MS + reading);
  }

  /** @param {HTMLElement | undefined} node */
  function go(node) {
    setPlaying(false);
    if (node) show(node);
  }

  function lastOfLine() {
    let node = shown;
    for (let next = nextOf.get(node); next; next = nextOf.get(node)) node = next;
    return node;
  }

  /** @type {Record<string, () => void>} */
  const commands = {
    first: () => go(list),
    previous: () => go(parentOf(shown)),
    next: () => go(nextOf.get(shown)),
    last: () => go(lastOfLine()),
    flip: () => board.flip(),
    play() {
      setPlaying(!playing);
      if (playing) playOn();
    },
  };
  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };

  for (const [id, command] of Object.entries(commands)) byId(id).addEventListener("click", command);
  list.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) go(target);
  });
  document.addEventListener("keydown", (event) => {
    if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    commands[keys[event.key]]();
  });
  document.querySelector("nav")?.removeAttribute("hidden");
  go(list);
})();
