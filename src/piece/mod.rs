//! Men: whose they are, what marks they bear and how they walk.

mod army;
mod attribute;
mod basin;
mod betza;
mod catalogue;
mod fan;
mod routes;
mod side;
mod walk;
mod ways;

pub use army::{Army, ArmyError, Species};
pub use attribute::Attrs;
pub use betza::parse as parse_betza;
pub use catalogue::Class;
pub use routes::{Ground, Landing, Routes};
pub use side::{BySide, Owner, Side};
pub use walk::{Heading, Leg, Line, Mode, Walk, Zone, leaps};
pub use ways::Way;

use crate::board::Cell;

/// What sort of man a piece is: an index into an [`Army`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Kind(u8);

/// What a man is roughly worth in pawns: each of [`Kind::ORTHODOX`], and then any other.
pub const WORTH: [i32; 7] = [0, 1, 9, 3, 5, 3, 4];

impl Kind {
    pub const KING: Kind = Kind(0);
    pub const PAWN: Kind = Kind(1);
    pub const QUEEN: Kind = Kind(2);
    pub const KNIGHT: Kind = Kind(3);
    pub const ROOK: Kind = Kind(4);
    pub const BISHOP: Kind = Kind(5);

    /// The orthodox men, in the order of their indices.
    pub const ORTHODOX: [Kind; 6] = [Kind::KING, Kind::PAWN, Kind::QUEEN, Kind::KNIGHT, Kind::ROOK, Kind::BISHOP];

    /// The reverse of [`Kind::index`].
    pub const fn from_index(index: usize) -> Kind {
        Kind(index as u8)
    }

    /// The built-in kind with this English code, in lower case.
    pub fn built_in(code: &str) -> Kind {
        let index = crate::language::Group::Walk.keywords().position(|keyword| keyword.name() == code);
        Kind(index.expect("the code is a keyword") as u8)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub const fn is_orthodox(self) -> bool {
        self.index() < Kind::ORTHODOX.len()
    }
}

/// One man.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Piece {
    pub kind: Kind,
    pub owner: Owner,
    /// A king is royal only if it bears [`Attrs::ROYAL`], which it gets when play is set up.
    pub attrs: Attrs,
    /// Where it stood in the diagram; `None` for a man that appeared later.
    pub origin: Option<Cell>,
}

impl Piece {
    pub fn new(kind: Kind, owner: impl Into<Owner>) -> Piece {
        Piece { kind, owner: owner.into(), attrs: Attrs::NONE, origin: None }
    }

    #[inline]
    pub fn is(self, attrs: Attrs) -> bool {
        self.attrs.meets(attrs)
    }

    #[inline]
    pub fn is_royal(self) -> bool {
        self.is(Attrs::ROYAL)
    }

    pub fn with(self, attrs: Attrs) -> Piece {
        Piece { attrs: self.attrs | attrs, ..self }
    }

    pub fn without(self, attrs: Attrs) -> Piece {
        Piece { attrs: self.attrs - attrs, ..self }
    }

    pub fn as_kind(self, kind: Kind) -> Piece {
        Piece { kind, ..self }
    }

    pub fn owned_by(self, owner: impl Into<Owner>) -> Piece {
        Piece { owner: owner.into(), ..self }
    }
}
