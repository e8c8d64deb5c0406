//! The questions that the search hands to dedicated provers before it turns to its own interpreter.

use super::Restrictions;
use crate::board::Cell;
use crate::game::{Answer, Game};
use crate::piece::BySide;
use crate::stipulation::{Battle, Cooperation};

/// The cells that a move goes from and to, as its [`Record`](crate::position::Record) has them.
pub type Hint = (Cell, Cell);

/// A faster way to answer some questions. `None` leaves a question to the interpreter.
///
/// When the search is told to stop, a list of hints may be returned as far as it is known: the search is
/// marked as cut short in any case, and the lines that the hints lead to are still listed.
pub trait Oracle<G: Game> {
    /// Whether the attacker, who is to move, wins in at most `moves` moves.
    fn holds(&mut self, _game: &mut G, _battle: Battle, _moves: u16) -> Option<Answer<bool>> {
        None
    }

    /// The same, by the attacks that `limits` admit. They allow no null moves.
    fn holds_within(
        &mut self,
        _game: &mut G,
        _battle: Battle,
        _moves: u16,
        _limits: Restrictions,
    ) -> Option<Answer<bool>> {
        None
    }

    /// Whether the defender, who is to move, loses to at most `moves` further moves of the attacker.
    /// The attacker's last move has not ended the play. A defender without a move has not lost.
    fn defenceless(&mut self, _game: &mut G, _battle: Battle, _moves: u16) -> Option<Answer<bool>> {
        None
    }

    /// The first moves of all lines of exactly `moves` single moves, the ending aside, and perhaps a few
    /// others. The side to move plays next, in a series too. If only the first `enough` lines are wanted, the
    /// others may be many, and come last.
    fn worth_trying(
        &mut self,
        _game: &mut G,
        _play: Cooperation,
        _moves: u16,
        _enough: Option<usize>,
    ) -> Option<Answer<Vec<Hint>>> {
        None
    }

    /// False only if the goal cannot be reached when each side has at most so many moves.
    fn within_reach(&mut self, _game: &mut G, _moves: BySide<u16>) -> bool {
        true
    }

    /// Drops candidates after which the goal is out of reach. `moves` still includes the candidate.
    fn narrow(&mut self, _game: &mut G, _moves: BySide<u16>, _candidates: &mut Vec<G::Move>) {}
}
