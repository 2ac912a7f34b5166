// A board to play on, by tap, drag or keyboard. It only narrows down the routes that it is given,
// so it cannot produce an illegal move.
"use strict";
/* exported PlayBoard */

/**
 * @typedef {object} BoardListener
 * @property {(move: Move, shown: number) => void} entered `shown` counts the jumps already seen.
 * @property {(path: number[]) => void} refused The last square is the one not allowed.
 * @property {(spoken: string) => void} advanced A piece was picked, put back or jumped.
 * @property {(sound: Sound) => void} landed
 */

const WARNING_INK = "#d84a05";
const CORNERS = "M.28.445H.445V.28m0-.56V-.445H.28m-.56 0H-.445V-.28m0 .56V.445H-.28";

class PlayBoard extends Board {
  /**
   * @param {HTMLElement} element
   * @param {BoardListener} listener
   */
  constructor(element, listener) {
    const names = [_("%s, white man"), _("%s, white king")];
    super(element, [...names, _("%s, black man"), _("%s, black king")], false);
    this.listener = listener;
    /** @type {View} What shows while no jump has been entered. */
    this.position = this.view;
    /** @type {Move[]} */
    this.routes = [];
    /** @type {Route | undefined} The move as far as it has been entered. */
    this.path = undefined;
    /** @type {{square: number, x: number, y: number, far: boolean} | undefined} */
    this.press = undefined;
    /** @type {HTMLElement | undefined} */
    this.carried = undefined;
    this.buttons = this.squares.map((cell, square) => this.addButton(cell, square));
    this.grid.setAttribute("role", "grid");
    this.grid.setAttribute("aria-label", _("Board"));
    addEventListener("pointermove", (event) => event.isPrimary && this.drag(event));
    addEventListener("pointerup", (event) => event.isPrimary && this.release(event));
    addEventListener("pointercancel", () => this.letGo());
    // Chromium would take a quick drag for a fling, and spend the next tap on stopping it.
    element.addEventListener("touchmove", (event) => this.carried && event.preventDefault());
    this.show(this.view);
  }

  /**
   * @param {HTMLElement} cell
   * @param {number} square
   */
  addButton(cell, square) {
    const button = cell.appendChild(document.createElement("button"));
    let dragged = false;
    cell.setAttribute("role", "gridcell");
    button.tabIndex = square === 27 ? 0 : -1;
    button.onfocus = () => {
      for (const other of this.buttons) other.tabIndex = other === button ? 0 : -1;
    };
    button.onpointerdown = ({ isPrimary, button: which, clientX: x, clientY: y }) => {
      if (isPrimary && which === 0) this.press = { square, x, y, far: false };
    };
    button.onpointerup = () => (dragged = this.press?.far ?? false);
    // Keys and screen readers click without a pointer, and their `detail` is 0.
    button.onclick = ({ detail }) => (detail > 0 && dragged) || this.tap(square);
    button.onkeydown = (event) => this.onKey(event, square);
    return button;
  }

  /** A grid has rows, for screen readers. */
  arrange() {
    this.grid.replaceChildren();
    super.arrange();
    for (let rank = 0; rank < 8; rank++) {
      const row = document.createElement("div");
      row.setAttribute("role", "row");
      row.append(...[...this.grid.children].slice(0, 8));
      this.grid.append(row);
    }
  }

  /**
   * A piece stays in the hand unless the position or its routes have changed.
   * @param {View} position
   * @param {Move[]} routes None unless it is the user's move.
   */
  setPosition(position, routes) {
    if (JSON.stringify([position, routes]) === JSON.stringify([this.position, this.routes])) return;
    this.letGo();
    this.position = position;
    this.routes = routes;
    this.path = undefined;
    this.update(position);
  }

  /**
   * Shows the move of `view` being made, with its sounds.
   * @param {string} before
   * @param {View} view
   * @param {number} shown
   */
  travel(before, view, shown = 0) {
    const sound = view.route?.victims.length ? "capture" : "move";
    return this.play(before, view, shown, () => this.listener.landed(sound));
  }

  /** @param {number[]} squares */
  pointAt(squares) {
    const shapes = squares.map((square) => ({ from: square, to: square, color: WARNING_INK }));
    this.update({ ...this.view, shapes });
  }

  get held() {
    return this.path && Board.end(this.path);
  }

  /** The routes that begin with the path. */
  get candidates() {
    const path = this.path;
    return this.routes.filter(({ from, landings }) =>
      from === path?.from && path.landings.every((square, leg) => landings[leg] === square));
  }

  /** By square, a route that goes there next, and one that is the only move to end there. */
  get targets() {
    const routes = this.candidates;
    const legs = this.path?.landings.length ?? 0;
    const next = new Map(routes.map((route) => [route.landings[legs], route]));
    const ends = new Map(routes.map((route) => [Board.end(route), route]));
    for (const route of routes) {
      const other = ends.get(Board.end(route));
      const same = route.victims.every((victim) => other?.victims.includes(victim));
      if (!same || next.has(Board.end(route))) ends.delete(Board.end(route));
    }
    return { next, ends };
  }

