//! The lean view of a game that the dedicated provers work on.

use super::{Answer, Flow, Game, Role, Sketch, Wanted};
use crate::board::Cell;
use crate::piece::{BySide, Side};
use crate::stipulation::Goal;
use bitvec::vec::BitVec;
use std::time::Duration;

/// How much play is left.
#[derive(Clone, Copy, Debug)]
pub struct Horizon {
    /// The most moves that each side makes.
    pub left: BySide<u16>,
    /// The side that makes the last.
    pub finisher: Side,
}

/// A game that can be searched but need not describe its moves. Each method with a default is a shortcut.
pub trait Searchable: Clone + Send + Sync {
    /// A move not yet played. It may prove illegal, or have several outcomes.
    type Move: Copy + Eq + Send + Sync;

    fn turn(&self) -> Side;

    /// A hash of all that bears on further play, the side to move included.
    fn key(&self) -> u128;

    /// Appends all that the key hashes, without loss.
    fn pack(&self, out: &mut BitVec<u64>);

    /// Appends the moves of the side to move.
    fn moves(&mut self, out: &mut Vec<Self::Move>) -> Answer<()>;

    /// Whether `test` holds after some legal outcome of a move. It is not asked again once it has held.
    fn play(&mut self, mv: Self::Move, test: impl FnMut(&mut Self) -> Answer<bool>) -> Answer<bool>;

    /// Visits the position after the side to move has sat out its turn, as in series play.
    fn pass<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> T;

    /// Where a move begins and ends, as its record has it.
    fn ends(&self, mv: Self::Move) -> Option<(Cell, Cell)>;

    /// Whether the side to move is in check.
    fn in_check(&mut self) -> Answer<bool>;

    /// Whether the move just played has reached the goal.
    fn reached(&mut self, goal: Goal) -> Answer<bool>;

    /// See [`Game::is_futile`].
    #[inline]
    fn is_futile(&mut self, _loses: &mut dyn FnMut(&mut Self) -> Answer<bool>) -> Answer<bool> {
        Ok(false)
    }

    /// Whether [`Searchable::may_reach`] can ever say no.
    fn bounds_reach(&self, _goal: Goal) -> bool {
        false
    }

    /// Whether some play within the horizon may reach the goal. It says so too once it has thought for about that long.
    fn may_reach(&self, _goal: Goal, _horizon: Horizon, _time: Duration) -> bool {
        true
    }

    /// Appends the wanted moves, and perhaps others.
    fn wanted_moves(&mut self, _wanted: &Wanted, out: &mut Vec<Self::Move>) -> Answer<()> {
        self.moves(out)
    }

    /// Appends the moves that reach the goal, and perhaps others.
    fn finishers(&mut self, _goal: Goal, out: &mut Vec<Self::Move>) -> Answer<()> {
        self.moves(out)
    }

    /// Whether some move reaches the goal. `scratch` may be used above its present length. A game may try `killer`
    /// first, and leave in it the move that it found.
    fn finishes(&mut self, goal: Goal, scratch: &mut Vec<Self::Move>, killer: &mut Option<Self::Move>) -> Answer<bool> {
        some_finisher_reaches(self, goal, scratch, killer)
    }

    /// Whether some legal outcome of a move reaches the goal.
    #[inline]
    fn finishes_by(&mut self, mv: Self::Move, goal: Goal) -> Answer<bool> {
        self.play(mv, |game| game.reached(goal))
    }

    /// Whether the last move is found so fast that looking it up in the table would not pay.
    fn finishes_quickly(&self, _goal: Goal) -> bool {
        false
    }

    /// Appends the moves after which every reply reaches the goal, and perhaps others.
    fn forcers(&mut self, _goal: Goal, out: &mut Vec<Self::Move>) -> Answer<()> {
        self.moves(out)
    }

    /// Appends the moves after which some reply reaches the goal, and perhaps others.
    fn enablers(&mut self, _goal: Goal, out: &mut Vec<Self::Move>) -> Answer<()> {
        self.moves(out)
    }

    /// Appends the moves that reach the goal on the move after next against every defence, and perhaps others.
    fn threateners(&mut self, _goal: Goal, out: &mut Vec<Self::Move>) -> Answer<()> {
        self.moves(out)
    }

    /// Whether [`Searchable::threateners`] drops most moves, so that a defence costs less to refute than to judge.
    fn sifts_threateners(&self, _goal: Goal) -> bool {
        false
    }

    /// Whether the side to move is known to have a legal move that does not reach the goal, or none that does.
    fn can_decline(&mut self, _goal: Goal) -> bool {
        false
    }

    /// Whether a move of another position is known to be one of [`Searchable::moves`] here.
    fn offers(&mut self, _mv: Self::Move) -> bool {
        false
    }

    /// A guess at the key after a move with `next` to move, good only for fetching a table entry early.
    fn likely_key(&self, _mv: Self::Move, _next: Side) -> Option<u128> {
        None
    }

