//! Boards that turn.

use super::super::prelude::*;
use crate::position::Passage;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "ActuatedRevolvingBoard",
        "After every move the board turns clockwise by a right angle, with its holes and imitators.",
        |_| rule(Revolving { whole: true, ..Revolving::default() }),
    )
    .example("Stipulation h#1.5\nPieces White Kh6 Rd7 Black Kf8\nCondition ActuatedRevolvingBoard"),
    Entry::new(
        "ActuatedRevolvingCentre",
        "After a move to or from one of the four central squares, those four turn clockwise by a right angle.",
        |_| rule(Revolving::default()),
    )
    .example("Stipulation h#1.5\nPieces White Kg6 Rh7 Ba2 Black Kf8\nCondition ActuatedRevolvingCentre"),
];

#[derive(Default)]
struct Revolving {
    whole: bool,
    turning: Cells,
    /// Those cells by fours, each in the order in which a man visits them.
    cycles: Vec<Vec<Cell>>,
}

/// Where a turn of the board takes a cell.
pub fn clockwise(board: &Board, cell: Cell) -> Option<Cell> {
    board.at(board.rank(cell), 7 - board.file(cell))
}

impl Revolving {
    fn is_actuated_by(&self, mv: &Move) -> bool {
        self.turning.contains(mv.from) || self.turning.contains(mv.to)
    }
}

impl Rule for Revolving {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        let board = wiring.book.board();
        if !board.is_standard() {
            return Err(Refusal::new("only the 8x8 board can revolve"));
        }
        self.turning = if self.whole { board.cells() } else { board.centre() };
        let cycle = |first| std::iter::successors(Some(first), |&cell| clockwise(board, cell)).take(4).collect();
        self.cycles = (self.turning & board.region(|file, rank| file < 4 && rank < 4)).into_iter().map(cycle).collect();
        wiring.effect(Stage::Aftermath, 50, Trigger::Always);
        if self.whole {
            wiring.effect(Stage::Settle, 0, Trigger::Watch);
        }
        Ok(())
    }

    fn effect(&self, stage: Stage, play: &mut Play) -> bool {
        let board = play.referee.board();
        if stage == Stage::Settle {
            // The squares that a pawn has just crossed turn too.
            let turned = |old: Passage| Passage { over: old.over.map(|cell| clockwise(board, cell?)), ..old };
            let passage = play.position().passage().map(turned);
            play.position().set_passage(passage);
            return true;
        }
        if self.is_actuated_by(&play.mv) {
            self.cycles.iter().for_each(|cycle| play.position().rotate(cycle));
        }
        true
    }

    fn foresee(&self, _: &Referee, mv: &Move, kind: Kind) -> Option<Kind> {
        (!self.is_actuated_by(mv)).then_some(kind)
    }
}
