// Lets a reader play the game of a figure. Every result was worked out when the site was built, and is looked up here.
"use strict";

(() => {
  const [LEFT, RIGHT] = [0, 1];
  const other = (player) => 1 - player;
  /** Left, who is player 0, likes large scores. */
  const signOf = (player) => 1 - 2 * player;

  /** The number of passes in a row is 0, 1 or 2, since two passes end the game. That makes three possible counts. */
  const COUNTS_OF_PASSES = 3;

  /*
   * The rules.
   *
   * The board is a list of regions, and a *place* is an index in that list. Each region lists every position that it
   * can reach. A position is *settled* if it is worth a number, so that nobody wants to move there.
   * Positions that differ only by a number are of the same *kind*. Each region numbers its kinds from 0.
   *
   * A *turn* is the whole state of play before a move. Its `nodes` give the index of each region's present position.
   * Its `gained` is the sum of the points that the moves so far have scored for Left.
   * Its `last` is the move just made: the region's `place`, the position that it was made `from`, and its Go `point`.
   * Its `ban` is null unless the komaster has made a ko capture, which the koloser is then forbidden to undo.
   * `ban.place` is the region of the capture, and `ban.retake` is the kind of the position there before the capture.
   * A *choice* is a move or a pass, with the `next` turn that it leads to.
   *
   * The `komaster` is null if no ko matters. A player then passes only on a Go board, and only for lack of a move.
   * With a komaster, passing is a free choice, and two passes in a row end the game.
   */

  class Game {
    /**
     * The data is a `Playable`, whose fields are described in `src/figure/playable.rs`. Scores are whole numbers of
     * parts, and `parts` says how many make a point. The `ending` is "score" if only points count, "last-move" if the
     * last move breaks a tie, and "no-move" if play goes on until the mover is stuck and loses.
     */
    constructor(data) {
      Object.assign(this, data);
      this.players = this.go ? ["Black", "White"] : ["Left", "Right"];
    }

    start(mover) {
      const stones = new Map(this.go?.stones.filter((stone) => !stone.captured).map((stone) => [stone.point, stone]));
      return { nodes: this.regions.map(() => 0), mover, ban: null, passes: 0, gained: 0, stones, last: null };
    }

    position(turn, place) {
      return this.regions[place].positions[turn.nodes[place]];
    }

    /**
     * A turn's index in the tables of perfect play. The index is a number in mixed bases. Its digits, from the highest
     * down, are the ban, the passes, each region's kind, and the mover.
     */
    tableIndex(turn) {
      const isTurnsBan = ([place, retake]) => place === turn.ban?.place && retake === turn.ban.retake;
      // With no ban, the search gives −1, so the digit is 0.
      const banDigit = this.bans.findIndex(isTurnsBan) + 1;
      let index = banDigit * COUNTS_OF_PASSES + turn.passes;
      for (const [place, { kinds: kindCount }] of this.regions.entries()) {
        index = index * kindCount + this.position(turn, place).kind;
      }
      return 2 * index + turn.mover;
    }

    /**
     * The final score if play is perfect from this turn on, and the winner unless only points count.
     *
     * The table `scores` gives the score, and the table `lasts` says who moves last in a tie. The tables know each
     * position only by its kind. A position is its kind plus a number called `banked`, so that number is added here.
     */
    prospect(turn) {
      const index = this.tableIndex(turn);
      let score = this.scores[index] + turn.gained * this.parts;
      for (const place of this.regions.keys()) score += this.position(turn, place).banked;
      if (this.ending === "score") return { score, winner: null };
      // A tie goes to the player who gets the last move.
      if (score === 0) return { score, winner: this.lasts[index] };
      return { score, winner: score < 0 ? RIGHT : LEFT };
    }

    isOver(turn) {
      if (this.ending === "no-move") return this.choices(turn).length === 0;
      return turn.passes === 2 || this.regions.every((_, place) => this.position(turn, place).settled);
    }

    /** After the komaster's capture the other player may not retake, and the komaster's next move is in that region. */
    choices(turn) {
      const mustPlayOn = turn.ban && turn.mover === this.komaster;
      const forced = mustPlayOn ? this.choicesIn(turn, turn.ban.place) : [];
      if (forced.length > 0) return forced;
      const choices = this.regions.flatMap((_, place) => this.choicesIn(turn, place));
      const isStuckInGo = this.go && choices.length === 0;
      const mayPass = this.komaster !== null || isStuckInGo;
      return mayPass ? [...choices, this.pass(turn)] : choices;
    }

    choicesIn(turn, place) {
      const isRetake = (move) => {
        // A Go board may have a ko that changes no score, and so needs no komaster. Go's ordinary rule then holds:
        // neither player may undo the last move at once.
        if (this.komaster === null) return turn.last?.place === place && turn.last.from === move.to;
        const isBanned = turn.ban?.place === place && turn.mover !== this.komaster;
        return isBanned && turn.ban.retake === this.regions[place].positions[move.to].kind;
      };
      const moves = this.position(turn, place).moves[turn.mover];
      return moves.filter((move) => !isRetake(move)).map((move) => this.choice(turn, place, move));
    }

    /** The ban that holds after a move. It forbids the koloser to bring region `place` back to the kind `retake`. */
    banAfter(turn, place, move) {
      if (turn.mover === this.komaster) return move.ko ? { place, retake: this.position(turn, place).kind } : null;
      // The koloser lifts a ban by making some other move in the same region.
      return turn.ban?.place === place ? null : turn.ban;
    }

    choice(turn, place, move) {
      const ban = this.banAfter(turn, place, move);
      const stones = new Map(turn.stones);
      for (const point of move.captures ?? []) stones.delete(point);
      if (move.point !== undefined) stones.set(move.point, { point: move.point, player: turn.mover });
      const last = { place, from: turn.nodes[place], point: move.point };
      const nodes = turn.nodes.with(place, move.to);
      return { place, move, next: { nodes, mover: other(turn.mover), ban, passes: 0, gained: turn.gained + (move.gain ?? 0), stones, last } };
    }

    pass(turn) {
      const ban = turn.mover === this.komaster ? null : turn.ban;
      const passes = this.komaster === null ? 0 : turn.passes + 1;
      return { move: null, next: { ...turn, mover: other(turn.mover), ban, passes, last: null } };
    }

    /** What the mover gives up by a choice, if both play perfectly from there. */
    cost(turn, choice) {
      const before = this.prospect(turn);
      const after = this.prospect(choice.next);
      return { points: signOf(turn.mover) * (before.score - after.score), losesGame: before.winner !== after.winner };
    }

    /**
     * Orders equally good choices, lowest first, so that play heads for its end and does not go round a loop.
     * A move gets 1 for leaving its region unsettled, and 1 for being a ko capture. A pass comes after every move.
     */
    delay({ place, move, next }) {
      if (!move) return 3;
      return (this.position(next, place).settled ? 0 : 1) + (move.ko ? 1 : 0);
    }

    /** The choice with the lowest rank. Two ranks are compared by the first entry in which they differ. */
    best(turn) {
      const rank = (choice) => {
        const { points, losesGame } = this.cost(turn, choice);
        return [Number(losesGame), points, this.delay(choice)];
      };
      const compare = (a, b) => a.rank.map((part, at) => part - b.rank[at]).find((difference) => difference !== 0) ?? 0;
      return this.choices(turn).map((choice) => ({ ...choice, rank: rank(choice) })).sort(compare)[0];
    }

    /** Writes a score in points. If 8 parts make a point, the score 6 is "3/4". */
    points(score) {
      let [top, bottom] = [Math.abs(score), this.parts];
      while (bottom > 1 && top % 2 === 0) [top, bottom] = [top / 2, bottom / 2];
      return `${score < 0 ? "−" : ""}${top}${bottom > 1 ? `/${bottom}` : ""}`;
    }
  }

  /* Words and pictures. */

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  const button = (onclick, properties, ...children) => element("button", { type: "button", onclick, ...properties }, ...children);
  /** A position's `value` is HTML, which was escaped when the site was built. */
  const valueOf = (position) => element("span", { innerHTML: position.value });

  function svg(width, height, contents) {
    const start = `<svg aria-hidden="true" viewBox="0 0 ${width} ${height}" fill="currentColor" stroke-linejoin="round"`;
    return `${start} style="width:${width}px;min-width:0;max-width:100%">${contents}</svg>`;
  }

  function boardPicture(game, { picture }) {
    const drawn = svg(picture.width, picture.height, picture.shapes.map((shape) => game.shapes[shape]).join(""));
    return element("span", { className: "play-picture", role: "img", ariaLabel: picture.spelling, innerHTML: drawn });
  }

  function moveInWords(game, turn, { place, move, next }) {
    const player = game.players[turn.mover];
    if (!move) return [`${player} passes`];
    if (move.point !== undefined) return [`${player} plays ${game.go.names[move.point]}${move.captures ? `, capturing ${move.captures.length}` : ""}`];
    const value = valueOf(game.position(next, place));
    return [game.ending === "no-move" ? `${player} moves to a board worth ` : `${player} moves region ${place + 1} to `, value];
  }

  function costInWords(game, { points, losesGame }) {
    if (losesGame) return "gives up the win";
    return points > 0 ? `gives up ${game.points(points)}` : "gives up nothing";
  }

  function prospectInWords(game, turn) {
    const { score, winner } = game.prospect(turn);
    const mover = game.players[turn.mover];
    const result = winner === null ? `the score is ${game.points(score)}` : `${game.players[winner]} wins`;
    if (!game.isOver(turn)) return `${mover} to move. With best play ${result}.`;
    return game.ending === "no-move" ? `${mover} has no move, so ${result}.` : `The game is over: ${result}.`;
  }

  /* The Go board. */

  /** A board may shrink to this share of its width. Any smaller, and the coordinates on its edge would be illegible. */
  const LEAST_BOARD_SCALE = 0.957;

  const centreOf = ({ origin, cell, columns }, point) => [origin[0] + (point % columns) * cell, origin[1] + Math.floor(point / columns) * cell];

  function stoneSvg(go, { point, player }, isLast) {
    const [x, y] = centreOf(go, point);
    const [own, opposite] = player === 0 ? ["#1b1b1d", "#fefefc"] : ["#fefefc", "#1b1b1d"];
    const ring = isLast ? `<circle cx="${x}" cy="${y}" r="6" fill="none" stroke="${opposite}" stroke-width="2"/>` : "";
    return `<circle class="stone" cx="${x}" cy="${y}" r="13.7" fill="${own}" stroke="#1b1b1d"/>${ring}`;
  }

  /** Draws the stones on `go.wood`, which is the empty board as SVG. Each of `pointButtons` lies over its point. */
  function goBoard(go, stones, lastPoint, pointButtons) {
    const drawn = [...stones.values()].map((stone) => stoneSvg(go, stone, stone.point === lastPoint));
    const board = element("div", { className: "play-go", innerHTML: svg(go.width, go.height, go.wood + drawn.join("")) });
    board.style.cssText = `width:${go.width}px;min-width:${Math.ceil(go.width * LEAST_BOARD_SCALE)}px`;
    board.append(...pointButtons);
    return element("div", { className: "play-board" }, board);
  }

  function pointButton(go, point, player, onclick) {
    const [x, y] = centreOf(go, point);
    const made = button(onclick, { className: `play-move play-point player-${player}`, ariaLabel: go.names[point] });
    made.style.cssText = `left:${(100 * x) / go.width}%;top:${(100 * y) / go.height}%;width:${(100 * go.cell) / go.width}%`;
    return made;
  }

  /** The points above, below and beside a point. Points are numbered row by row. */
  function neighboursOf(go, point) {
    const rowOf = (index) => Math.floor(index / go.columns);
    const beside = [point - 1, point + 1].filter((next) => rowOf(next) === rowOf(point));
    const isOnBoard = (next) => next >= 0 && next < go.names.length;
    return [point - go.columns, point + go.columns, ...beside].filter(isOnBoard);
  }

  /** Whether no empty point touches the stone's *chain*, which is all the stones of its colour that are joined to it. */
  function isSurrounded(go, stones, stone) {
    const chain = new Set([stone.point]);
    // The loop also visits the points that it adds.
    for (const point of chain) {
      for (const next of neighboursOf(go, point)) {
        if (!stones.has(next)) return false;
        if (stones.get(next).player === stone.player) chain.add(next);
      }
    }
    return true;
  }

  /**
   * The stones on the board after the first `count` of a diagram's numbered moves. A stone's flag `captured` says
   * that it is lost by the end of the diagram, but not when. So such a stone stays until it is surrounded.
   */
  function stonesAfter(go, numbered, count) {
    const later = numbered.slice(count);
    const stones = new Map(go.stones.filter((stone) => !later.includes(stone)).map((stone) => [stone.point, stone]));
    const taken = [...stones.values()].filter((stone) => stone.captured && isSurrounded(go, stones, stone));
    for (const stone of taken) stones.delete(stone.point);
    return stones;
  }

  /** The arrow keys go to the nearest move that lies that way. */
  function moveFocus(event) {
    const direction = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!direction || !event.target.matches(".play-move")) return;
    event.preventDefault();
    const from = event.target.getBoundingClientRect();
    const distance = (move) => {
      const to = move.getBoundingClientRect();
      const [x, y] = [to.left - from.left, to.top - from.top];
      const ahead = x * direction[0] + y * direction[1];
      const sideways = Math.abs(x * direction[1] + y * direction[0]);
      // Sideways distance counts double, which favours a move in the same row or column.
      return ahead > 1 ? ahead + 2 * sideways : Infinity;
    };
    const movesAhead = [...event.currentTarget.querySelectorAll(".play-move")].filter((move) => distance(move) < Infinity);
    movesAhead.sort((a, b) => distance(a) - distance(b))[0]?.focus();
  }

  /**
   * One figure's board and controls. The reader picks a *mode*: to play one side, to play both, or to step through
   * fixed moves. Those moves are either a *line* of play that the figure shows, or a Go diagram's numbered stones.
   *
   * A line on a Go board may include *finishing stones*. These close the gaps in the border of a region that is
   * already settled.
   */
  class PlayPanel {
    constructor(game) {
      this.game = game;
      this.numbered = game.go?.stones.filter((stone) => stone.number).sort((a, b) => a.number - b.number) ?? [];
      this.modes = [
        ...game.players.map((name, side) => ({ name: `Play ${name}`, side })),
        { name: "Play both sides" },
        ...game.lines.map((line) => ({ name: `Step through: ${line.name}`, line })),
        ...(this.numbered.length > 0 ? [{ name: "Step through: the numbered moves", isNumbered: true }] : []),
      ];
      const select = (ariaLabel, names, selectedIndex) =>
        Object.assign(element("select", { ariaLabel, onchange: () => this.restart() }, ...names.map((name) => new Option(name))), { selectedIndex });
      // The reader starts as the player `game.side`. Modes 0 and 1 are to play as player 0 and as player 1.
      this.modeChoice = select("What to do", this.modes.map(({ name }) => name), game.side);
      this.firstChoice = select("Who starts", game.players.map((name) => `${name} starts`), game.first);
      this.board = element("div", { className: "play-area", onkeydown: moveFocus });
      this.status = element("div", { className: "play-status", role: "status", tabIndex: -1 });
      this.back = button(() => this.takeBack());
      this.forward = button(() => this.stepForward());
      this.log = element("ol", { className: "play-log", ariaLabel: "The moves so far" });
      const settings = element("div", { className: "play-controls" }, this.modeChoice, this.firstChoice);
      const steps = element("div", { className: "play-controls" }, this.back, this.forward, button(() => this.restart(), {}, "Start again"));
      this.element = element("div", { className: "play-table" }, settings, this.board, steps, this.status, this.log);
      this.restart();
    }

    get mode() {
      return this.modes[this.modeChoice.selectedIndex];
    }

    get isStepping() {
      return Boolean(this.mode.line || this.mode.isNumbered);
    }

    get turn() {
      return this.made.at(-1)?.choice?.next ?? this.game.start(this.firstChoice.selectedIndex);
    }

    restart() {
      if (this.isStepping) this.firstChoice.selectedIndex = this.game.first;
      this.firstChoice.disabled = this.isStepping;
      /**
       * The moves so far. Most are `{ turn, choice }`, with `isAnswer` set if the solver moved.
       * A Go move that is only shown, and not scored, has a `stone` and no `turn`.
       */
      this.made = [];
      this.answer();
      this.show({ newMoves: this.made.length });
    }

    /** The solver moves if it has the other side. */
    answer() {
      const isSolvers = this.mode.side === other(this.turn.mover);
      if (isSolvers && !this.game.isOver(this.turn)) this.made.push({ turn: this.turn, choice: this.game.best(this.turn), isAnswer: true });
    }

    play(choice) {
      const before = this.made.length;
      this.made.push({ turn: this.turn, choice });
      this.answer();
      this.show({ newMoves: this.made.length - before });
    }

    /** The reader's last move goes, with the answer to it. */
    takeBack() {
      this.made.length = this.made.findLastIndex((made) => !made.isAnswer);
      this.show({ newMoves: 0 });
    }

    stepForward() {
      const { game, turn, mode } = this;
      if (mode.isNumbered) {
        this.made.push({ stone: this.numbered[this.made.length] });
        return this.show({ newMoves: 1 });
      }
      if (!mode.line) return this.play(game.best(turn));
      const { player, stone: finishingPoint, choice: placeAndMoveIndex } = mode.line.steps[this.made.length];
      if (finishingPoint !== undefined) return this.playFinishingStone(finishingPoint, player);
      if (!placeAndMoveIndex) return this.play(game.pass(turn));
      const [place, moveIndex] = placeAndMoveIndex;
      const move = game.position(turn, place).moves[turn.mover][moveIndex];
      return this.play(game.choice(turn, place, move));
    }

    /** A finishing stone changes no score, so only the picture and the mover change. */
    playFinishingStone(point, player) {
      const { turn } = this;
      const stone = { point, player };
      const next = { ...turn, mover: other(player), stones: new Map(turn.stones).set(point, stone), last: { point } };
      this.made.push({ stone, choice: { next } });
      this.show({ newMoves: 1 });
    }

    hasNextStep() {
      const steps = this.mode.isNumbered ? this.numbered : this.mode.line?.steps;
      return steps ? this.made.length < steps.length : !this.game.isOver(this.turn);
    }

    /** Redraws the panel. `newMoves` counts the moves that have just been made, which the status tells of. */
    show({ newMoves }) {
      const { game, made } = this;
      const focused = this.element.contains(document.activeElement) ? document.activeElement : null;
      this.board.replaceChildren(...this.boardParts());
      Object.assign(this.back, { textContent: this.isStepping ? "Previous move" : "Take back", disabled: made.every((move) => move.isAnswer) });
      Object.assign(this.forward, { textContent: this.isStepping ? "Next move" : "Best move", disabled: !this.hasNextStep() });
      this.log.replaceChildren(...made.map((move) => this.moveReport("li", move)));
      // The tables know nothing of finishing stones, so the prospect waits until those have been played.
      const isFinishingStoneNext = this.mode.line?.steps[made.length]?.stone !== undefined;
      let prospect = isFinishingStoneNext ? "The exchange goes on." : prospectInWords(game, this.turn);
      if (this.mode.isNumbered) prospect = `Move ${made.length} of ${this.numbered.length}.`;
      const reports = made.slice(made.length - newMoves).map((move) => this.moveReport("div", move));
      this.status.replaceChildren(...reports, element("div", {}, prospect));
      // The keyboard must not be left on a button that has gone.
      if (focused && (!focused.isConnected || focused.disabled)) {
        (this.board.querySelector(".play-move") ?? this.status).focus({ preventScroll: true });
      }
    }

    /** An element with a sentence about one move of `made`. If the move is scored, it also says what the move cost. */
    moveReport(tag, { turn, choice, stone }) {
      const { game } = this;
      if (stone) return element(tag, {}, `${game.players[stone.player]} plays ${game.go.names[stone.point]}.`);
      const cost = game.cost(turn, choice);
      const className = cost.losesGame || cost.points > 0 ? "ink-notice" : "";
      return element(tag, { className }, ...moveInWords(game, turn, choice), `, and ${costInWords(game, cost)}.`);
    }

    boardParts() {
      const { game, turn, made } = this;
      if (this.mode.isNumbered) return [goBoard(game.go, stonesAfter(game.go, this.numbered, made.length), made.at(-1)?.stone.point, [])];
      const choices = this.isStepping || game.isOver(turn) ? [] : game.choices(turn);
      const moveButton = (choice, ...children) => button(() => this.play(choice), { className: "play-move" }, ...children);
      // A game with this ending has just one region, which is drawn as a picture of its board.
      if (game.ending === "no-move") return this.pictureParts(choices, moveButton);
      const parts = [];
      if (game.go) {
        const choicesOnBoard = choices.filter(({ move }) => move?.point !== undefined);
        choicesOnBoard.sort((a, b) => a.move.point - b.move.point);
        const buttonFor = (choice) => pointButton(game.go, choice.move.point, turn.mover, () => this.play(choice));
        parts.push(goBoard(game.go, turn.stones, turn.last?.point, choicesOnBoard.map(buttonFor)));
      }
      for (const [place, { positions }] of game.regions.entries()) {
        // A region gets a row with its value and a button for each move. Under a Go board, two sorts need no row.
        // A region that starts settled has nothing worth playing. A region whose moves are stones already has its
        // buttons on the board, and the data marks such a region with an empty `value`.
        const [start] = positions;
        const needsNoRow = game.go && (start.settled || start.value === "");
        if (needsNoRow) continue;
        const moves = choices.filter((choice) => choice.place === place);
        const buttons = moves.map((choice) => moveButton(choice, "to ", valueOf(game.position(choice.next, place))));
        const name = element("span", {}, element("b", {}, `${place + 1}`), " ", valueOf(game.position(turn, place)));
        parts.push(element("div", { className: "play-region", role: "group", ariaLabel: `Region ${place + 1}` }, name, ...buttons));
      }
      return [...parts, ...choices.filter(({ move }) => !move).map((choice) => moveButton(choice, "Pass"))];
    }

    /** The board as it stands, and under it each board that a move would leave. */
    pictureParts(choices, moveButton) {
      const { game, turn } = this;
      const distinct = [...new Map(choices.map((choice) => [choice.move.to, choice])).values()];
      const buttons = distinct.map((choice) => moveButton(choice, boardPicture(game, game.position(choice.next, 0))));
      const prompt = element("div", { className: "ink-muted" }, buttons.length > 0 ? `${game.players[turn.mover]} can move to` : "");
      return [boardPicture(game, game.position(turn, 0)), prompt, element("div", { className: "play-options" }, ...buttons)];
    }
  }

  for (const data of document.querySelectorAll("script.playable")) {
    const siblings = [...data.parentElement.querySelectorAll("script.playable")];
    const name = siblings.length > 1 ? `Play board ${siblings.indexOf(data) + 1}` : "Play it";
    const opener = element("details", { className: "play-it ink-text" }, element("summary", {}, name));
    const addPanel = () => opener.append(new PlayPanel(new Game(JSON.parse(data.textContent))).element);
    opener.addEventListener("toggle", addPanel, { once: true });
    data.after(opener);
  }
})();
