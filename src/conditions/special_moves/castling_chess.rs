//! Castling with any man, anywhere.

use super::super::prelude::*;
use crate::piece::leaps;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "CastlingChess",
        "A king may castle with any man at least three squares away on an open rank, file or diagonal: it goes two \
         squares towards that man, which goes to the square crossed. It may not do so out of check or across it.",
        |_| Anywhere::read(false),
    )
    .example("Stipulation h+1\nPieces White Kg5 Pa5 Black Kd8 Qb7 Se8\nCondition CastlingChess"),
    Entry::new("Rokagogo", "As CastlingChess, but only with a rook, along a rank or a file.", |_| Anywhere::read(true))
        .example("Stipulation 001\nPieces White Kd4 Rh4\nOption NoBk\nCondition Rokagogo"),
];

struct Anywhere {
    rooks_only: bool,
    steps: Vec<Step>,
}

impl Anywhere {
    fn read(rooks_only: bool) -> Result<Box<dyn Rule>, Refusal> {
        let diagonals = leaps(1, 1).into_iter().filter(|_| !rooks_only);
        rule(Anywhere { rooks_only, steps: leaps(1, 0).into_iter().chain(diagonals).collect() })
    }
}

impl Rule for Anywhere {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.book.castlings.clear();
        wiring.adds_pairs(5);
        Ok(())
    }

    fn reshape(&self, referee: &mut Referee, side: Side, cell: Cell, moves: &mut Vec<Move>, _: usize) {
        if referee.position.man(cell).kind != Kind::KING || !referee.walks_as_itself(side, cell) {
            return;
        }
        let board = referee.board();
        for &step in &self.steps {
            let line: smallvec::SmallVec<[Cell; 16]> = std::iter::successors(board.step(cell, step), |&at| {
                board.step(at, step).filter(|_| referee.position.is_free(at))
            })
            .collect();
            if let [crossed, to, .., partner] = line[..]
                && partner != cell
                && referee.position.at(partner).is_some_and(|man| !self.rooks_only || man.kind == Kind::ROOK)
                && referee
                    .latched(Latch::SHARED, |referee| !referee.in_check(side) && referee.may_cross(side, cell, crossed))
                    == Some(true)
            {
                moves.push(Move::new(cell, to, Kind::KING, Tag::Castling(partner, crossed)));
            }
        }
    }
}
