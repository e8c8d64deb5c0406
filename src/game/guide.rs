//! Bounds that tell a cooperative search where no solution can lie.

use crate::piece::{BySide, Side};

/// How many kinds of men a sketch can tell apart. The orthodox ones come first, in their usual order.
pub const SKETCHED_KINDS: usize = 8;

/// A position on the 8x8 board, as sets of cells.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Sketch {
    pub sides: [u64; 2],
    pub kinds: [u64; SKETCHED_KINDS],
    /// The corners whose rooks may still castle.
    pub castling: u64,
    /// The cell on which a pawn can be captured en passant, if any.
    pub passed: u64,
    pub turn: Side,
}

/// For the man on each cell, the cells to which it is worth moving.
pub type Wanted = [u64; 64];

/// What a guide makes of a position.
pub enum Advice<'a> {
    /// No solution passes through it.
    Hopeless,
    /// Every solution goes on with one of these moves, a castling or a capture en passant.
    Only(&'a Wanted),
    Unknown,
}

/// A guide's own work, roughly in nanoseconds.
pub struct Toil {
    pub done: u64,
    /// With more than this to do, the guide had better say that it does not know.
    pub limit: u64,
}

/// A bound with a memory of the line that leads to the position.
pub trait Guide: Send + Sync {
    /// Judges a position from which the sides make at most `left` more moves. At `ply` 0 it may be any
    /// position; otherwise it comes one move after the latest one judged at the ply before.
    fn advise(&mut self, ply: usize, position: &Sketch, left: BySide<u16>, toil: &mut Toil) -> Advice<'_>;

    /// A guide for another thread, which can go on from the latest position judged at `ply`.
    fn fork(&self, ply: usize) -> Box<dyn Guide>;
}

/// By side, kind and cell: a set of cells.
pub type Chart = [[[u64; 64]; SKETCHED_KINDS]; 2];

/// A man whom a capture sends elsewhere, and by his side, kind and cell, where he may go.
///
/// He stays what he is, but that a pawn may promote there. He may castle again.
pub enum Rebirth {
    /// He may also be lost.
    Victim(Chart),
    /// He goes after any promotion, and never as a pawn to a last rank.
    Capturer(Chart),
}

/// How the men of a game travel and attack. Only a game in which all of this holds has a geometry:
///
/// - a move takes one man to a cell in `quiet`, or to one in `attacks` where it removes a victim, and nothing
///   else happens, castling, en passant, promotion and the `rebirth` aside;
/// - a king is in check only on a cell in the `attacks` of an enemy man;
/// - a king may step to any empty cell in its `quiet` where it is not in check, and mate and stalemate leave no step.
pub struct Geometry {
    /// The cells that no man enters.
    pub holes: u64,
    /// Where a man could move without capturing, however the others stand.
    pub quiet: Chart,
    /// Where it could capture.
    pub attacks: Chart,
    /// The kinds to which a pawn promotes, as bits.
    pub promotions: u8,
    pub rebirth: Option<Rebirth>,
    /// Whether the side's king is sure to capture an unguarded man, and to check a king, in its `attacks`.
    pub kings_capture: BySide<bool>,
    /// The men and the rules are orthodox, so that lines, pins and parries are too.
    pub orthodox: bool,
}

impl Geometry {
    /// Where men are reborn, whichever they are.
    pub fn cradles(&self) -> Option<&Chart> {
        self.rebirth.as_ref().map(|(Rebirth::Victim(chart) | Rebirth::Capturer(chart))| chart)
    }
}
