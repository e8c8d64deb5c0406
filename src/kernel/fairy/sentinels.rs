//! Men that leave a pawn of their side behind.
//!
//! Such a pawn opens no line and never checks its own king. It can check or guard from the cell that the mover left.

use super::{Fairy, PAWN};
use crate::board::bits::{RANK_1, RANK_8, bit, each};

const INNER: u64 = !(RANK_1 | RANK_8);

impl Fairy<'_> {
    /// The cell on which a side's man leaves a pawn, as a set that is empty if it leaves none.
    #[inline(always)]
    pub(super) fn sentinel(&self, side: usize, kind: usize, from: usize) -> u64 {
        let has_room = |limits: [u32; 3]| {
            self.men(side, PAWN).count_ones() < limits[side % 2] && self.kinds[PAWN].count_ones() < limits[2]
        };
        if self.code.sentinels.is_some_and(|limits| kind != PAWN && has_room(limits)) { bit(from) & INNER } else { 0 }
    }

    /// A side's men that may leave a pawn which attacks one of these cells.
    #[inline(always)]
    pub(super) fn sentries(&self, side: usize, cells: u64) -> u64 {
        if self.code.sentinels.is_none() {
            return 0;
        }
        let posts = each(cells).fold(0, |all, cell| all | self.code.posts[side % 2][cell][PAWN]);
        posts & INNER & self.sides[side % 2] & !self.kinds[PAWN]
    }
}
