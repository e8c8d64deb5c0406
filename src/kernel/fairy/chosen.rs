//! Which rebirths are worth playing where the capturer chooses the cell.
//!
//! Each is judged against the same capture without a rebirth, which is always among the moves.

use super::{Fairy, KING, Move};
use crate::board::bits::{bit, each, lowest, several};

impl Fairy<'_> {
    /// Visits a move with its victim, if it has one, reborn on each of these cells that it leaves empty.
    pub(super) fn rebirths(&self, mv: Move, cells: u64, visit: &mut dyn FnMut(Move) -> bool) -> bool {
        let (Some(victim), (_, from, to)) = (mv.victim(), mv.parts()) else { return false };
        let empty = (!self.filled() | bit(from) | bit(victim)) & !bit(to);
        each(cells & empty).any(|cell| self.revive(Move { chosen: cell as u8, ..mv }, visit))
    }

    /// Appends the rebirths of the captures in `out[base..]`; `for_mate`, less some that cannot mate. Where they only
    /// shield, the capture must check without one, and leave at most the one flight that the victim fills.
    #[inline(never)]
    pub(super) fn add_rebirths(&self, base: usize, for_mate: bool, out: &mut Vec<Move>) {
        let sifts = for_mate && self.code.rebirths_only_shield();
        for index in base..out.len() {
            let mv = out[index];
            if mv.victim().is_some() {
                let cells = if sifts { self.after(mv).cells_to_fill() } else { !0 };
                self.rebirths(mv, cells, &mut |mv| {
                    out.push(mv);
                    false
                });
            }
        }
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

    /// Whether a rebirth makes a move legal that is illegal without one. The mover's king must be on the board.
    /// A neutral capturer may itself give the check, along any line.
    #[inline(never)]
    pub(super) fn is_shielded(&self, mv: Move) -> bool {
        let ((us, them), (kind, _, to)) = (self.players(), mv.parts());
        let king = if kind == KING { to } else { lowest(self.men(us, KING)) };
        let shields = if self.code.neutrals { !0 } else { self.all_nerves(them, king) };
        self.rebirths(mv, shields, &mut |mv| self.is_legal(mv))
    }
}
