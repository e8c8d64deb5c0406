//! What the provers ask in order to tell whether an attack is admitted.

use super::{Answer, Game, Searchable};
use crate::piece::Side;

/// A game that can be searched under the options that narrow a battle.
pub trait Restrictable: Searchable {
    /// Visits the position after a move that changes nothing, as in a threat.
    fn null_move<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> T;

    /// Whether the king of the side to move has left its cell after more than `most` legal moves, each outcome
    /// counted. `scratch` may be used above its present length.
    fn has_more_flights(&mut self, most: usize, scratch: &mut Vec<Self::Move>) -> Answer<bool>;

    fn has_more_than_kings(&self, side: Side) -> bool;
}

impl<G: Game> Restrictable for G {
    fn null_move<T>(&mut self, visit: impl FnOnce(&mut G) -> T) -> T {
        Game::pass(self, visit)
    }

    fn has_more_flights(&mut self, most: usize, scratch: &mut Vec<G::Move>) -> Answer<bool> {
        let (side, base) = (Game::turn(self), scratch.len());
        let Some(home) = self.royals(side).first() else { return Ok(false) };
        Game::moves(self, scratch)?;
        let mut flights = 0;
        for mv in scratch.drain(base..) {
            let is_exceeded = Searchable::play(self, mv, |game| {
                flights += usize::from(!game.royals(side).contains(home));
                Ok(flights > most)
            })?;
            if is_exceeded {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn has_more_than_kings(&self, side: Side) -> bool {
        Game::has_more_than_kings(self, side)
    }
}
