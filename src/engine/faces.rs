//! What a man may attack once it has moved.

use crate::board::{Cell, Cells};
use crate::piece::{Kind, Routes, Side};
use crate::rule::{Move, Referee, Rulebook};

/// Where the mover may capture after a move, if nothing else that the move does can bring a check.
#[inline]
pub fn field_after(referee: &Referee, mv: &Move) -> Option<Cells> {
    let kind = referee.known_mover(mv).or_else(|| referee.foresee(mv))?;
    Some(Faces::of(referee.book, kind, referee.position.turn()).field(mv.to))
}

/// The walks with which a man may end a move.
#[derive(Clone, Copy)]
pub struct Faces<'a>(&'a Routes, Option<&'a Routes>);

impl Faces<'_> {
    #[inline]
    pub fn of(book: &Rulebook, kind: Kind, side: Side) -> Faces<'_> {
        Faces(book.army.routes(kind, side), book.other_face(kind).map(|other| book.army.routes(other, side)))
    }

    /// Where the man may capture from a cell.
    #[inline]
    pub fn field(self, cell: Cell) -> Cells {
        self.either(|routes| *routes.field(cell))
    }

    #[inline]
    pub fn either(self, cells: impl Fn(&Routes) -> Cells) -> Cells {
        cells(self.0) | self.1.map_or(Cells::NONE, cells)
    }
}
