//! Bounds that tell a search where no solution can lie.

use super::Horizon;
use crate::piece::{BySide, Side};
use crate::position::Event;
use crate::stipulation::Goal;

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

impl Sketch {
    /// The kind of the man on a filled cell.
    #[inline]
    pub fn kind_on(&self, cell: usize) -> usize {
        self.kinds.iter().position(|men| men >> cell & 1 == 1).unwrap_or(0)
    }

    /// The orthodox men in four words, without loss.
    #[inline]
    pub fn fingerprint(&self) -> [u64; 4] {
        let [king, pawn, queen, knight, rook, bishop, ..] = self.kinds;
        [self.sides[0], king | queen | rook, pawn | queen | bishop, knight | rook | bishop]
    }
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

    /// Is offered the time for which the search from a position would go on without this guide, which has used up
    /// its allowance there. Says whether it has taken that time, to think about the play as a whole.
    fn ponder(&mut self, _position: &Sketch, _left: BySide<u16>, _time: u64) -> bool {
        false
    }

    /// A guide for another thread, which can go on from the latest position judged at `ply`.
    fn fork(&self, ply: usize) -> Box<dyn Guide>;
}

/// A bound that looks at one position alone, and so serves a battle too.
pub trait Veto: Send + Sync {
    /// Whether the goal has not been reached, and cannot be within the horizon, however both sides help. The finisher
    /// must have a move left.
    fn rules_out(&self, position: &Sketch, goal: Goal, horizon: Horizon) -> bool;
}

/// By side, kind and cell: a set of cells.
pub type Chart = [[[u64; 64]; SKETCHED_KINDS]; 2];

/// A kind and a cell, by their indices.
pub type Place = (usize, usize);

/// Where and as what a man may find himself after an event in some place. He stays with his side, and may castle
/// again. A pawn may promote before or after.
///
/// A mover takes one of the detours from the place at which he arrives, if there are any. A victim may.
#[derive(Clone, Copy)]
pub struct Detour {
    pub event: Event,
    pub side: usize,
    pub from: Place,
    pub to: Place,
}

/// How the men of a game travel and attack. Only a game in which all of this holds has a geometry:
///
/// - a move takes one man to a cell in `quiet`, or to one in `attacks` where it removes a victim, and nothing
///   else happens, castling, en passant, promotion and `detours` aside. Unless `orthodox`, any man but a king may vanish;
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
    /// By side: where a pawn promotes.
    pub promotion_cells: [u64; 2],
    pub detours: Vec<Detour>,
    /// Whether the side's king is sure to capture an unguarded man, and to check a king, in its `attacks`. A man
    /// whose detour could bring him to attack his own cell counts as guarded.
    pub kings_capture: BySide<bool>,
    /// The men and the rules are orthodox, so that lines, pins and parries are too.
    pub orthodox: bool,
}
