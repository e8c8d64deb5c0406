//! The goals that both kernels know.

use crate::board::bits;
use crate::game::Searchable;
use crate::stipulation::Goal;

/// What the move just played did. It is no part of the position, and so of no key.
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

    #[inline]
    fn reaches(self, goal: Goal, side: usize) -> bool {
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

/// What a kernel must say of its position in order to judge them.
pub trait Judge: Searchable {
    /// Whether the side to move is in check.
    fn is_in_check(&self) -> bool;

    /// Whether it has a legal move.
    fn has_move(&self) -> bool;

    fn deed(&self) -> Deed;

    /// Whether the move just played has reached a goal that [`knows`] admits.
    #[inline(always)]
    fn has_reached(&mut self, goal: Goal) -> bool {
        if Deed::decides(goal) {
            return self.deed().reaches(goal, !self.turn() as usize);
        }
        let checked = self.is_in_check();
        match goal {
            Goal::Mate => checked && !self.has_move(),
            Goal::Stalemate => !checked && !self.has_move(),
            Goal::MateOrStalemate => !self.has_move(),
            Goal::DoubleStalemate => !checked && !self.has_move() && self.is_mover_stalemated(),
            Goal::AutoStalemate => !checked && self.is_mover_stalemated(),
            Goal::Check => checked,
            _ => unreachable!("the kernel is given only goals that it knows"),
        }
    }

    #[inline(never)]
    fn is_mover_stalemated(&mut self) -> bool {
        self.pass(|mover| !mover.has_move() && !mover.is_in_check())
    }
}

/// Whether a legal move's [`Deed`] and the position after it are enough to tell that a goal is reached.
pub fn knows(goal: Goal) -> bool {
    goal == Goal::Check || Deed::decides(goal) || (goal.is_standstill() && !goal.exposes_king())
}
