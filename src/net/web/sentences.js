// What the page says of a game, mostly in the window's own sentences.
"use strict";
/* exported opponent, nameOf, winnerOf, statusOf, troubleOf, spokenMove */
/* exported rulesText, refusalText, declinedText */

/** @typedef {{title: string, detail: string}} Status */

/** @param {Side} side */
const opponent = (side) => (side === "white" ? "black" : "white");

/**
 * It may be empty. Controls of direction are left out, as they would reach beyond it.
 * @param {State} state
 * @param {Side} side
 */
const nameOf = (state, side) => state.names[side].replace(/[\u202a-\u202e\u2066-\u2069]/g, "");

/**
 * @param {State} state
 * @returns {Side | undefined}
 */
function winnerOf({ result }) {
  if (result === "1-0") return "white";
  return result === "0-1" ? "black" : undefined;
}

/**
 * Each is a whole sentence, since languages inflect them differently.
 * @param {State} state
 * @param {Side} side
 * @param {string[]} forms For White, Black, a name, the user, and a friend without a name.
 */
function phrase(state, side, [white, black, named, own, friend]) {
  if (side === state.you && own) return own;
  if (nameOf(state, side)) return fill(named, nameOf(state, side));
  return (state.you && friend) || (side === "white" ? white : black);
}

/**
 * @param {State} state
 * @returns {Status}
 */
function outcomeOf(state) {
  const winner = winnerOf(state);
  /** @param {string[]} forms */
  const loser = (...forms) => phrase(state, opponent(winner ?? "white"), forms);
  /** @type {Record<string, string>} */
  const reasons = {
    "no-pieces": loser(_("White has no pieces left"), _("Black has no pieces left"),
      _("%s has no pieces left"), _("You have no pieces left"),
      _("Your friend has no pieces left")),
    blocked: loser(_("White cannot move"), _("Black cannot move"), _("%s cannot move"),
      _("You have no move left"), _("Your friend cannot move")),
    resignation: loser(_("White resigned"), _("Black resigned"), _("%s resigned"),
      _("You resigned"), _("Your friend resigned")),
    time: loser(_("White ran out of time"), _("Black ran out of time"), _("%s ran out of time"),
      _("You ran out of time"), _("Your friend ran out of time")),
    "one-each": _("Each side has one piece left"),
    repetition: _("The same position came up three times"),
    agreement: _("Both sides agreed"),
  };
  const wins = [_("White wins"), _("Black wins"), _("%s wins"), _("You win"),
    _("Your friend wins")];
  return {
    title: winner ? phrase(state, winner, wins) : _("Draw"),
    detail: reasons[state.ending ?? ""] ?? _("The game is over"),
  };
}

/** @param {State} state */
function rulesText({ rules }) {
  if (rules === "casual") return _("Casual rules");
  return rules === "tournament" ? _("Tournament rules") : _("Last-capture rules");
}

/** @param {State} state */
function playDetail({ you, guest, routes }) {
  // Translators: in this and the next, the guest is the player who was invited
  if (!you && guest === "awaited") return _("The guest has not arrived yet");
  if (!you && guest === "away") return _("The guest is away");
  return routes[0]?.victims.length ? _("A capture is compulsory") : "";
}

/**
 * @param {State} state
 * @returns {Status}
 */
function statusOf(state) {
  const { offer, you } = state;
  const turn = phrase(state, state.turn,
    [_("White to move"), _("Black to move"), _("%s to move"), _("Your move"),
      _("Your friend’s move")]);
  let status = { title: turn, detail: playDetail(state) };
  if (state.result !== "*") status = outcomeOf(state);
  else if (state.paused) status = { title: _("Paused"), detail: turn };
  if (!offer || (!you && offer.kind !== "draw")) return status;
  if (offer.by === you) return { ...status, detail: _("Waiting for your friend’s answer…") };
  const titles = {
    draw: [_("White offers a draw"), _("Black offers a draw"), _("%s offers a draw"), "",
      _("Your friend offers a draw")],
    "take-back": ["", "", _("%s asks to take a move back"), "",
      _("Your friend asks to take a move back")],
    rematch: ["", "", _("%s offers a rematch"), "", _("Your friend offers a rematch")],
  };
  return { title: phrase(state, offer.by, titles[offer.kind]), detail: status.title };
}

/**
 * @param {Standing} standing
 * @returns {Status}
 */
function troubleOf(standing) {
  const [title, detail] = {
    open: ["", ""],
    connecting: [_("Connecting…"), ""],
    away: [
      // Translators: the host is the player whose computer runs the game
      navigator.onLine ? _("The host is away") : _("No network"),
      _("Nothing is lost. This page keeps trying"),
    ],
    closed: [_("This link no longer works"), _("Ask your friend for a new one")],
    "seat-taken": [
      _("The seat is taken"),
      _("Go back to the browser that opened this link first, or ask for a new link"),
    ],
    replaced: [_("The game is open in another tab"), ""],
    version: [_("This page is out of date"), ""],
    full: [_("Too many people are connected"), ""],
  }[standing];
  return { title, detail };
}

/**
 * The last move, for screen readers.
 * @param {State} state
 * @param {Move} move
 * @param {boolean} crowns
 */
function spokenMove(state, { text, victims }, crowns) {
  const side = opponent(state.turn);
  const way = text.split(/[-x]/).join(" – ");
  const unnamed = side === "white" ? _("White plays %s.") : _("Black plays %s.");
  const name = nameOf(state, side);
  return [
    name ? fill(_("%s plays %s."), name, way) : fill(unnamed, way),
    victims.length && ngettext("%d piece is captured.", "%d pieces are captured.", victims.length),
    crowns && _("The man becomes a king."),
  ].filter(Boolean).join(" ");
}

/**
 * @param {State} state
 * @param {string} reason
 */
function refusalText(state, reason, count = 0) {
  /** @type {Record<string, string>} */
  const texts = {
    "no-piece": _("There is no piece on that square"),
    "not-your-turn": phrase(state, state.turn,
      [_("It is White’s turn"), _("It is Black’s turn"), _("It is %s’s turn"),
        _("That piece is not yours")]),
    "piece-blocked": _("That piece is blocked"),
    "must-capture": ngettext("You must capture %d piece", "You must capture %d pieces", count),
    "must-capture-more": ngettext("You must capture %d piece, the most you can",
      "You must capture %d pieces, the most you can", count),
    "no-turning-back": _("A capture cannot turn straight back"),
    "jump-behind": _("Jump to an empty square behind that piece"),
    ambiguous: _("Several captures end there: go jump by jump"),
    backward: _("A man never goes backward"),
    diagonal: _("Pieces never move diagonally"),
    "in-the-way": _("Another piece is in the way"),
    "one-square": _("A man moves one square at a time"),
  };
  return texts[reason] ?? _("That is not possible now");
}

/** @param {OfferKind} kind */
function declinedText(kind) {
  if (kind === "draw") return _("Your friend declines the draw");
  if (kind === "rematch") return _("Your friend declines the rematch");
  return _("Your friend declines the take-back");
}
