//! Which rebirths are worth playing where the capturer chooses the cell.
//!
//! Each is judged against the same capture without a rebirth, which is always among the moves.

use super::{Fairy, KING, Move, NOWHERE, PAWN};
use crate::board::bits::{bit, lowest, several};

impl Fairy<'_> {
    /// Drops from `out[base..]` the rebirths that cannot mate. Where they only shield, the capture must check
    /// without one, and leave at most the one flight that the victim fills.
    pub(super) fn drop_idle_rebirths(&self, base: usize, out: &mut Vec<Move>) {
        if !self.code.rebirths_only_shield() {
            return;
        }
        let mut latest: Option<(Move, u64)> = None;
        let is_idle = |mv: &mut Move| {
            if mv.chosen == NOWHERE {
                return false;
            }
            let bare = Move { chosen: NOWHERE, heir: PAWN as u8, ..*mv };
            latest.take_if(|(known, _)| *known != bare);
            latest.get_or_insert_with(|| (bare, self.after(bare).cells_to_fill())).1 & mv.choice() == 0
        };
        out.extract_if(base.., is_idle).for_each(drop);
    }

    /// Where one more man of the side to move could leave it mated.
    fn cells_to_fill(&self) -> u64 {
        let us = self.turn as usize;
        if !self.is_checked(us) {
            return 0;
        }
        match self.safe_steps(us).fold(0, |all, cell| all | bit(cell)) {
            0 => !0,
            flights if several(flights) => 0,
            flight => flight,
        }
    }

    /// The cells on which a rebirth could make a capture legal that is illegal without one. The mover's king must be
    /// on the board. A neutral capturer may itself give the check, along any line.
    #[inline]
    pub(super) fn shields(&self, mv: Move) -> u64 {
        let ((us, them), (kind, _, to)) = (self.players(), mv.parts());
        let king = if kind == KING { to } else { lowest(self.men(us, KING)) };
        if self.code.neutrals { !0 } else { self.all_nerves(them, king) }
    }
}
