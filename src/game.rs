//! What the search needs to know about a game.

mod guide;
mod restrictable;
mod searchable;

pub use guide::{Advice, Chart, Detour, Geometry, Guide, Place, SKETCHED_KINDS, Sketch, Toil, Veto, Wanted};
pub use restrictable::Restrictable;
pub use searchable::{Horizon, Searchable, bring_forward, some_finisher_reaches};

use crate::board::{Cell, Cells};
use crate::piece::{Kind, Piece, Side};
use crate::position::Record;
use crate::stipulation::Goal;
use bitvec::vec::BitVec;
use std::fmt::Debug;

pub use crate::position::{Answer, Flow, Halt};

/// Which part a side plays, for ordering its moves.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Role {
    /// Wants to reach the goal.
    Attacker,
    /// Wants to keep the other side from reaching it.
    Defender,
    /// Wants to avoid being forced to reach it.
    Unwilling,
}

/// A position under some rules, which can play moves and take them back.
pub trait Game: Clone + Send + Sync {
    /// A move not yet played. It may prove illegal, or have several outcomes, such as promotions.
    type Move: Copy + Eq + Send + Sync + Debug;

    /// Tells an outcome from the others of its move.
    type Fork;

    /// The side to move.
    fn turn(&self) -> Side;

    /// Appends the moves of the side to move, each once.
    fn moves(&mut self, out: &mut Vec<Self::Move>) -> Answer<()>;

    /// Appends those of [`Game::moves`] that may reach the goal, and perhaps others of them.
    fn finishers(&mut self, _goal: Goal, out: &mut Vec<Self::Move>) -> Answer<()> {
        self.moves(out)
    }

    /// Appends those after which every reply reaches the goal, and perhaps others of them.
    fn forcers(&mut self, _goal: Goal, out: &mut Vec<Self::Move>) -> Answer<()> {
        self.moves(out)
    }

    /// Appends those after which some reply reaches the goal, and perhaps others of them.
    fn enablers(&mut self, _goal: Goal, out: &mut Vec<Self::Move>) -> Answer<()> {
        self.moves(out)
    }

    /// Whether a move of another position is known to be one that [`Game::play`] may be given here.
    fn offers(&mut self, _mv: Self::Move) -> bool {
        false
    }

    /// See [`Searchable::likely_key`].
    fn likely_key(&self, _mv: Self::Move, _next: Side) -> Option<u128> {
        None
    }

    /// Whether the defence just played has a reply that costs the attacker no move, after which the defender loses.
    fn is_futile(&mut self, _loses: &mut dyn FnMut(&mut Self) -> Answer<bool>) -> Answer<bool> {
        Ok(false)
    }

    /// The cells that the record of a move will have as `from` and `to`, if that is known before it is played.
    fn cells(&self, _mv: Self::Move) -> Option<(Cell, Cell)> {
        None
    }

    /// Visits each legal outcome of one of [`Game::moves`], in a fixed order, and takes it back.
    /// Returns [`Flow::Stop`] as soon as a visit does.
    fn play(&mut self, mv: Self::Move, visit: impl FnMut(&mut Self) -> Answer<Flow>) -> Answer<Flow>;

    /// Whether some outcome of a move reaches the goal, and is legal or excused by it.
    fn finishes_by(&mut self, mv: Self::Move, goal: Goal) -> Answer<bool> {
        self.play(mv, |game| game.reached(goal).map(Flow::stop_if)).map(Flow::stopped)
    }

    /// Like [`Game::play`], but also visits the outcomes that leave the mover in check.
    fn play_exposed(&mut self, mv: Self::Move, visit: impl FnMut(&mut Self) -> Answer<Flow>) -> Answer<Flow>;

    /// Which outcome of its move has just been played.
    fn fork(&self) -> Self::Fork;

    /// Like [`Game::play`], or [`Game::play_exposed`] if `exposed`, but leaves out the outcomes before this one.
    fn play_from(
        &mut self,
        mv: Self::Move,
        fork: &Self::Fork,
        exposed: bool,
        visit: impl FnMut(&mut Self) -> Answer<Flow>,
    ) -> Answer<Flow>;

    /// The moves of the side to move of which the rules do not say whether they are legal.
    fn doubtful_moves(&mut self) -> Vec<Record> {
        Vec::new()
    }

    /// Visits the position after a move that changes nothing, as in threats and set play.
    fn pass<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> T;

    /// Visits the position with the other side to move again, as in series play: its last move stays the last.
    fn sit_out<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> T {
        self.pass(visit)
    }

    fn in_check(&mut self, side: Side) -> Answer<bool>;

    /// Whether the side to move has a legal move.
    fn can_move(&mut self) -> Answer<bool>;

    /// Whether the move just played has reached the goal.
    fn reached(&mut self, goal: Goal) -> Answer<bool>;

    /// The move just played.
    fn record(&self) -> Record;

    /// How early to try a move; higher comes first. It never changes an answer.
    fn merit(&mut self, _mv: Self::Move, _role: Role) -> i32 {
        0
    }

    /// How good the defence just played looks. It never changes an answer.
    fn outlook(&mut self, _role: Role) -> Answer<i32> {
        // A check leaves few replies, whatever the rules.
        Ok(100 * i32::from(self.in_check(self.turn())?))
    }

    /// The position as a guide reads it, in a game that has a [`Geometry`].
    fn sketch(&self) -> Option<Sketch> {
        None
    }

    fn men(&self) -> impl Iterator<Item = (Cell, Piece)>;

    fn royals(&self, side: Side) -> Cells {
        self.men().filter(|(_, man)| man.is_royal() && man.owner.includes(side)).map(|(cell, _)| cell).collect()
    }

    fn has_more_than_kings(&self, side: Side) -> bool {
        self.men().any(|(_, man)| man.owner.includes(side) && man.kind != Kind::KING)
    }

    /// A hash of all that bears on further play, the side to move included.
    fn key(&self) -> u128;

    /// Appends all that the key hashes, without loss.
    fn pack(&self, out: &mut BitVec<u64>);
}
