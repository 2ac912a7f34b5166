// The game of a guest or a watcher: it shows what the host sends, and sends the guest's choices.
"use strict";

(() => {
  const VERSION = 1;

  /**
   * What outlasts a reload. The tab's history stands in where the browser forbids storage.
   * @param {string} key
   * @param {string} [value] To be kept.
   * @returns {string}
   */
  function kept(key, value) {
    if (value !== undefined) history.replaceState({ ...history.state, [key]: value }, "");
    try {
      if (value !== undefined) localStorage.setItem(key, value);
      return localStorage.getItem(key) ?? history.state?.[key] ?? "";
    } catch {
      return history.state?.[key] ?? "";
    }
  }

  const SEAT = `seat${location.pathname}`;
  const UNSENT = `move${location.pathname}`;

  /** @type {State | undefined} */
  let state;
  /** By the calendar, since performance.now() stands still while a phone sleeps. */
  let stateTime = 0;
  /** @typedef {{at: string, move: Move}} Unsent A move that the host has not confirmed. */
  /** @type {Unsent | null} */
  let unsent = JSON.parse(kept(UNSENT) || "null");
  /** Why something was refused. It shows until the next thing happens. */
  let notice = "";
  /** The first state of a connection tells whether `unsent` has arrived. */
  let resending = false;
  let announced = "";
  let clockTimer = 0;

  const sounds = new Sounds(kept("sound") !== "off");
  const bars = [new PlayerBar(byId("above")), new PlayerBar(byId("below"))];
  const board = new PlayBoard(byId("board"), {
    entered: enterMove,
    refused: askWhy,
    advanced(spoken) {
      notify("");
      speak(spoken);
    },
    landed: (sound) => sounds.play(sound),
  });
  const line = new Line(receive, () => {
    if (state) setBoard(state);
    refresh();
  });

  // Showing

  /** @param {string} text */
  function speak(text) {
    const log = byId("spoken");
    if (text) log.appendChild(document.createElement("p")).textContent = text;
    if (log.children.length > 4) log.firstChild?.remove();
  }

  /** @param {string} text */
  function notify(text) {
    notice = text;
    speak(text);
    refresh();
  }

  /** @param {State} now Thinking on stopped clocks would be free time. */
  const isVeiled = (now) => now.paused && now.clocks !== null && now.result === "*";

  /** @param {State} now */
  function setBoard(now) {
    const route = unsent?.move ?? now.last ?? undefined;
    const pieces = unsent ? Board.after(now.pieces, unsent.move) : now.pieces;
    const view = isVeiled(now) ? { pieces: ".".repeat(64) } : { pieces, route };
    board.setPosition({ ...view, shapes: [] }, unsent || line.ended ? [] : now.routes);
  }

  function replay() {
    if (!state?.before || unsent || isVeiled(state)) return;
    board.pick(undefined);
    board.travel(state.before, board.position);
  }

  function showClocks() {
    clearTimeout(clockTimer);
    const clocks = state?.clocks;
    if (!clocks) return;
    const running = line.standing === "open" ? clocks.running : null;
    for (const bar of bars) {
      const spent = bar.side === running ? Date.now() - stateTime : 0;
      if (running === clocks.running) bar.showClock(Math.max(0, clocks[bar.side] - spent));
    }
    if (running) clockTimer = setTimeout(showClocks, 100);
  }

  /** @returns {Command[]} */
  function commands() {
    const open = line.standing === "open";
    const sound = { id: "sound", label: _("Sounds"), pressed: sounds.on, run: toggleSound };
    const keep = { id: "keep", label: _("Save Game"), run: offerGame };
    if (line.ended) {
      const label = line.standing === "replaced" ? _("Play Here") : _("Try Again");
      const run = () => (line.standing === "version" ? location.reload() : line.connect());
      const again = { id: "again", label, run };
      return state ? [again, keep] : [again];
    }
    if (!state) return [];
    const { you, offer, can, at } = state;
    if (!you) return [{ id: "flip", label: _("Flip Board"), run: flip }, keep, sound];
    if (offer && offer.by !== you) {
      /** @param {boolean} accept */
      const answer = (accept) => () => line.send({ type: "answer", at, kind: offer.kind, accept });
      return [
        { id: "decline", label: _("Decline"), enabled: open, run: answer(false) },
        { id: "accept", label: _("Accept"), enabled: open, run: answer(true), look: "suggested" },
      ];
    }
    /**
     * @param {OfferKind} kind
     * @param {string} label
     * @param {boolean} allowed
     */
    const offering = (kind, label, allowed) => ({
      id: kind,
      label,
      enabled: open && allowed && !unsent,
      run: () => line.send({ type: "offer", at, kind }),
    });
    if (state.result !== "*") {
      const rematch = offering("rematch", _("Rematch"), can.rematch);
      return [{ ...rematch, look: "suggested" }, keep, sound];
    }
    return [
      offering("take-back", _("Take Back"), can.take_back),
      offering("draw", _("Draw"), can.draw),
      { id: "resign", label: _("Resign"), enabled: open && can.resign, run: offerResigning },
      sound,
    ];
  }

  function refresh() {
    const { standing } = line;
    const fine = standing === "open" && state;
    const { title, detail } = fine ? statusOf(fine) : troubleOf(standing);
    document.body.dataset.standing = standing;
    document.body.classList.toggle("seated", state !== undefined);
    document.title = `${title} – Dama`;
    setText(byId("title"), title);
    setText(byId("detail"), fine ? notice || detail || rulesText(fine) : detail);
    byId("detail").classList.toggle("notice", Boolean(fine && notice));
    if (standing !== "connecting" && title + detail !== announced) {
      announced = title + detail;
      speak(`${title}. ${detail}`);
    }
    showButtons(byId("buttons"), commands());
    if (!state) return;
    bars[0].show(state, board.flipped ? "white" : "black");
    bars[1].show(state, board.flipped ? "black" : "white");
    bars[0].showWatchers(state.watchers);
    byId("rename").hidden = !state.you || line.ended;
    byId("banner").hidden = state.result === "*" && !isVeiled(state);
    byId("banner").className = state.result === "*" ? "" : "passing";
    setText(byId("banner"), statusOf({ ...state, offer: null }).title);
    listMoves(byId("moves"), state, replay);
    showClocks();
  }

  // From the host

  /**
   * The move that `now` has gained.
   * @param {State} now
   * @param {Move} move
   * @param {string} before
   * @param {boolean} seen It was entered here.
   */
  function showMove(now, move, before, seen) {
    const crowns = before[move.from] !== now.pieces[Board.end(move)];
    speak(spokenMove(now, move, crowns));
    const arrival = seen ? Promise.resolve() : board.travel(before, board.position);
    if (crowns && now.result === "*") arrival.then(() => sounds.play("crown"));
    return arrival;
  }

  /** @param {State} now */
  function adopt(now) {
    const old = state;
    const own = unsent?.move.text;
    const moved = now.at !== old?.at;
    const sameGame = now.game === old?.game;
    state = now;
    stateTime = Date.now();
    if (unsent?.at !== now.at || now.result !== "*") setUnsent(null);
    if (moved || now.offer || now.result !== "*") notice = "";
    if (now.you && board.flipped !== (now.you === "black")) board.flip();
    setBoard(now);

    let arrival = Promise.resolve();
    const gained = sameGame ? now.moves.length - old.moves.length : 0;
    if (moved && gained >= 0 && now.last && now.before && !unsent && !isVeiled(now)) {
      arrival = showMove(now, now.last, now.before, sameGame && now.last.text === own);
    } else if (moved) {
      board.show(board.position);
    }
    if (sameGame && old.result === "*" && now.result !== "*") {
      const winner = winnerOf(now);
      const fortune = winner === (now.you ?? winner) ? "win" : "loss";
      arrival.then(() => sounds.play(winner ? fortune : "draw"));
    } else if (now.offer && !old?.offer && now.offer.by !== now.you) {
      sounds.play("draw");
    }
    if (gained < 0) notify(_("A move was taken back"));
    refresh();
  }

  /** @param {Message} message */
  function receive(message) {
    if (message.type === "welcome" && message.role === "guest") {
      greet();
      resending = true;
    } else if (message.type === "state") {
      adopt(message);
      if (resending) sendMove();
      resending = false;
    } else if (message.type === "declined") {
      notify(declinedText(message.kind));
    } else if (message.type === "refusal" && state) {
      board.pointAt(message.squares);
      notify(refusalText(state, message.reason, message.count));
    } else if (message.type === "error" && message.code === "too-fast") {
      setTimeout(sendMove, 1000);
    } else if (message.type === "error" && state) {
      setUnsent(null);
      setBoard(state);
      notify(refusalText(state, message.code));
    }
  }

  // From the user

  function greet() {
    const random = crypto.getRandomValues(new Uint8Array(16));
    const fresh = [...random].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    const seat = kept(SEAT, kept(SEAT) || fresh);
    line.send({ type: "hello", version: VERSION, seat, name: kept("name") });
  }

  /** @param {Unsent | null} move */
  function setUnsent(move) {
    if (move !== unsent) kept(UNSENT, JSON.stringify(move));
    unsent = move;
  }

  function sendMove() {
    if (unsent) line.send({ type: "move", at: unsent.at, move: unsent.move.text });
  }

  /**
   * @param {Move} move
   * @param {number} shown
   */
  function enterMove(move, shown) {
    if (!state) return;
    setUnsent({ at: state.at, move });
    sendMove();
    setBoard(state);
    board.travel(state.pieces, board.position, shown);
    notify("");
  }

  /** @param {number[]} path */
  function askWhy(path) {
    if (!state?.you || state.result !== "*" || state.paused || unsent || line.ended) return;
    if (state.turn === state.you) line.send({ type: "why", at: state.at, path });
    else notify(refusalText(state, "not-your-turn"));
  }

  function flip() {
    board.flip();
    refresh();
  }

  function toggleSound() {
    sounds.on = !sounds.on;
    kept("sound", sounds.on ? "on" : "off");
    refresh();
  }

  function offerResigning() {
    const game = state?.game;
    const run = () => line.send({ type: "resign", game });
    ask(_("Resign This Game?"), undefined,
      [{ id: "confirm", label: _("Resign"), look: "destructive", run }]);
  }

  function offerRenaming() {
    const field = document.createElement("input");
    Object.assign(field, { value: kept("name"), maxLength: 60, dir: "auto" });
    const run = () => {
      kept("name", field.value.trim());
      greet();
    };
    ask(_("Your name"), field, [{ id: "confirm", label: _("Save"), look: "suggested", run }]);
  }

  function offerGame() {
    const field = document.createElement("textarea");
    Object.assign(field, { value: state?.pdn, readOnly: true, dir: "ltr", rows: 8 });
    // Plain HTTP has no navigator.clipboard.
    const copy = () => {
      field.select();
      if (document.execCommand("copy")) notify(_("Game copied"));
    };
    const save = () => {
      const href = URL.createObjectURL(new Blob([field.value], { type: "application/x-pdn" }));
      const download = `dama-${new Date().toLocaleDateString("sv")}.pdn`;
      Object.assign(document.createElement("a"), { href, download }).click();
    };
    ask(_("The Game as PDN"), field, [
      { id: "copy", label: _("Copy"), run: copy },
      { id: "save", label: _("Save"), look: "suggested", run: save },
    ]);
  }

  bars[1].part("bdi").after(byId("rename"));
  Object.assign(byId("rename"), { title: _("Your name"), onclick: offerRenaming });
  byId("moves").setAttribute("aria-label", _("Moves"));
  byId("moves").dataset.empty = _("No moves yet");
  new ResizeObserver(() => (byId("moves").scrollTop = byId("moves").scrollHeight))
    .observe(byId("moves"));
  refresh();
})();
