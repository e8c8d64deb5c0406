//! Men whose checks turn all that they attack to the other side.

use super::{Fairy, KING, PAWN};
use crate::board::bits::{self, bit, each};

impl Fairy<'_> {
    /// Completes a move whose man now stands on `cell`. As a pawn it also attacks one that had just `passed` a cell.
    #[inline(never)]
    pub(super) fn turn_attacked(&mut self, kind: usize, cell: usize, passed: u64) {
        let ((them, us), code) = (self.players(), self.code);
        if code.range[us][kind][cell] & self.men(them, KING) == 0 {
            return;
        }
        let attacked = code.range[us][kind][cell] & code.reach(us, kind, cell, self.filled() ^ bit(cell)).1;
        if attacked & self.men(them, KING) == 0 {
            return;
        }
        let passer = if kind == PAWN { bits::ahead(them, attacked & passed) } else { 0 };
        for man in each((attacked | passer) & (self.sides[0] | self.sides[1]) & !self.kinds[KING] & !bit(cell)) {
            let kind = self.kind_on(man);
            let (owner, number) = self.lift(kind, man);
            self.put(owner ^ 1, kind, man, number);
            self.renew(man);
        }
    }
}
