//! The *followers* of a game: the game itself, and every position that can arise from it. Play stops at numbers.

use rustc_hash::FxHashMap;

use super::{Game, Halt, Player, Store};

const BYTES_PER_FOLLOWER: usize = 32;

impl Store {
    /// Lists each follower of these games once. A position comes after all of its options.
    pub(crate) fn followers(&mut self, games: &[Game]) -> Result<Vec<Game>, Halt> {
        let mut depths = FxHashMap::default();
        let mut order = Vec::new();
        for &game in games {
            self.visit(game, &mut depths, &mut order)?;
        }
        Ok(order)
    }

    /// The depth is 0 for a number, and otherwise one more than its deepest option's. The size counts the followers.
    pub(crate) fn depth_and_size(&mut self, game: Game) -> Result<(usize, usize), Halt> {
        let mut order = Vec::new();
        let depth = self.visit(game, &mut FxHashMap::default(), &mut order)?;
        Ok((depth, order.len()))
    }

    /// Adds to `order` the followers that are new, and gives the game's depth.
    fn visit(&mut self, game: Game, depths: &mut FxHashMap<Game, usize>, order: &mut Vec<Game>) -> Result<usize, Halt> {
        if let Some(&depth) = depths.get(&game) {
            return Ok(depth);
        }
        self.budget.keep(BYTES_PER_FOLLOWER)?;
        let mut depth = 0;
        for player in Player::BOTH {
            for option in self.moves(game, player)? {
                depth = depth.max(1 + self.deeper(|store| store.visit(option, depths, order))?);
            }
        }
        depths.insert(game, depth);
        order.push(game);
        Ok(depth)
    }
}
