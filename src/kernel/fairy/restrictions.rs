//! The facts on which the options that narrow a battle turn.

use super::{Fairy, KING, Move};
use crate::game::{Answer, Restrictable};
use crate::piece::Side;

impl Restrictable for Fairy<'_> {
    #[inline(always)]
    fn null_move<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> T {
        visit(&mut self.passing())
    }

    fn has_more_flights(&mut self, most: usize, scratch: &mut Vec<Move>) -> Answer<bool> {
        let (us, base) = (self.turn as usize, scratch.len());
        self.collect(&|kind, _| if kind == KING { (!0, !0) } else { (0, 0) }, scratch);
        let nexts = scratch.drain(base..).map(|mv| self.after(mv));
        Ok(nexts.filter(|next| next.men(us, KING) != self.men(us, KING) && !next.is_illegal()).count() > most)
    }

    #[inline]
    fn has_more_than_kings(&self, side: Side) -> bool {
        self.sides[side as usize] & !self.kinds[KING] != 0
    }
}
