//! Moves before they are played, and the powers that they spring from.

use crate::board::Cell;
use crate::piece::{Kind, Landing, Mode, Side};
use crate::position::Event;
use smallvec::SmallVec;

/// What sort of move a [`Move`] is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Tag {
    Plain,
    /// A pawn's move over several cells, which may be taken en passant.
    Stride,
    EnPassant,
    /// The partner goes from the first cell to the second.
    Castling(Cell, Cell),
    /// The mover changes places with the man on the target.
    Swap,
    /// A man of the move's kind comes from the hand.
    Drop,
    /// No man moves.
    Null,
}

/// A move that has not been played.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Move {
    pub from: Cell,
    /// The cell to which the man goes first, and from which it walks.
    pub via: Option<Cell>,
    pub to: Cell,
    pub victim: Option<Cell>,
    pub hurdle: Option<Cell>,
    /// The kind whose walk the man uses.
    pub kind: Kind,
    pub tag: Tag,
}

impl Move {
    pub fn new(from: Cell, to: Cell, kind: Kind, tag: Tag) -> Move {
        Move { from, via: None, to, victim: None, hurdle: None, kind, tag }
    }

    /// The move by which no man moves.
    pub fn null() -> Move {
        Move::new(Cell::new(0), Cell::new(0), Kind::KING, Tag::Null)
    }

    /// The move of the man on `from` that uses a power in this way.
    #[inline]
    pub fn of(from: Cell, power: &Power, landing: Landing) -> Move {
        let tag = match (landing.passant, landing.victim) {
            (false, _) => Tag::Plain,
            (true, None) => Tag::Stride,
            (true, Some(_)) => Tag::EnPassant,
        };
        let Landing { to, victim, hurdle, .. } = landing;
        Move { from, via: (power.from != from).then_some(power.from), to, victim, hurdle, kind: power.kind, tag }
    }

    /// The cell from which the man walks.
    #[inline]
    pub fn start(&self) -> Cell {
        self.via.unwrap_or(self.from)
    }

    /// Whether it captures where it does not land.
    #[inline]
    pub fn strays(&self) -> bool {
        self.victim.is_some_and(|victim| victim != self.to)
    }

    /// Whether a man on the board makes the move.
    pub fn has_mover(&self) -> bool {
        !matches!(self.tag, Tag::Drop | Tag::Null)
    }
}

/// A walk that a man may use, and the cell from which it does so.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Power {
    pub from: Cell,
    pub kind: Kind,
    /// The side whose forward direction the walk takes.
    pub facing: Side,
    pub mode: Mode,
}

pub type Powers = SmallVec<[Power; 4]>;

/// What befalls a man of some side and kind, and on which cell.
#[derive(Clone, Copy)]
pub struct Incident {
    pub event: Event,
    pub side: Side,
    pub kind: Kind,
    pub cell: Cell,
}
