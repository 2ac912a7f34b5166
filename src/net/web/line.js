// The connection to the host, which mends itself. docs/protocol.md tells what goes over it.
"use strict";
/* exported Line */

/**
 * @typedef {"white" | "black"} Side
 * @typedef {"draw" | "take-back" | "rematch"} OfferKind
 * @typedef {Route & {text: string}} Move
 * @typedef {object} State
 * @property {"state"} type
 * @property {string} at
 * @property {string} game
 * @property {Side | null} you
 * @property {string} rules
 * @property {string} start
 * @property {Record<Side, string>} names
 * @property {string[]} moves
 * @property {string} pieces
 * @property {string | null} before
 * @property {Move | null} last
 * @property {Side} turn
 * @property {Move[]} routes
 * @property {{white: number, black: number, running: Side | null} | null} clocks
 * @property {boolean} paused
 * @property {{kind: OfferKind, by: Side} | null} offer
 * @property {Record<"draw" | "take_back" | "resign" | "rematch", boolean>} can
 * @property {"*" | "1-0" | "0-1" | "1/2-1/2"} result
 * @property {string | null} ending
 * @property {Record<Side | "draws", number>} score
 * @property {"awaited" | "here" | "away"} guest
 * @property {number} watchers
 * @property {string} pdn
 */

/**
 * @typedef {{type: "refusal", reason: string, count?: number, squares: number[]}} Refusal
 * @typedef {State | Refusal | {type: "welcome", role: "guest" | "watcher"}
 *   | {type: "declined", kind: OfferKind} | {type: "error", code: string}
 *   | {type: "closed" | "pong"}} Message
 */

/**
 * The first three pass by themselves. After the others, only the user can have it try again.
 * @typedef {"connecting" | "open" | "away" | "closed" | "seat-taken" | "replaced" | "version"
 *   | "full"} Standing
 */

class Line {
  /**
   * @param {(message: Message) => void} onMessage
   * @param {() => void} onStanding
   */
  constructor(onMessage, onStanding) {
    this.onMessage = onMessage;
    this.onStanding = onStanding;
    /** @type {Standing} */
    this.standing = "connecting";
    /** @type {WebSocket | undefined} */
    this.socket = undefined;
    this.watching = false;
    this.failures = 0;
    this.timer = 0;
    document.addEventListener("visibilitychange", () => this.renew());
    for (const change of ["online", "offline"]) addEventListener(change, () => this.renew());
    this.connect();
  }

  get ended() {
    return !["connecting", "open", "away"].includes(this.standing);
  }

  /** @param {Standing} standing */
  stand(standing) {
    if (standing === this.standing) return;
    this.standing = standing;
    if (this.ended) this.drop();
    this.onStanding();
  }

  /**
   * There is one timer, for the next ping, the wait for an answer or the next attempt.
   * @param {number} ms
   * @param {() => void} step
   */
  after(ms, step) {
    clearTimeout(this.timer);
    this.timer = setTimeout(step, ms);
  }

  drop() {
    clearTimeout(this.timer);
    if (this.socket) this.socket.onmessage = this.socket.onclose = null;
    this.socket?.close();
    this.socket = undefined;
  }

  connect() {
    this.drop();
    if (this.standing !== "away") this.stand("connecting");
    this.socket = new WebSocket(`ws${location.origin.slice("http".length)}${location.pathname}`);
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    this.socket.onclose = () => this.fail();
    this.after(10000, () => this.fail());
  }

  /**
   * A phone that wakes up cannot tell whether its connection has lasted, and a watcher may not ask.
   * A forgotten tab stays quiet, or it would take the seat from the one in use.
   */
  renew() {
    if (this.ended || document.hidden) return;
    if (this.standing === "open" && !this.watching) this.send({ type: "ping" }, 2000);
    else this.connect();
  }

  fail() {
    this.drop();
    this.after(Math.min(200 * 2 ** this.failures, 3000), () => this.renew());
    if (this.failures++ === 0) {
      this.stand("connecting");
      return;
    }
    this.stand("away");
    // A browser does not say why a WebSocket failed.
    fetch(location.pathname, { method: "HEAD", cache: "no-store" }).then(
      ({ status }) => status === 404 && this.stand("closed"),
      () => {},
    );
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "welcome") this.watching = message.role === "watcher";
    if (this.watching) clearTimeout(this.timer);
    else this.after(5000, () => this.send({ type: "ping" }));
    const word = message.type === "error" ? message.code : message.type;
    if (["closed", "seat-taken", "replaced", "version", "full"].includes(word)) {
      this.stand(/** @type {Standing} */ (word));
      return;
    }
    this.onMessage(message);
    if (message.type !== "state") return;
    this.failures = 0;
    this.stand("open");
  }

  /**
   * While there is no connection, it is lost.
   * @param {object} message
   * @param {number} patience After so many ms of silence, the connection is given up.
   */
  send(message, patience = 6000) {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify(message));
    this.after(patience, () => this.fail());
  }
}
