//! The exact score of a board with kos, by minimax. It uses the regions' walls only to cut the search short.
//!
//! Each question is whether the score lies above some target. Play can go round in a loop, which proves nothing. So a
//! question that comes round again is left open, and is asked afresh while anything new is being learnt.
//!
//! A *turn* is all that later play depends on: the regions, the mover, any ban on retaking, and the passes just made.
//! It holds each region as a *kind*, which is the region less a number. That number is *banked*, and adds to the score.
//! Turns are `sorted` before they are looked up, so that the order of their regions makes no difference.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ko_board::{KoBoard, KoChoice, KoTurn};
use super::ko_bounds::Guarantees;
use super::score::score;
use crate::ko::{KoError, Region};
use crate::solver::{Game, Halt, Number, Player, Sides, Store};

const STEPS_PER_LOOK_UP: u64 = 16;
const BYTES_PER_TURN: usize = 120;
const BYTES_PER_REGION: usize = 4;

/// The score when `first` begins. After two passes each region counts as the middle of its two stops.
pub(crate) fn ko_score(
    store: &mut Store,
    regions: &[Region],
    first: Player,
    komaster: Player,
) -> Result<Number, KoError> {
    let mut minimax = Minimax::new(store, regions, komaster)?;
    let (turn, banked_by_region) = minimax.board.start(store, regions, first);
    let banked = banked_by_region.iter().fold(Number::ZERO, |total, number| &total + number);
    minimax.score(store, &turn, &banked)
}

/// For each player, a score that the player is sure of. So Left's is a lower bound on the score, and Right's an upper one.
type Window = Sides<Number>;

/// A move or a pass.
struct Branch {
    /// What is known of the score after it, with the banked number included.
    window: Window,
    /// The number that it splits off its region.
    banked: Number,
    next: KoTurn,
}

pub(crate) struct Minimax {
    pub(crate) board: KoBoard,
    /// Gives a score that a player is sure of, from the walls of a turn's regions.
    guarantees: Guarantees,
    /// The narrowest window found so far for each turn. It leaves out whatever was banked before that turn.
    known: FxHashMap<KoTurn, Window>,
    /// The questions that are being asked, or were left open, in this search. Each is a turn and a target.
    open: FxHashSet<(KoTurn, Number)>,
    /// Whether this search has narrowed any window.
    has_learnt: bool,
}

impl Minimax {
    pub(crate) fn new(store: &mut Store, regions: &[Region], komaster: Player) -> Result<Self, KoError> {
        Ok(Self {
            board: KoBoard::new(komaster),
            guarantees: Guarantees::new(store, regions, komaster)?,
            known: FxHashMap::default(),
            open: FxHashSet::default(),
            has_learnt: false,
        })
    }

    /// The score of perfect play from this turn on, plus `banked`, which earlier moves have split off the regions.
    pub(crate) fn score(&mut self, store: &mut Store, turn: &KoTurn, banked: &Number) -> Result<Number, KoError> {
        let turn = turn.sorted();
        let mut window = self.window(store, &turn)?;
        while window.left < window.right {
            let middle = (&window.left + &window.right).half();
            let Some(narrower) = self.search(store, &turn, &middle)? else {
                return Err(KoError::ScoreInDoubt(banked + &window.left..=banked + &window.right));
            };
            window = narrower;
        }
        Ok(banked + &window.left)
    }

    /// Whether the player can be shown to get `goal` or better from this turn on. It is cheaper than an exact score.
    pub(crate) fn secures(
        &mut self,
        store: &mut Store,
        turn: &KoTurn,
        player: Player,
        goal: &Number,
    ) -> Result<bool, Halt> {
        let turn = turn.sorted();
        // Scores are compared as gains for the player, so that more is better for Right too.
        let wanted = player.gain(goal);
        let mut window = self.window(store, &turn)?;
        while player.gain(&window[player]) < wanted {
            let most_possible = player.gain(&window[player.opponent()]);
            if most_possible < wanted {
                return Ok(false);
            }
            // The goal itself will not do as a target: "is the score above 5?" cannot show that Left gets exactly 5.
            // For either player, the target is put halfway between the goal and what that player is sure of so far.
            let halfway = (&window[player] + goal).half();
            let Some(narrower) = self.search(store, &turn, &halfway)? else { return Ok(false) };
            window = narrower;
        }
        Ok(true)
    }

    /// One search for a target. `None` if it settles nothing and learns nothing, so that another would do no better.
    fn search(&mut self, store: &mut Store, turn: &KoTurn, target: &Number) -> Result<Option<Window>, Halt> {
        self.has_learnt = false;
        self.open.clear();
        let window = self.decide(store, turn, target)?;
        let has_progressed = self.has_learnt || winner(&window, target).is_some();
        Ok(if has_progressed { Some(window) } else { None })
    }

    /// Narrows the turn's window until the target has a [`winner`], unless a repetition leaves that open.
    fn decide(&mut self, store: &mut Store, turn: &KoTurn, target: &Number) -> Result<Window, Halt> {
        let mut window = self.window(store, turn)?;
        if winner(&window, target).is_some() {
            return Ok(window);
        }
        let is_repetition = !self.open.insert((turn.clone(), target.clone()));
        if is_repetition {
            return Ok(window);
        }
        let before = window.clone();
        let found = if turn.is_over() { self.final_count(store, turn)? } else { self.shortcut(store, turn, target)? };
        narrow(&mut window, &found);
        if winner(&window, target).is_none() && !turn.is_over() {
            let found = store.deeper(|store| self.try_choices(store, turn, target))?;
            narrow(&mut window, &found);
        }
        // Play may have come back to this turn with another target, and learnt something of it.
        if let Some(meanwhile) = self.known.get(turn) {
            narrow(&mut window, meanwhile);
        }
        // An undecided question stays open, so that this search does not ask it again.
        if winner(&window, target).is_some() {
            self.open.remove(&(turn.clone(), target.clone()));
        }
        self.has_learnt |= window != before;
        self.known.insert(turn.clone(), window.clone());
        Ok(window)
    }