  /** @param {number} square */
  isOwn(square) {
    const sides = this.position.pieces.toLowerCase();
    return sides[square] === sides[this.routes[0]?.from];
  }

  /** @param {number} square */
  tap(square) {
    const { next, ends } = this.targets;
    if (next.has(square) || ends.has(square)) this.send(square, false);
    else if (square === this.held || square === this.path?.from) this.pick(undefined);
    else if (this.path && !this.isOwn(square)) this.send(square, false);
    else if (this.position.pieces[square] !== ".") this.pick(square);
  }

  /** @param {number | undefined} square */
  pick(square) {
    const from = this.routes.find((route) => route.from === square)?.from;
    this.path = from === undefined ? undefined : { from, landings: [], victims: [] };
    this.show(this.position);
    if (square !== from) this.listener.refused([Number(square)]);
    else this.listener.advanced(this.spokenTargets());
  }

  spokenTargets() {
    const squares = [...this.targets.next.keys()].map(Board.squareName).join(", ");
    // Translators: for screen readers; %s is a list of squares
    return squares && fill(_("It can go to %s"), squares);
  }

  /**
   * @param {number} square
   * @param {boolean} carried The piece is there already, and need not be shown going.
   */
  send(square, carried) {
    if (!this.path) return;
    const { from, landings } = this.path;
    const { next, ends } = this.targets;
    const route = next.get(square) ?? ends.get(square);
    const shown = landings.length + Number(carried && next.has(square));
    if (!route) {
      if (this.routes[0].victims.length === 0) this.pick(undefined);
      this.listener.refused([from, ...landings, square]);
    } else if (!next.has(square) || route.landings.length === landings.length + 1) {
      this.listener.entered(route, shown);
    } else {
      this.path = Board.part(route, landings.length + 1);
      const pieces = Board.after(this.position.pieces, this.path);
      this.travel(this.position.pieces, { pieces, route: this.path, shapes: [] }, shown);
      this.listener.advanced(this.spokenTargets());
    }
  }

  /** @param {PointerEvent} event */
  drag({ clientX: x, clientY: y }) {
    const press = this.press;
    if (!press || (!press.far && Math.hypot(x - press.x, y - press.y) < 8)) return;
    if (!press.far) {
      press.far = true;
      if (press.square === this.held) this.show(this.view);
      else if (this.isOwn(press.square)) this.pick(press.square);
      if (press.square === this.held) this.carried = this.squares[press.square];
    }
    if (!this.carried) return;
    const box = this.carried.getBoundingClientRect();
    this.carried.classList.add("carried");
    this.carried.style.setProperty("--x", `${x - box.left - box.width / 2}px`);
    this.carried.style.setProperty("--y", `${y - box.top - box.height / 2}px`);
  }

  /** @param {PointerEvent} event */
  release({ clientX: x, clientY: y }) {
    const { press, carried } = this;
    this.letGo();
    if (!press?.far) return;
    const under = document.elementFromPoint(x, y);
    const square = this.squares.findIndex((cell) => cell.contains(under));
    if (carried && square >= 0 && square !== press.square) this.send(square, true);
    else if (!carried && square === press.square) this.tap(square); // a finger that slid
  }

  letGo() {
    this.carried?.classList.remove("carried");
    this.press = this.carried = undefined;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} square
   */
  onKey(event, square) {
    /** @type {Record<string, number[]>} */
    const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
    if (event.key === "Escape") this.pick(undefined);
    if (!(event.key in steps) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [right, up] = steps[event.key].map((step) => (this.flipped ? -step : step));
    const file = (square % 8) + right;
    if (file >= 0 && file < 8) this.buttons[square + right + 8 * up]?.focus();
  }

  /**
   * @param {number} square
   * @param {string | undefined} name
   */
  describe(square, name) {
    const label = (name ?? _("%s, empty")).replace("%s", Board.squareName(square));
    this.buttons[square].setAttribute("aria-label", label);
  }

  /** @param {View} view */
  draw(view) {
    super.draw(view);
    const resting = view === this.view;
    const { next, ends } = this.targets;
    const captures = this.path?.landings.length ? [] : this.routes.filter((r) => r.victims.length);
    this.squares.forEach((cell, square) => {
      let [mark, hint] = ["", ""];
      if (next.has(square)) [mark, hint] = ["next", _("Legal target")];
      else if (ends.has(square)) [mark, hint] = ["end", _("Legal target")];
      else if (square === this.held) mark = "held";
      else if (captures.some(({ from }) => from === square)) {
        [mark, hint] = ["must", _("Must capture")];
      }
      const button = this.buttons[square];
      cell.dataset.mark = resting ? mark : "";
      if (resting && mark === "must") this.addSign(square, CORNERS, "corners", WARNING_INK);
      cell.setAttribute("aria-selected", String(square === this.held));
      if (hint) button.setAttribute("aria-label", `${button.getAttribute("aria-label")}, ${hint}`);
    });
  }
}
