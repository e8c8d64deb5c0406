//! Influencer.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[Entry::new(
    "Influencer",
    "When a man other than a king has moved, the enemies beside it, kings excepted, become pawns; on the first or \
     last rank they take its kind instead.",
    |_| rule(Influencer { around: Vec::new() }),
)
.example("Stipulation h#1.5\nPieces White Kf5 Re7 Black Kh4 Bh6 Bd6\nCondition Influencer")];

struct Influencer {
    /// The cells beside each cell.
    around: Vec<Cells>,
}

impl Influencer {
    /// The men of `enemy` that `man` changes by coming to `cell`.
    fn subjects(&self, position: &Position, enemy: Side, man: Piece, cell: Cell) -> Cells {
        if man.is_royal() {
            Cells::NONE
        } else {
            self.around[cell.index()] & (position.side(enemy) - position.all_royals())
        }
    }
}

impl Rule for Influencer {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        self.around = wiring.book.board().tabulate(|cell| wiring.book.board().around(cell));
        wiring.effect(Stage::Aftermath, 90, Trigger::Always);
        // A king influences no man.
        wiring.promises(&[Promise::FreeFlights]);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let (book, enemy) = (play.referee.book, !play.side);
        for mover in play.swapped().into_iter().chain(play.movers()) {
            let influencer = play.position().man(mover);
            let subjects = self.subjects(&play.referee.position, enemy, influencer, mover);
            if subjects.is_empty() {
                continue;
            }
            let near = |(dx, dy): (i8, i8)| {
                book.board().step(mover, Step::new(dx, dy)).filter(|&cell| subjects.contains(cell))
            };
            for cell in
                [(1, 0), (0, 1), (-1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)].into_iter().filter_map(near)
            {
                let at_an_end = book.promotion_cells[enemy].contains(cell) || enemy.rank(book.board(), cell) == 0;
                let man = play.position().man(cell);
                play.position().alter(
                    cell,
                    man.as_kind(if at_an_end { influencer.kind } else { Kind::PAWN }),
                    Reason::Aside,
                );
                if !play.promote(cell, enemy) {
                    return false;
                }
            }
        }
        true
    }

    fn foresee(&self, referee: &Referee, mv: &Move, kind: Kind) -> Option<Kind> {
        let position = &referee.position;
        self.subjects(position, !position.turn(), position.man(mv.from), mv.to).is_empty().then_some(kind)
    }
}
