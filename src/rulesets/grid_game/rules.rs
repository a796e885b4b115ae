//! A game on a squared board as a `Ruleset`.
//!
//! A position is `[C; N]`, which is `N` *layers*. A layer is a set of cells, such as the empty ones. Its type `C` is
//! `u64` or `u128`, with one bit for each cell, row after row. A [`Layout`] knows how long those rows are.

use std::marker::PhantomData;

use rustc_hash::FxHashMap;

use super::GridGame;
use crate::graph::{KnownValues, Move, Moves, Part, Ruleset, Searchable, outcome_of, value_of};
use crate::rulesets::bitboard::{Cells, Layout, each_layer, union};
use crate::rulesets::symmetry::standard_form;
use crate::solver::{Game, Halt, Outcome, Player, Store};

/// The rules of the game `G`, for positions whose rows are `width` bits long.
pub(super) struct Rules<G, C, const N: usize> {
    width: usize,
    layout: Layout<C>,
    game: PhantomData<G>,
}

/// The values found so far in the game `G`, which a store keeps between questions.
/// Each width has its own table, since the same bits are a different board at another width.
struct Notebook<G, C, const N: usize>(FxHashMap<usize, KnownValues<[C; N]>>, PhantomData<G>);

impl<G, C, const N: usize> Default for Notebook<G, C, N> {
    fn default() -> Self {
        Self(FxHashMap::default(), PhantomData)
    }
}

impl<G: GridGame<N>, C: Cells, const N: usize> Rules<G, C, N> {
    pub(super) fn new(width: usize) -> Self {
        Self { width, layout: Layout::new(width), game: PhantomData }
    }

    pub(super) fn value(&self, store: &mut Store, layers: [u128; N]) -> Result<Game, Halt> {
        store.with_notebook(|store, notebook: &mut Notebook<G, C, N>| {
            value_of(self, store, notebook.0.entry(self.width).or_default(), layers.map(C::of))
        })
    }

    /// Who wins the sum of the position and the game `beside`.
    pub(super) fn outcome(&self, store: &mut Store, layers: [u128; N], beside: Game) -> Result<Outcome, Halt> {
        store.with_notebook(|store, notebook: &mut Notebook<G, C, N>| {
            outcome_of(self, store, notebook.0.entry(self.width).or_default(), layers.map(C::of), beside)
        })
    }

    /// One fixed choice among the part's shifts and reflections, so that they share one known value.
    ///
    /// The chosen form may have Left and Right exchanged, in the way that `G::NEGATION` gives. The part is then
    /// `Negated`, which means worth the negative of that form. An `Open` part is worth the same as its form.
    #[inline]
    fn in_standard_form(&self, part: [C; N]) -> Part<[C; N]> {
        let form = standard_form(&self.layout, part, G::NEGATION);
        if form.is_negated { Part::Negated(form.layers) } else { Part::Open(form.layers) }
    }

    /// The first cell in `cells`, with all the others there that it affects, directly or through one another.
    #[inline]
    fn first_part(&self, layers: [C; N], cells: C) -> C {
        let mut part = cells.first();
        loop {
            let grown = part | (G::affected(&self.layout, layers, part) & cells);
            if grown == part || grown == cells {
                return grown;
            }
            part = grown;
        }
    }
}

impl<G: GridGame<N>, C: Cells, const N: usize> Ruleset for Rules<G, C, N> {
    type Position = [C; N];
    type Label = ();
    type Host = Store;
    type Error = Halt;

    #[inline]
    fn moves(&self, _: &mut Store, &layers: &[C; N], player: Player) -> Moves<Self> {
        let mut moves = Vec::with_capacity(union(layers).count_ones() as usize);
        G::each_move(&self.layout, layers, player, |next| moves.push(Move::to(next)));
        Ok(moves)
    }

    /// Takes off one connected part at a time, and leaves out those that are worth 0.
    #[inline]
    fn parts(&self, layers: [C; N]) -> impl Iterator<Item = Part<[C; N]>> {
        let mut rest = union(layers);
        std::iter::from_fn(move || {
            while !rest.is_empty() {
                let cells = self.first_part(layers, rest);
                rest = rest & !cells;
                let part = each_layer(layers, |layer| layer & cells);
                // A part is *settled* if its value is plainly an integer, so that it needs no solving.
                match G::settled(&self.layout, part) {
                    Some(0) => {}
                    Some(value) => return Some(Part::Settled(Game::integer(value))),
                    None => return Some(self.in_standard_form(part)),
                }
            }
            None
        })
    }
}

impl<G: GridGame<N>, C: Cells, const N: usize> Searchable for Rules<G, C, N> {
    fn is_small(&self, &part: &[C; N]) -> bool {
        union(part).count() <= G::SMALL
    }

    /// A guess at how good the part is for Left, which decides the order in which moves are tried.
    fn lead(&self, &part: &[C; N]) -> i64 {
        G::lead(&self.layout, part)
    }

    /// Bounds on the part's value. Each inner list is a sum of small boards, which is what the part becomes if the
    /// player gives up some moves. So that sum is no better than the part for this player.
    fn concessions(&self, &part: &[C; N], player: Player) -> Vec<Vec<[C; N]>> {
        G::concessions(&self.layout, part, player)
    }
}