    /// How early to try a move; higher comes first. It never changes an answer.
    fn merit(&mut self, _mv: Self::Move, _role: Role) -> i32 {
        0
    }

    /// How good the move just played looks for its player; it never changes an answer.
    fn outlook(&mut self, role: Role) -> Answer<i32>;

    /// The position as a guide reads it.
    fn sketch(&self) -> Option<Sketch> {
        None
    }
}

/// Plays the finishers one by one until one reaches the goal.
pub fn some_finisher_reaches<G: Searchable>(
    game: &mut G,
    goal: Goal,
    scratch: &mut Vec<G::Move>,
    killer: &mut Option<G::Move>,
) -> Answer<bool> {
    let base = scratch.len();
    game.finishers(goal, scratch)?;
    bring_forward(&mut scratch[base..], *killer);
    let mut found = false;
    for &mv in &scratch[base..] {
        found = game.finishes_by(mv, goal)?;
        if found {
            *killer = Some(mv);
            break;
        }
    }
    scratch.truncate(base);
    Ok(found)
}

/// Puts a killer first, and tells whether it is among the moves.
#[inline]
pub fn bring_forward<M: Copy + Eq>(moves: &mut [M], killer: Option<M>) -> bool {
    let Some(place) = killer.and_then(|killer| moves.iter().position(|&mv| mv == killer)) else { return false };
    moves.swap(0, place);
    true
}

impl<G: Game> Searchable for G {
    type Move = G::Move;

    fn turn(&self) -> Side {
        Game::turn(self)
    }

    fn key(&self) -> u128 {
        Game::key(self)
    }

    fn pack(&self, out: &mut BitVec<u64>) {
        Game::pack(self, out);
    }

    fn moves(&mut self, out: &mut Vec<G::Move>) -> Answer<()> {
        Game::moves(self, out)
    }

    fn play(&mut self, mv: G::Move, mut test: impl FnMut(&mut G) -> Answer<bool>) -> Answer<bool> {
        // One copy of the game's `play` serves every caller, which keeps the build short.
        let visit: &mut dyn FnMut(&mut G) -> Answer<Flow> = &mut |game| test(game).map(Flow::stop_if);
        Game::play(self, mv, visit).map(Flow::stopped)
    }

    fn pass<T>(&mut self, visit: impl FnOnce(&mut G) -> T) -> T {
        Game::sit_out(self, visit)
    }

    fn ends(&self, mv: G::Move) -> Option<(Cell, Cell)> {
        self.cells(mv)
    }

    fn in_check(&mut self) -> Answer<bool> {
        Game::in_check(self, Game::turn(self))
    }

    fn reached(&mut self, goal: Goal) -> Answer<bool> {
        Game::reached(self, goal)
    }

    fn finishers(&mut self, goal: Goal, out: &mut Vec<G::Move>) -> Answer<()> {
        Game::finishers(self, goal, out)
    }

    fn finishes_by(&mut self, mv: G::Move, goal: Goal) -> Answer<bool> {
        Game::finishes_by(self, mv, goal)
    }

    fn forcers(&mut self, goal: Goal, out: &mut Vec<G::Move>) -> Answer<()> {
        Game::forcers(self, goal, out)
    }

    fn enablers(&mut self, goal: Goal, out: &mut Vec<G::Move>) -> Answer<()> {
        Game::enablers(self, goal, out)
    }

    fn offers(&mut self, mv: G::Move) -> bool {
        Game::offers(self, mv)
    }

    fn likely_key(&self, mv: G::Move, next: Side) -> Option<u128> {
        Game::likely_key(self, mv, next)
    }

    fn is_futile(&mut self, loses: &mut dyn FnMut(&mut G) -> Answer<bool>) -> Answer<bool> {
        Game::is_futile(self, loses)
    }

    fn wanted_moves(&mut self, wanted: &Wanted, out: &mut Vec<G::Move>) -> Answer<()> {
        let first = out.len();
        Game::moves(self, out)?;
        let sketch = Game::sketch(self).unwrap_or_default();
        // Castling and en passant are always wanted.
        let is_wanted = |(from, to): (Cell, Cell)| {
            let castles = sketch.kinds[0] >> from.index() & 1 == 1 && from.index().abs_diff(to.index()) == 2;
            castles || (wanted[from.index()] | sketch.passed) >> to.index() & 1 == 1
        };
        out.extract_if(first.., |mv| !self.cells(*mv).is_none_or(is_wanted)).for_each(drop);
        Ok(())
    }

    fn sketch(&self) -> Option<Sketch> {
        Game::sketch(self)
    }

    fn merit(&mut self, mv: G::Move, role: Role) -> i32 {
        Game::merit(self, mv, role)
    }

    fn outlook(&mut self, role: Role) -> Answer<i32> {
        Game::outlook(self, role)
    }
}
