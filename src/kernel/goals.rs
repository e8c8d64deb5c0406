//! The goals that both kernels know.

use super::deed::Deed;
use crate::game::Searchable;
use crate::stipulation::Goal;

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
