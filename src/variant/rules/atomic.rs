//! Captures that explode.

use super::prelude::*;

pub fn build(_: &Variant, _: &State, arg: &str) -> Built {
    bare(arg, Atomic)
}

struct Atomic;

impl Rule for Atomic {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.book.allow_regicide();
        // A game that is over has one king.
        wiring.book.any_royals |= wiring.setup.goals.is_empty();
        let board = wiring.book.army.board();
        wiring.book.blasts = board.tabulate(|cell| board.around(cell) | cell.into());
        wiring.effect(Stage::Aftermath, 50, Trigger::Capture);
        wiring.defines_check(50);
        wiring.ends_games(false);
        // The rule only removes men and lifts checks, and only a capture blows a king up.
        wiring.promises(&[
            Promise::CheckNeedsAttack,
            Promise::FreeFlights,
            Promise::OnlyMoverArrives,
            Promise::MateNeedsCheck,
            Promise::MateNeedsStandstill,
            Promise::BlastsKnown,
        ]);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let (book, centre, side) = (play.referee.book, play.mv.to, play.side);
        let position = play.position();
        let kings = position.royals(side).len();
        for cell in book.blasts[centre.index()] & position.filled() {
            if cell == centre || !book.army.is_pawn(position.man(cell).kind) {
                position.remove(cell, Reason::Aside);
            }
        }
        position.royals(side).len() == kings
    }

    fn check(&self, referee: &mut Referee, side: Side, usual: CheckTest) -> bool {
        let apart =
            |other: Cell| !(referee.book.blasts[other.index()] - other.into()).meets(referee.position.royals(side));
        referee.position.king(!side).is_some_and(apart) && usual.holds(referee, side)
    }

    fn outcome(&self, referee: &mut Referee) -> Option<Outcome> {
        let (position, side) = (&referee.position, referee.position.turn());
        [(side, Outcome::Lost), (!side, Outcome::Won)]
            .into_iter()
            .find(|end| position.king(end.0).is_none())
            .map(|end| end.1)
    }
}
