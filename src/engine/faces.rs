//! What a man may attack once it has moved.

use crate::board::{Cell, Cells};
use crate::piece::{Kind, Routes, Side};
use crate::rule::{Judged, Move, Promise, Referee, Rulebook};

/// Where the mover may capture after a move, if nothing else that the move does can bring a check.
#[inline]
pub fn field_after(referee: &Referee, mv: &Move) -> Option<Cells> {
    let (book, side) = (referee.book, referee.position.turn());
    match referee.judged_mover(mv, Judged::Turning) {
        Some(kind) => Some(Faces::of(book, kind, side).field(mv.to)),
        None => referee.foresee(mv).map(|kind| *book.army.routes(kind, side).field(mv.to)),
    }
}

/// The same for each outcome of a promotion, if the move does no more than that.
#[inline]
pub fn fields_after_promotion(referee: &Referee, mv: &Move) -> Option<impl Iterator<Item = Cells>> {
    let (book, side, to) = (referee.book, referee.position.turn(), mv.to);
    let is_plain = book.keeps(if mv.victim.is_some() { Promise::CapturesPlain } else { Promise::QuietMovesPlain });
    let promotes = referee.own_walker(mv).is_some_and(|kind| book.promotes(kind, side, to));
    let fields = book.promotions.iter().map(move |&kind| *book.army.routes(kind, side).field(to));
    (is_plain && promotes && book.promotes_plainly()).then_some(fields)
}

/// Where the mover may capture after a move that does no more than shift him, unless that gives check.
#[inline]
pub fn field_unless_check(referee: &Referee, mv: &Move) -> Option<Cells> {
    let (book, side) = (referee.book, referee.position.turn());
    let kind = (book.keeps(Promise::OnlyChecksAct) && mv.victim.is_none()).then(|| referee.plain_mover(mv))??;
    Some(*book.army.routes(kind, side).field(mv.to))
}

/// The walks with which a man may end a move.
#[derive(Clone, Copy)]
pub struct Faces<'a>(&'a Routes, Option<&'a Routes>);

impl Faces<'_> {
    #[inline]
    pub fn of(book: &Rulebook, kind: Kind, side: Side) -> Faces<'_> {
        let (first, second) = book.faces(kind);
        Faces(book.army.routes(first, side), second.map(|second| book.army.routes(second, side)))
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
