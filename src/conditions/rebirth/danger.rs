//! Danger Circe.

use super::super::prelude::*;
use super::squares::{Homes, Subject};

pub const ENTRIES: &[Entry] = &[Entry::new(
    "DangerCirce",
    "A man that an enemy observes may also move to its Circe square, and capture there.",
    |_| rule(Danger(Homes::default())),
)
.example("Stipulation h#1\nPieces White Kh6 Rh7 Rg2 Black Kh8\nCondition DangerCirce")];

struct Danger(Homes);

impl Rule for Danger {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        self.0 = Homes::of(wiring.book);
        wiring.reshapes(5);
        // A man goes home alone.
        wiring.promises(&[Promise::PairsListed]);
        wiring.defines_check(100);
        Ok(())
    }

    fn reshape(&self, referee: &mut Referee, side: Side, cell: Cell, moves: &mut Vec<Move>, _: usize) {
        let Some(home) = self.home(referee, side, cell) else { return };
        let captures = referee.position.side(!side).contains(home);
        if (captures || referee.position.is_free(home)) && referee.is_observed(!side, cell, Level::Observer) {
            let kind = referee.position.man(cell).kind;
            moves.push(Move { victim: captures.then_some(home), ..Move::new(cell, home, kind, Tag::Plain) });
        }
    }

    fn check(&self, referee: &mut Referee, side: Side, usual: CheckTest) -> bool {
        // With no other rule in force, every capture that can be generated can be played, and fells its victim alone.
        if !(referee.book.has_one_rule() && referee.book.keeps(Promise::CapturesPlain)) {
            return referee.could_lose_royal(side);
        }
        let royals = referee.position.royals(side);
        usual.holds(referee, side)
            || referee.position.side(!side).into_iter().any(|cell| {
                self.home(referee, !side, cell).is_some_and(|home| royals.contains(home))
                    && referee.is_observed(side, cell, Level::Observer)
            })
    }
}

impl Danger {
    /// The Circe square of the man on `cell`, unless it stands there.
    fn home(&self, referee: &Referee, side: Side, cell: Cell) -> Option<Cell> {
        let man = referee.position.man(cell);
        self.0.home(referee.book, Subject { man, side, cell }, None).filter(|&home| home != cell)
    }
}
