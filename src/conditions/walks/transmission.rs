//! Transmission Menace.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[Entry::new(
    "TransmissionMenace",
    "A man also walks like the enemies that observe it by their own walks.",
    |_| rule(Transmission(Latch::default())),
)
.example("Stipulation h#1.5\nPieces White Kc3 Bb3 Black Kc1\nCondition TransmissionMenace")];

struct Transmission(Latch);

impl Rule for Transmission {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        self.0 = wiring.latch();
        wiring.powers(120);
        Ok(())
    }

    /// While the observers of one man are sought, every man walks as it usually does.
    fn borrowers(&self, referee: &Referee, _: Side) -> Cells {
        if referee.holds(self.0) { Cells::NONE } else { Cells::ALL }
    }

    fn may_lend_aim(&self, referee: &Referee, side: Side, _: Piece, cell: Cell, target: Cell) -> bool {
        let lends = |enemy: Cell| {
            let kind = referee.position.man(enemy).kind;
            referee.aims(side, kind, cell, target)
                && (referee.aims(!side, kind, enemy, cell) || referee.position.is_passing(cell))
        };
        referee.within_range(!side, referee.position.side(!side), cell).into_iter().any(lends)
    }

    fn powers(&self, referee: &mut Referee, side: Side, cell: Cell, powers: &mut Powers) {
        let kinds = referee
            .latched(self.0, |referee| referee.observing_kinds(!side, cell, Level::Geometry))
            .unwrap_or_default();
        powers.extend(kinds.into_iter().map(|kind| Power { kind, ..referee.own_power(side, cell) }));
    }
}
