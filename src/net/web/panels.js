// What surrounds the board: the players' bars, the moves, the buttons and the dialog.
"use strict";
/* exported byId, setText, PlayerBar, listMoves, showButtons, ask */

/**
 * @typedef {object} Command
 * @property {string} id That of its button, and of its icon if it has one.
 * @property {string} label
 * @property {() => void} run
 * @property {boolean} [enabled]
 * @property {boolean} [pressed]
 * @property {"suggested" | "destructive"} [look]
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Leaves equal text alone, and so the place of a screen reader in it.
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} id */
const iconOf = (id) => `<svg aria-hidden="true"><use href="#icon-${id}"/></svg>`;

class PlayerBar {
  /** @param {HTMLElement} element */
  constructor(element) {
    element.innerHTML = `<i role="img"></i><bdi></bdi>
      <span class="taken" role="img"><i></i><b dir="ltr"></b></span>
      <span class="points" role="img">${iconOf("points")}<b dir="ltr"></b></span>
      <span class="watchers" role="img" hidden>${iconOf("watchers")}<b dir="ltr"></b></span>
      <span class="clock" role="timer"></span>`;
    this.element = element;
    /** @type {Side} */
    this.side = "white";
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {HTMLElement} */ (this.element.querySelector(selector));
  }

  /**
   * @param {string} selector
   * @param {string | number | false} figure It is hidden for 0 and false.
   * @param {string} meaning
   */
  setFigure(selector, figure, meaning) {
    const badge = this.part(selector);
    badge.hidden = !figure;
    badge.title = meaning;
    setText(this.part(`${selector} b`), String(figure));
  }

  /**
   * @param {State} state
   * @param {Side} side
   */
  show(state, side) {
    const colour = side === "white" ? _("White") : _("Black");
    const seated = side === state.you ? _("You") : _("Friend");
    const name = nameOf(state, side) || (state.you ? seated : colour);
    const enemy = opponent(side)[0];
    const atStart = state.start.split(":")[side === "white" ? 2 : 1].match(/\d/g)?.length ?? 0;
    const taken = atStart - [...state.pieces.toLowerCase()].filter((p) => p === enemy).length;
    const { white, black, draws } = state.score;
    const points = String(state.score[side] + draws / 2).replace(/^0?\.5|\.5/, "½");
    this.side = side;
    this.element.classList.toggle("to-move", state.turn === side && state.result === "*");
    this.part("i").dataset.piece = side[0];
    this.part("i").title = colour;
    setText(this.part("bdi"), name);
    this.part(".taken i").dataset.piece = enemy;
    this.setFigure(".taken", taken, ngettext("%d piece taken", "%d pieces taken", taken));
    this.setFigure(".points", white + black + draws > 0 && points,
      fill(_("Score of %s: %s"), name, points));
    this.part(".clock").hidden = !state.clocks;
  }

  /** @param {number} count */
  showWatchers(count) {
    this.setFigure(".watchers", count,
      ngettext("%d person is watching", "%d people are watching", count));
  }

  /** @param {number} ms */
  showClock(ms) {
    const low = ms <= 9900;
    const seconds = Math.ceil(ms / 1000);
    const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    /** @param {number} number */
    const two = (number) => String(number).padStart(2, "0");
    const usual = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
    setText(this.part(".clock"), low ? `0:0${(Math.ceil(ms / 100) / 10).toFixed(1)}` : usual);
    this.part(".clock").classList.toggle("low", low);
  }
}

/**
 * @param {HTMLElement} list
 * @param {State} state
 * @param {() => void} replay What the last move does when it is pressed.
 */
function listMoves(list, { moves, start }, replay) {
  const plies = start[0] === "B" && moves.length > 0 ? ["…", ...moves] : moves;
  if (list.dataset.moves === String(plies)) return;
  list.dataset.moves = String(plies);
  list.replaceChildren();
  plies.forEach((text, ply) => {
    const row = (ply % 2 && list.lastChild) || list.appendChild(document.createElement("li"));
    const last = ply === plies.length - 1;
    const move = row.appendChild(document.createElement(last ? "button" : "span"));
    move.textContent = text;
    if (last) Object.assign(move, { onclick: replay, title: _("Replay") });
  });
  list.scrollTop = list.scrollHeight;
}

/**
 * A button that stays keeps the focus, even when it is disabled.
 * @param {HTMLElement} row
 * @param {Command[]} commands
 */
function showButtons(row, commands) {
  const focused = row.contains(document.activeElement);
  for (const button of [...row.children]) {
    if (!commands.some(({ id }) => id === button.id)) button.remove();
  }
  commands.forEach(({ id, label, run, enabled = true, pressed, look = "" }, place) => {
    const button =
      byId(id) ?? row.insertBefore(document.createElement("button"), row.children[place] ?? null);
    if (!button.id) button.innerHTML = `${byId(`icon-${id}`) ? iconOf(id) : ""}<span></span>`;
    Object.assign(button, { id, className: look, onclick: enabled ? run : null });
    setText(/** @type {Element} */ (button.lastChild), label);
    button.setAttribute("aria-disabled", String(!enabled));
    if (pressed !== undefined) button.setAttribute("aria-pressed", String(pressed));
  });
  if (focused && !row.contains(document.activeElement)) row.focus();
}

/**
 * The first button only closes it, and Enter in a field presses the last.
 * @param {string} title
 * @param {HTMLElement | undefined} field
 * @param {Command[]} commands
 */
function ask(title, field, commands) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  const close = () => dialog.close();
  const answers = commands.map((command) => ({
    ...command,
    run() {
      command.run();
      close();
    },
  }));
  setText(byId("question"), title);
  byId("field").replaceChildren(...(field ? [field] : []));
  field?.setAttribute("aria-labelledby", "question");
  field?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    answers[answers.length - 1].run();
  });
  showButtons(byId("answers"), [{ id: "cancel", label: _("Cancel"), run: close }, ...answers]);
  dialog.showModal();
}
