//! Plus Chess.

use super::super::prelude::*;
use super::mars::drop_detours;

pub const ENTRIES: &[Entry] = &[Entry::new(
    "PlusChess",
    "A man on one of the four central squares may also capture from any other of them that is empty.",
    |_| rule(Plus { centre: Cells::NONE }),
)
.example("Stipulation #1\nPieces White Ka4 Qa5 Black Ka2 Qh2\nCondition PlusChess")];

struct Plus {
    centre: Cells,
}

impl Rule for Plus {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        self.centre = wiring.book.board().centre();
        wiring.powers(200);
        wiring.book.starts_elsewhere = true;
        wiring.reshapes(0);
        // Only repeated moves are taken away.
        wiring.promises(&[Promise::PairsListed]);
        Side::BOTH.into_iter().try_for_each(|side| wiring.claim(format!("the square from which {side:?} captures")))
    }

    fn reshape(&self, _: &mut Referee, _: Side, _: Cell, moves: &mut Vec<Move>, first: usize) {
        drop_detours(moves, first);
    }

    fn borrowers(&self, _: &Referee, _: Side) -> Cells {
        self.centre
    }

    fn may_lend_aim(&self, _: &Referee, _: Side, _: Piece, cell: Cell, _: Cell) -> bool {
        self.centre.contains(cell)
    }

    fn lending_cells(&self, _: &Referee, _: Side, cell: Cell, _: Cell) -> Cells {
        if self.centre.contains(cell) { self.centre } else { Cells::NONE }
    }

    fn powers(&self, referee: &mut Referee, _: Side, cell: Cell, powers: &mut Powers) {
        if self.centre.contains(cell) {
            let empty = self.centre.into_iter().filter(|&from| referee.position.is_free(from));
            let own = powers.clone();
            powers.extend(empty.flat_map(|from| {
                own.iter().filter(|power| power.mode.captures()).map(move |&power| Power {
                    from,
                    mode: Mode::Capture,
                    ..power
                })
            }));
        }
    }
}
