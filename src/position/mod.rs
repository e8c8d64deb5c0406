//! The state of a game, with a journal that takes any change back.

mod answer;
mod change;
mod deadline;
mod edit;
mod key;

pub use answer::{Answer, Flow, Halt};
pub use change::{Change, Event, Hidden, Note, Reason, Record};
pub use deadline::Deadline;

use crate::board::{Cell, Cells, MAX_CELLS};
use crate::piece::{BySide, Kind, Piece, Side};
use bitvec::vec::BitVec;
use smallvec::SmallVec;

/// A pawn's step of several cells, while it can be captured en passant.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Passage {
    /// The cells that it crossed.
    pub over: [Option<Cell>; 2],
    /// Where it stands.
    pub pawn: Cell,
    /// The side that made the step.
    pub by: Side,
}

impl Passage {
    pub fn crossed(self) -> Cells {
        self.over.into_iter().flatten().collect()
    }
}

/// A word of state that a rule keeps. Slots are always part of the key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct Slot(u8);

/// What is cheaper to copy than to journal.
#[derive(Clone, Copy, Debug)]
struct Header {
    turn: Side,
    key: u128,
    castling: Cells,
    passage: Option<Passage>,
    /// Where in the journal the latest move begins.
    last_move: usize,
}

/// A point to which a position can be taken back.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    header: Header,
    journal: usize,
    moves: usize,
}

/// Men, rights and rules' memories. Each edit keeps the key and the journal in step with the board.
#[derive(Clone, Debug)]
pub struct Position {
    men: [Option<Piece>; MAX_CELLS],
    sides: BySide<Cells>,
    /// The cells of each orthodox kind, and last those of all other men.
    kinds: [Cells; 7],
    royals: Cells,
    holes: Cells,
    /// Men under the board, each below a cell, latest last.
    buried: Vec<(Cell, Piece)>,
    /// Men in hand, sorted.
    hands: BySide<Vec<Kind>>,
    slots: SmallVec<[u64; 8]>,
    origins_count: bool,
    header: Header,
    journal: Vec<Change>,
    /// The header before each move of the journal.
    earlier: Vec<Header>,
}

