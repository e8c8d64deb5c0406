//! What all mummers share: of a side's legal moves, only the greatest by some measure may be played.

use super::super::prelude::*;
use crate::stipulation::Goal;

pub const STRICTNESS: &[Param] = &[Param::Word("exact"), Param::Word("ultra")];

/// A way of ranking moves.
pub trait Measure: Send + Sync + 'static {
    /// Asks for what the measure needs, such as a slot for the last move.
    fn wire(&mut self, _wiring: &mut Wiring) -> Result<(), Refusal> {
        Ok(())
    }

    fn of(&self, referee: &mut Referee, side: Side, mv: &Move) -> u32;

    /// The measure as data, for a side that must play its greatest legal move.
    fn law(&self, _side: Side) -> Option<Law> {
        None
    }

    /// Notes the move just played, if [`Measure::wire`] asked for an effect.
    fn remember(&self, _play: &mut Play) {}

    /// Forgets it, if [`Measure::wire`] asked to follow passes.
    fn forget(&self, _position: &mut Position) {}
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    /// The greatest of the legal moves.
    Regular,
    /// The greatest of all moves; if that is illegal, the side cannot go on, but is not mated.
    Exact,
    /// The greatest of all moves, which must measure more than 0. Only such a capture gives check.
    Ultra,
}

/// Whom a mummer binds.
#[derive(Clone, Copy)]
pub enum Bound {
    Side(Side),
    Both,
    Defender,
}

pub struct Mummer<M> {
    pub measure: M,
    pub bound: Bound,
    pub strictness: Strictness,
}

impl<M: Measure> Mummer<M> {
    /// The mummer for the side that the keyword names, or for both.
    pub fn read(args: &Args, measure: M) -> Result<Mummer<M>, Refusal> {
        let strictness = match args.one_of(&["exact", "ultra"])? {
            Some("exact") => Strictness::Exact,
            Some(_) => Strictness::Ultra,
            None => Strictness::Regular,
        };
        Ok(Mummer { measure, bound: args.side().map_or(Bound::Both, Bound::Side), strictness })
    }

    fn binds(&self, side: Side) -> bool {
        !matches!(self.bound, Bound::Side(only) if only != side)
    }

    /// The measure that a move of `side` must have.
    fn required(&self, referee: &mut Referee, side: Side, moves: &[Move]) -> Option<u32> {
        let mut ranked: smallvec::SmallVec<[(u32, &Move); 64]> =
            moves.iter().map(|mv| (self.measure.of(referee, side, mv), mv)).collect();
        ranked.sort_unstable_by_key(|&(measure, _)| std::cmp::Reverse(measure));
        let least = ranked.last()?.0;
        match self.strictness {
            Strictness::Regular => {
                ranked.iter().find(|&&(measure, mv)| measure == least || is_playable(referee, mv)).map(|pair| pair.0)
            }
            Strictness::Exact => Some(ranked[0].0),
            Strictness::Ultra => Some(ranked[0].0.max(1)),
        }
    }
}

/// Whether a move is legal, or is excused for leaving its king in check by the goal that it reaches.
fn is_playable(referee: &mut Referee, mv: &Move) -> bool {
    let (side, goal) = (referee.position.turn(), referee.book.exposing_goal);
    let reaches = |after: &mut Referee| match goal {
        Some(Goal::AutoMate) => after.is_mated_outright(side),
        _ => after.is_double_mate(),
    };
    let is_excused = |referee: &mut Referee| referee.any_outcome(mv, Guard::Exposed, reaches);
    referee.is_legal(mv) || (goal.is_some() && referee.latched(Latch::MATE_TEST, is_excused) == Some(true))
}

impl<M: Measure> Rule for Mummer<M> {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        if let Bound::Defender = self.bound {
            self.bound = Bound::Side(wiring.setup.defender);
        }
        for side in Side::BOTH.into_iter().filter(|&side| self.binds(side)) {
            wiring.claim(format!("which move {side:?} must play"))?;
        }
        self.measure.wire(wiring)?;
        let only = if let Bound::Side(side) = self.bound { Some(side) } else { None };
        wiring.selects_for(only, 100, self.strictness == Strictness::Ultra);
        if self.strictness == Strictness::Ultra {
            wiring.bans_sights(Level::Observation);
        }
        if let (Bound::Side(side), Strictness::Regular) = (self.bound, self.strictness)
            && wiring.book.exposing_goal.is_none()
            && let Some(law) = self.measure.law(side)
        {
            wiring.amounts_to(vec![law]);
        }
        Ok(())
    }

    fn select(&self, referee: &mut Referee, moves: &mut Vec<Move>, first: usize) {
        // The tests for mate and stalemate select only if another rule needs that, and this one has no say in them.
        if self.strictness == Strictness::Exact
            && (referee.holds(Latch::MOBILITY_TEST) || referee.holds(Latch::MATE_TEST))
        {
            return;
        }
        let side = referee.position.turn();
        let required = self.required(referee, side, &moves[first..]);
        retain_from(moves, first, |mv| Some(self.measure.of(referee, side, mv)) == required);
    }

    fn allows_sight(&self, referee: &mut Referee, side: Side, sight: &Move) -> bool {
        let is_greatest = |referee: &mut Referee| {
            referee.with_list(|referee, moves| {
                referee.generate_unselected(side, moves);
                moves.push(*sight);
                self.required(referee, side, moves) == Some(self.measure.of(referee, side, sight))
            })
        };
        !self.binds(side) || referee.latched(Latch::SHARED, is_greatest).unwrap_or(true)
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        self.measure.remember(play);
        true
    }

    fn passed(&self, referee: &mut Referee) {
        self.measure.forget(&mut referee.position);
    }
}
