//! Options that change which play counts. Most give up some solutions to make a long problem tractable.

use super::Search;
use super::moves::Wanted;
use super::stage::{Arrival, Stage};
use crate::game::{Answer, Game};
use crate::piece::Side;
use crate::stipulation::Role;

/// All but `null_moves` bear on the root branch alone.
#[derive(Clone, Copy, Default, Hash, Debug)]
pub struct Restrictions {
    /// An attack that does not check must threaten to win in this many moves, or in self play in one fewer.
    pub threat: Option<u16>,
    /// An attack must leave the defender's king at most this many flights.
    pub flights: Option<usize>,
    pub non_trivial: Option<NonTrivial>,
    /// Play is given up once this side has nothing left but its king.
    pub mating_side: Option<Side>,
    /// A side that is not in check may pass, unless its opponent just has.
    pub null_moves: bool,
}

/// An attack must leave one defence at most that is not trivial, or use up some of a small allowance.
#[derive(Clone, Copy, Hash, Debug)]
pub struct NonTrivial {
    /// How many further non-trivial defences a line of play may meet in all.
    pub spare: u16,
    /// A defence is trivial if it loses in this many moves, or in direct and reflex play in one more.
    pub moves: u16,
}

/// The least half-moves that must be left, with the defender to move, for flights to be counted.
pub(super) const FLIGHTS_FROM: u16 = 4;

impl<'a, G: Game> Search<'a, G> {
    fn is_root(&self, stage: Stage) -> bool {
        stage.node == self.plan.root()
    }

    /// Whether some restriction may yet bear on battle play from this stage.
    pub(super) fn is_restricted(&self, stage: Stage) -> bool {
        let Restrictions { threat, flights, non_trivial, mating_side, null_moves } = self.restrictions;
        let limits_attacks = threat.is_some_and(|moves| stage.left >= 2 * moves)
            || (flights.is_some() && stage.left >= FLIGHTS_FROM)
            || non_trivial.is_some_and(|limit| stage.left > 2 * limit.moves + 1);
        null_moves || (self.is_root(stage) && (limits_attacks || mating_side.is_some()))
    }

    /// The restrictions as they stand at this stage, if the provers can take over there.
    pub(super) fn limits_of_attacker(&self, stage: Stage) -> Option<Restrictions> {
        let non_trivial = self.restrictions.non_trivial.map(|limit| NonTrivial { spare: stage.spare, ..limit });
        let applies = stage.turn().role == Role::Attack && !self.restrictions.null_moves;
        applies.then_some(Restrictions { non_trivial, ..self.restrictions })
    }

    pub(super) fn keeps_mating_man(&self, game: &G, stage: Stage) -> bool {
        let Some(side) = self.restrictions.mating_side.filter(|_| self.is_root(stage)) else { return true };
        // The first move may give that side a man.
        stage.arrival == Arrival::Diagram || game.has_more_than_kings(side)
    }

    /// With the defender to move: the stage from which its defences are played, if the attack is admitted.
    pub(super) fn admit_attack(&mut self, game: &mut G, stage: Stage<'a>) -> Answer<Option<Stage<'a>>> {
        if !self.is_root(stage) {
            return Ok(Some(stage));
        }
        if self.has_too_many_flights(game, stage)? || self.lacks_threat(game, stage)? {
            return Ok(None);
        }
        self.charge_non_trivial_defences(game, stage)
    }

    fn has_too_many_flights(&mut self, game: &mut G, stage: Stage<'a>) -> Answer<bool> {
        let Some(most) = self.restrictions.flights.filter(|_| stage.left >= FLIGHTS_FROM) else { return Ok(false) };
        let side = game.turn();
        let Some(home) = game.royals(side).first() else { return Ok(false) };
        let mut flights = 0;
        self.any_move(game, stage, Wanted::All, |_, game, _| {
            flights += usize::from(!game.royals(side).contains(home));
            Ok(flights > most)
        })
    }

    fn lacks_threat(&mut self, game: &mut G, stage: Stage<'a>) -> Answer<bool> {
        let Some(moves) = self.restrictions.threat.filter(|&moves| stage.left >= 2 * moves) else { return Ok(false) };
        // In set play and after the key there is no attack to judge.
        if !stage.arrival.is_move() || game.in_check(game.turn())? {
            return Ok(false);
        }
        // In self play the threat ends with the defender's move, unless the attacker may reach the goal too.
        let ends_with_defence = stage.left % 2 == 1 && stage.previous_turn().ends.is_empty();
        let Some(length) = (2 * moves).checked_sub(1 + u16::from(ends_with_defence)) else { return Ok(true) };
        let threat = Stage { floor: 0, ..stage.next(Arrival::NoMove).within(length) };
        Ok(!game.pass(|game| self.goes_on(game, threat))?)
    }

    fn charge_non_trivial_defences(&mut self, game: &mut G, stage: Stage<'a>) -> Answer<Option<Stage<'a>>> {
        let Some(limit) = self.restrictions.non_trivial.filter(|limit| stage.left > 2 * limit.moves + 1) else {
            return Ok(Some(stage));
        };
        let quick = 2 * limit.moves + 1 - stage.left % 2;
        let mut allowance = stage.spare.saturating_add(1);
        let is_exceeded = self.any_move(game, stage, Wanted::Promising, |search, game, way| {
            let next = Stage { floor: 0, ..stage.next(way.arrival()).within(quick) };
            if search.succeeds(game, next)? {
                return Ok(false);
            }
            let is_exceeded = allowance == 0;
            allowance = allowance.saturating_sub(1);
            Ok(is_exceeded)
        })?;
        Ok((!is_exceeded).then_some(Stage { spare: allowance, ..stage }))
    }
}
