// A board in a browser. It knows no rules and no game: it shows what it is given.
"use strict";
/* exported Board */

/**
 * A square is a number: a1 is 0, h1 is 7 and h8 is 63.
 * @typedef {{from: number, landings: number[], victims: number[]}} Route
 * @typedef {{from: number, to: number, color: string}} Shape An arrow, or on one square a circle.
 * @typedef {object} View
 * @property {string} pieces A letter of "wWbB." for each square; a capital is a king.
 * @property {Route} [route] The move that led here.
 * @property {Shape[]} shapes
 */

class Board {
  /**
   * @param {HTMLElement} element Has the class "board". Each square in it gets `data-square`.
   * @param {string[]} names What screen readers call w, W, b and B; "%s" is the square.
   * @param {boolean} flipped Black is at the bottom.
   */
  constructor(element, names, flipped) {
    const layer = '<svg viewBox="0 0 8 8" aria-hidden="true"></svg>';
    element.innerHTML = `<div class="squares"></div>${layer}${layer}`;
    this.grid = element.children[0];
    this.floor = element.children[1];
    this.signs = element.children[2];
    this.names = names;
    this.flipped = flipped;
    /** @type {View} */
    this.view = { pieces: ".".repeat(64), shapes: [] };
    /** @type {HTMLElement[]} */
    this.squares = [];
    /** @type {Animation | undefined} */
    this.motion = undefined;
    for (let square = 0; square < 64; square++) {
      const cell = document.createElement("div");
      cell.dataset.square = Board.squareName(square);
      cell.append(document.createElement("i"));
      this.squares.push(cell);
    }
    this.arrange();
  }

  /** @param {number} square */
  static squareName(square) {
    return "abcdefgh"[square % 8] + String((square >> 3) + 1);
  }

  /** @param {Route} route */
  static end({ from, landings }) {
    return landings[landings.length - 1] ?? from;
  }

  /**
   * @param {Route} route
   * @param {number} legs
   * @returns {Route}
   */
  static part({ from, landings, victims }, legs) {
    return { from, landings: landings.slice(0, legs), victims: victims.slice(0, legs) };
  }

  /**
   * The pieces once one has gone along `route`. It is not crowned, which is a matter of rules.
   * @param {string} before
   * @param {Route} route
   */
  static after(before, route) {
    const pieces = [...before];
    for (const square of [route.from, ...route.victims]) pieces[square] = ".";
    pieces[Board.end(route)] = before[route.from];
    return pieces.join("");
  }

  /**
   * Its centre, in squares from the top left.
   * @param {number} square
   */
  centre(square) {
    const seen = this.flipped ? 63 - square : square;
    return { x: (seen % 8) + 0.5, y: 7.5 - (seen >> 3) };
  }

  arrange() {
    for (let place = 0; place < 64; place++) {
      const square = place ^ (this.flipped ? 7 : 56);
      const cell = this.squares[square];
      cell.dataset.rank = place % 8 === 0 ? Board.squareName(square)[1] : "";
      cell.dataset.file = place >= 56 ? Board.squareName(square)[0] : "";
      this.grid.append(cell);
    }
  }

  flip() {
    this.flipped = !this.flipped;
    this.arrange();
    this.show(this.view);
  }

  /** @param {View} view */
  show(view) {
    this.motion?.cancel();
    this.motion = undefined;
    this.update(view);
  }

  /**
   * Shows `view` once the move that is under way has been made.
   * @param {View} view
   */
  update(view) {
    this.view = view;
    if (!this.motion) this.draw(view);
  }

  /**
   * Shows `view` after its move has been made jump by jump. Another call cuts that short.
   * @param {string} before The pieces before the move.
   * @param {View} view
   * @param {number} shown How many of its jumps have been seen already.
   * @param {(leg: number) => void} [onLanding]
   * @returns {Promise<void>}
   */
  async play(before, view, shown = 0, onLanding = undefined) {
    this.show(view);
    const route = view.route;
    if (!route) return;
    const still = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (still || shown === route.landings.length) {
      onLanding?.(route.landings.length - 1);
      return;
    }
    for (let leg = shown; leg < route.landings.length; leg++) {
      const made = Board.part(route, leg);
      this.draw({ pieces: Board.after(before, made), shapes: [] });
      const [start, end] = [this.centre(Board.end(made)), this.centre(route.landings[leg])];
      const transform = `translate(${(end.x - start.x) * 100}%, ${(end.y - start.y) * 100}%)`;
      const motion = this.squares[Board.end(made)].children[0].animate(
        { transform: ["none", transform], zIndex: [2, 2] },
        { duration: 230, easing: "ease-in-out" },
      );
      this.motion = motion;
      await motion.finished.catch(() => {});
      if (this.motion !== motion) return;
      onLanding?.(leg);
    }
    this.show(this.view);
  }

  /** @param {View} view */
  draw({ pieces, route, shapes }) {
    const ends = route ? [route.from, Board.end(route)] : [];
    this.squares.forEach((cell, square) => {
      cell.children[0].setAttribute("data-piece", pieces[square]);
      cell.classList.toggle("last", ends.includes(square));
      this.describe(square, this.names["wWbB".indexOf(pieces[square])]);
    });
    this.floor.replaceChildren();
    this.signs.replaceChildren();
    if (route) this.addTrail(route);
    for (const shape of shapes) this.addShape(shape);
  }

  /**
   * @param {number} square
   * @param {string | undefined} name That of its piece.
   */
  describe(square, name) {
    const piece = this.squares[square].children[0];
    piece.setAttribute("role", "img");
    piece.setAttribute("aria-hidden", String(!name));
    piece.setAttribute("aria-label", name ? name.replace("%s", Board.squareName(square)) : "");
  }

  /** @param {Route} route */
  addTrail({ from, landings, victims }) {
    const start = this.centre(from);
    const way = landings.map((square) => this.centre(square));
    const outline = `M0 0${way.map(({ x, y }) => `L${x - start.x} ${y - start.y}`).join("")}`;
    this.floor.append(
      this.addSign(from, outline, "trail"),
      ...victims.map((victim) => this.addSign(victim, "M-.13-.13l.26.26m0-.26l-.26.26", "taken")),
    );
  }

  /** @param {Shape} shape */
  addShape({ from, to, color }) {
    if (from === to) {
      this.addSign(from, "M.455 0A.455.455 0 0 0-.455 0A.455.455 0 0 0 .455 0", "circle", color);
      return;
    }
    const [start, end] = [this.centre(from), this.centre(to)];
    const neck = Math.hypot(end.x - start.x, end.y - start.y) - 0.22;
    const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
    this.addSign(from, `M.2-.04H${neck}v-.14l.3.18-.3.18v-.14H.2z`, "arrow", color, degrees);
  }

  /**
   * @param {number} square The origin of `outline`.
   * @param {string} outline
   * @param {string} kind
   */
  addSign(square, outline, kind, color = "#4a3410", degrees = 0) {
    const { x, y } = this.centre(square);
    const path = document.createElementNS(this.signs.namespaceURI, "path");
    path.setAttribute("d", outline);
    path.setAttribute("class", kind);
    path.setAttribute("color", color);
    path.setAttribute("transform", `translate(${x} ${y}) rotate(${degrees})`);
    this.signs.append(path);
    return path;
  }
}
