//! What the move just played did.

use crate::board::bits;
use crate::stipulation::Goal;

/// It is no part of the position, and so of no key.
#[derive(Clone, Copy, Debug)]
pub struct Deed {
    /// Where the mover now stands; in a castling, the king.
    arrival: u8,
    marks: u8,
}

impl Deed {
    pub const CAPTURE: u8 = 1;
    pub const EN_PASSANT: u8 = 2;
    pub const CASTLING: u8 = 4;
    /// A captured man has returned.
    pub const REBIRTH: u8 = 8;

    /// No man has moved.
    pub const NONE: Deed = Deed::new(64);

    #[inline(always)]
    pub const fn new(arrival: usize) -> Deed {
        Deed { arrival: arrival as u8, marks: 0 }
    }

    #[inline(always)]
    pub fn mark(&mut self, marks: u8) {
        self.marks |= marks;
    }

    /// Whether a goal asks what the move does, and no more than this tells.
    #[inline(always)]
    pub fn decides(goal: Goal) -> bool {
        use Goal::*;
        matches!(goal, Capture | WinPiece | Target(_) | Chess81 | EnPassant | Castling)
    }

    /// Where a side's move must end in order to reach such a goal, if it is neither castling nor en passant, and
    /// captures one of the `prey` on that cell or nothing.
    #[inline]
    pub fn ends(goal: Goal, side: usize, prey: u64) -> u64 {
        match goal {
            Goal::Capture | Goal::WinPiece => prey,
            Goal::Target(cell) => 1u64.unbounded_shl(cell.index() as u32),
            Goal::Chess81 => bits::rank(side, 8),
            _ => 0,
        }
    }

    /// Whether this move of a side has reached such a goal.
    #[inline]
    pub fn reaches(self, goal: Goal, side: usize) -> bool {
        let has = |mark: u8| self.marks & mark != 0;
        match goal {
            Goal::Capture => has(Deed::CAPTURE),
            Goal::WinPiece => has(Deed::CAPTURE) && !has(Deed::REBIRTH),
            Goal::EnPassant => has(Deed::EN_PASSANT),
            Goal::Castling => has(Deed::CASTLING),
            _ => 1u64.unbounded_shl(self.arrival.into()) & Deed::ends(goal, side, 0) != 0,
        }
    }
}
