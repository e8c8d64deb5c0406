//! The facts on which the options that narrow a battle turn.

use super::{KING, Move, Orthodox};
use crate::game::{Answer, Restrictable};
use crate::piece::Side;

impl Restrictable for Orthodox {
    #[inline(always)]
    fn null_move<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> T {
        visit(&mut self.passing())
    }

    fn has_more_flights(&mut self, most: usize, scratch: &mut Vec<Move>) -> Answer<bool> {
        let base = scratch.len();
        self.collect(|kind, _| if kind == KING { !0 } else { 0 }, scratch);
        Ok(scratch.drain(base..).filter(|mv| usize::from(mv.kind) == KING).count() > most)
    }

    #[inline]
    fn has_more_than_kings(&self, side: Side) -> bool {
        self.sides[side as usize] & !self.kinds[KING] != 0
    }
}
