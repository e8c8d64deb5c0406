//! Men that move and capture from their homes as well as from their own cells.

use super::{Fairy, Move, PAWN};
use crate::board::bits::bit;

impl Fairy<'_> {
    /// Visits the moves of a man to the wanted cells.
    pub(super) fn phantom_moves(
        &self,
        (kind, from): (usize, usize),
        (quiet, captures): (u64, u64),
        visit: &mut dyn FnMut(Move) -> bool,
    ) -> bool {
        let (us, code, others) = (self.turn as usize, self.code, self.filled() ^ bit(from));
        let passed = if kind == PAWN { self.passant_from(from) } else { 0 };
        let (quiet, captures) =
            (quiet & code.roam[us][kind][from] & !self.filled(), captures & code.field[us][kind][from]);
        if quiet | captures | passed == 0 {
            return false;
        }
        let (home, own) = (self.source(us, kind, from), code.reach(us, kind, from, others));
        let far = if others & bit(home) == 0 { code.reach(us, kind, home, others) } else { (0, 0) };
        self.quiet_moves((kind, from), quiet & (own.0 | far.0), visit)
            || self.captures_onto((kind, from), captures & (own.1 | far.1), passed, visit)
    }
}