impl Position {
    /// An empty board. Positions that differ only in their men's origins share a key unless `origins_count`.
    pub fn empty(turn: Side, origins_count: bool) -> Position {
        Position {
            men: [None; MAX_CELLS],
            sides: BySide::default(),
            kinds: [Cells::NONE; 7],
            royals: Cells::NONE,
            holes: Cells::NONE,
            buried: Vec::new(),
            hands: BySide::default(),
            slots: SmallVec::new(),
            origins_count,
            header: Header { turn, key: 0, castling: Cells::NONE, passage: None, last_move: 0 },
            journal: Vec::new(),
            earlier: Vec::new(),
        }
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Side {
        self.header.turn
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Option<Piece> {
        self.men[cell.index()]
    }

    /// The man on a cell that is known to be filled.
    #[inline]
    pub fn man(&self, cell: Cell) -> Piece {
        self.at(cell).expect("the cell holds a man")
    }

    pub fn men(&self) -> impl Iterator<Item = (Cell, Piece)> {
        self.filled().into_iter().map(|cell| (cell, self.man(cell)))
    }

    /// The cells of the men that a side may move, neutrals included.
    #[inline]
    pub fn side(&self, side: Side) -> Cells {
        self.sides[side]
    }

    #[inline]
    pub fn neutrals(&self) -> Cells {
        self.sides[Side::White] & self.sides[Side::Black]
    }

    #[inline]
    pub fn filled(&self) -> Cells {
        self.sides[Side::White] | self.sides[Side::Black]
    }

    /// Whether a cell holds neither a man nor a hole.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.at(cell).is_none() && !self.holes.contains(cell)
    }

    #[inline]
    pub fn royals(&self, side: Side) -> Cells {
        self.royals & self.sides[side]
    }

    #[inline]
    pub fn all_royals(&self) -> Cells {
        self.royals
    }

    /// A side's first royal man.
    #[inline]
    pub fn king(&self, side: Side) -> Option<Cell> {
        self.royals(side).first()
    }

    #[inline]
    pub fn holes(&self) -> Cells {
        self.holes
    }

    pub fn buried(&self) -> &[(Cell, Piece)] {
        &self.buried
    }

    pub fn hand(&self, side: Side) -> &[Kind] {
        &self.hands[side]
    }

    /// The home cells of the kings and partners that may still castle.
    #[inline]
    pub fn castling(&self) -> Cells {
        self.header.castling
    }

    #[inline]
    pub fn passage(&self) -> Option<Passage> {
        self.header.passage
    }

    /// Whether the man on `cell` has just passed a cell on which it may be captured.
    #[inline]
    pub fn is_passing(&self, cell: Cell) -> bool {
        self.passage().is_some_and(|passage| passage.pawn == cell)
    }

    #[inline]
    pub fn slot(&self, slot: Slot) -> u64 {
        self.slots[usize::from(slot.0)]
    }

    pub fn slots(&self) -> &[u64] {
        &self.slots
    }

    /// The changes of the move being played, or just played. A pass has none.
    #[inline]
    pub fn last_move(&self) -> &[Change] {
        &self.journal[self.header.last_move..]
    }

    /// How many moves and passes have been begun since the start of play.
    pub fn plies(&self) -> usize {
        self.earlier.len()
    }

    /// The position before the move being played, or just played.
    pub fn before_last_move(&self) -> Position {
        let mut before = self.clone();
        if self.plies() > 0 {
            before.take_back();
        }
        before
    }

    /// The cells that were filled in [`Position::before_last_move`].
    pub fn filled_before_last_move(&self) -> Cells {
        self.last_move().iter().rev().fold(self.filled(), |filled, change| match *change {
            Change::Moved { from, to, .. } => (filled - to.into()) | from.into(),
            Change::Removed { cell, .. } => filled | cell.into(),
            Change::Added { cell, .. } => filled - cell.into(),
            _ => filled,
        })
    }

    /// Whether a buried man would lie bare once the man on `cell` has left.
    pub fn may_uncover(&self, cell: Cell) -> bool {
        self.buried.iter().any(|&(grave, _)| grave == cell || self.is_free(grave))
    }

    /// How many men of a side are of a kind.
    pub fn count(&self, side: Side, kind: Kind) -> usize {
        self.of_kind(side, kind).len()
    }

    #[inline]
    pub fn of_kind(&self, side: Side, kind: Kind) -> Cells {
        self.of_kind_among(self.side(side), kind)
    }

    /// Those of some cells that hold a man of this kind.
    #[inline]
    pub fn of_kind_among(&self, cells: Cells, kind: Kind) -> Cells {
        let men = cells & self.kinds[family(kind)];
        if kind.is_orthodox() { men } else { men.into_iter().filter(|&cell| self.man(cell).kind == kind).collect() }
    }

    /// The cells of the men of each orthodox kind, and last those of all others.
    #[inline]
    pub fn by_kind(&self) -> &[Cells; 7] {
        &self.kinds
    }

    /// The cell and the man that [`Position::remember_man`] put in a slot.
    pub fn remembered_man(&self, slot: Slot) -> Option<(Cell, Piece)> {
        self.slot(slot).checked_sub(1).map(key::decode)
    }

    /// The cell that [`Position::remember_cell`] put in a slot.
    pub fn remembered_cell(&self, slot: Slot) -> Option<Cell> {
        self.slot(slot).checked_sub(1).map(|index| Cell::new(index as usize))
    }

    /// A hash of everything that bears on further play.
    #[inline]
    pub fn key(&self) -> u128 {
        self.header.key ^ key::of_rights(self.header.turn, self.header.castling, self.header.passage)
    }

    /// The key if a man went to an empty cell and all else stayed, but that no capture en passant were left.
    #[inline]
    pub fn key_after_shift(&self, from: Cell, to: Cell, turn: Side) -> u128 {
        let [old, new] = [from, to].map(|cell| key::of_man(self.code(cell, self.man(from))));
        self.header.key ^ old ^ new ^ key::of_rights(turn, self.header.castling, None)
    }

    /// Appends everything that the key hashes, without loss.
    pub fn pack(&self, out: &mut BitVec<u64>) {
        let mut words: Vec<u64> = self.slots.to_vec();
        words.extend(key::rights(self.header.turn, self.header.castling, self.header.passage));
        words.extend(self.holes.words());
        words.extend(
            [self.buried.len(), self.hands[Side::White].len(), self.hands[Side::Black].len()].map(|n| n as u64),
        );
        words.extend(self.hands.0.iter().flatten().map(|kind| kind.index() as u64));
        words.extend(self.buried.iter().copied().chain(self.men()).map(|(cell, man)| self.code(cell, man)));
        out.extend_from_raw_slice(&words);
    }

    #[inline]
    fn code(&self, cell: Cell, man: Piece) -> u64 {
        key::code(cell, man, self.origins_count)
    }
}

#[inline]
fn family(kind: Kind) -> usize {
    kind.index().min(Kind::ORTHODOX.len())
}