    /// The window that the mover's choices give. They are tried until one wins the target for the mover.
    fn try_choices(&mut self, store: &mut Store, turn: &KoTurn, target: &Number) -> Result<Window, Halt> {
        let mover = turn.mover;
        let mut branches = Vec::new();
        for KoChoice { banked, next, .. } in self.board.choices(store, turn)? {
            let next = next.sorted();
            let window = shifted(&self.window(store, &next)?, &banked);
            branches.push(Branch { window, banked, next });
        }
        // First come those that are known to win, and then those whose windows have the best middles.
        branches.sort_by_cached_key(|Branch { window, .. }| {
            let is_won = winner(window, target) == Some(mover);
            let twice_the_middle = &window.left + &window.right;
            std::cmp::Reverse((is_won, mover.gain(&twice_the_middle)))
        });
        for Branch { window, banked, next } in &mut branches {
            let without_banked = self.decide(store, next, &(target - banked))?;
            *window = shifted(&without_banked, banked);
            if winner(window, target) == Some(mover) {
                break;
            }
        }
        // The mover picks the choice, so each bound is the best for the mover among the choices' bounds.
        Ok(Sides::each(|player| {
            let bounds = branches.iter().map(|branch| &branch.window[player]);
            bounds.max_by_key(|bound| mover.gain(bound)).expect("a player can always move or pass").clone()
        }))
    }

    /// What is known of a turn so far. A new turn starts from its regions' walls.
    fn window(&mut self, store: &mut Store, turn: &KoTurn) -> Result<Window, Halt> {
        store.budget.spend(STEPS_PER_LOOK_UP + turn.regions.len() as u64)?;
        if let Some(known) = self.known.get(turn) {
            return Ok(known.clone());
        }
        store.budget.keep(BYTES_PER_TURN + BYTES_PER_REGION * turn.regions.len())?;
        let window = Sides::try_each(|player| self.guarantees.known(store, &self.board, turn, player))?;
        self.known.insert(turn.clone(), window.clone());
        Ok(window)
    }

    /// What can be shown without trying the moves. A board of short games has a faster search of its own.
    fn shortcut(&mut self, store: &mut Store, turn: &KoTurn, target: &Number) -> Result<Window, Halt> {
        let all_short: Option<Vec<Game>> = turn.regions.iter().map(|&kind| self.board.kind(kind).as_short()).collect();
        // That search knows nothing of passes, so it is not used just after one.
        if let Some(games) = all_short
            && turn.passes == 0
        {
            let exact = score(store, &games, turn.mover)?;
            return Ok(Sides::new(exact.clone(), exact));
        }
        // A new turn's window uses only the bounds already known for each ko. `sought` searches each ko further, to
        // see whether it gives the player enough to reach the target. So the window may get narrower.
        Sides::try_each(|player| self.guarantees.sought(store, &self.board, turn, player, target))
    }

    /// The score after two passes, when each region counts as the middle of its two stops.
    fn final_count(&self, store: &mut Store, turn: &KoTurn) -> Result<Window, Halt> {
        let mut total = Sides::new(Number::ZERO, Number::ZERO);
        for &kind in &turn.regions {
            let middle = self.middle_of_stops(store, self.board.kind(kind))?;
            total = Sides::each(|player| &total[player] + &middle[player]);
        }
        Ok(total)
    }

    /// What one region counts as at the end. It is a window, since a ko's stops may be known only within bounds.
    fn middle_of_stops(&self, store: &mut Store, region: &Region) -> Result<Window, Halt> {
        let middle = |stops: Sides<Number>| (&stops.left + &stops.right).half();
        match region {
            Region::Short(game) => {
                let exact = middle(Sides::each(|first| store.stop(*game, first)));
                Ok(Sides::new(exact.clone(), exact))
            }
            Region::Ko(ko) => {
                // A stop is a wall at tax 0, and `secured[player][first]` is the wall that `player` is sure of when
                // `first` moves first.
                let secured = ko.bracket(store, self.board.komaster, &Number::ZERO)?.secured;
                let stops_secured_by = |player: Player| Sides::each(|first| secured[player][first].at(&Number::ZERO));
                Ok(Sides::each(|player| middle(stops_secured_by(player))))
            }
        }
    }
}

/// Who wins a target: Left if the score is surely above it, and Right if the score surely is not.
fn winner(window: &Window, target: &Number) -> Option<Player> {
    if window.left > *target {
        Some(Player::Left)
    } else if window.right <= *target {
        Some(Player::Right)
    } else {
        None
    }
}

/// Keeps the tighter of each two bounds.
fn narrow(window: &mut Window, other: &Window) {
    window.left = (&window.left).max(&other.left).clone();
    window.right = (&window.right).min(&other.right).clone();
}

fn shifted(window: &Window, by: &Number) -> Window {
    Sides::each(|player| &window[player] + by)
}
