//! The modality Cage: a man is reborn where it could only capture.

use super::super::prelude::*;
use super::choices::IfOccupied;
use super::revival::{Candidate, Fate};
use super::squares::Rebirth;
use crate::rule::Pick;

impl Rebirth {
    /// Carries out the rebirth in a cage of the capturer's choice. While a cage is tried, no other man is caged.
    pub(super) fn revive_in_cage(&self, play: &mut Play, candidate: &Candidate, reborn: Piece) -> Fate {
        if play.referee.holds(self.caging) {
            return Fate::Lost;
        }
        let cells = play.referee.board().cells() - play.referee.position.holes();
        // A pawn may be caged by one promotion and not by another.
        let may_cage = |play: &mut Play, cell: Cell| play.any_fork(|play| self.cage(play, candidate, reborn, cell));
        match play.choose_passing(cells, may_cage) {
            Pick::Passes(cell) if self.cage(play, candidate, reborn, cell) => Fate::Reborn,
            Pick::NonePasses if self.choices.if_occupied != IfOccupied::NoCapture => Fate::Lost,
            _ => Fate::Barred,
        }
    }

    /// Puts the man on `cell`, and tells whether it has no legal move from there but captures.
    fn cage(&self, play: &mut Play, candidate: &Candidate, reborn: Piece, cell: Cell) -> bool {
        let escapes = |referee: &mut Referee| {
            referee.with_list(|referee, moves| {
                referee.moves_of(candidate.side, cell, moves);
                moves.iter().any(|mv| mv.victim.is_none() && referee.is_legal(mv))
            })
        };
        let is_caged = |play: &mut Play| {
            let ask = |referee: &mut Referee| referee.latched(self.caging, escapes);
            play.position().at(cell).is_none() || play.referee.with_turn(candidate.side, ask) == Some(false)
        };
        self.revive_on(play, candidate, reborn, cell, is_caged) == Fate::Reborn
    }
}
