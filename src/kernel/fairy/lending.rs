//! Men that walk like the man on a neighbouring or opposite cell.

use super::{Fairy, KING};
use crate::board::bits::{self, bit, lowest};
use crate::rule::{Lenders, Place};

impl Lenders {
    /// The cells from which a side's men on these cells would borrow.
    #[inline(always)]
    pub(super) fn serving(&self, side: usize, cells: u64) -> u64 {
        self.served_by(side ^ 1, cells)
    }

    /// The cells on which a side's men would borrow from these.
    #[inline(always)]
    pub(super) fn served_by(&self, side: usize, cells: u64) -> u64 {
        match self.place {
            Place::Behind => bits::ahead(side, cells),
            Place::Ahead => bits::ahead(side ^ 1, cells),
            Place::Opposite => cells.reverse_bits(),
        }
    }
}

impl Fairy<'_> {
    /// The men that could lend to those of a side.
    #[inline(always)]
    pub(super) fn lenders(&self, law: &Lenders, side: usize) -> u64 {
        let of = |side: usize, lends: bool| if lends { self.sides[side % 2] } else { 0 };
        (of(side, law.friends) | of(side ^ 1, law.foes)) & if law.kings_lend { !0 } else { !self.kinds[KING] }
    }

    /// The cells on which a side's men borrow, or would if they came there.
    #[inline(always)]
    fn loan_cells(&self, law: &Lenders, side: usize) -> u64 {
        law.served_by(side, self.lenders(law, side)) & if law.kings_take { !0 } else { !self.kinds[KING] }
    }

    /// The men of a side that borrow now.
    #[inline(always)]
    pub(super) fn borrowers(&self, law: &Lenders, side: usize) -> u64 {
        self.loan_cells(law, side) & self.sides[side % 2]
    }

    /// The kind that is lent on a cell that has a lender.
    #[inline(always)]
    pub(super) fn loan(&self, law: &Lenders, side: usize, cell: usize) -> usize {
        self.kind_on(lowest(law.serving(side, bit(cell))))
    }

    /// The kind as which a side's man walks.
    #[inline(always)]
    pub(super) fn walk_of(&self, law: &Lenders, side: usize, kind: usize, cell: usize) -> usize {
        if self.loan_cells(law, side) & bit(cell) == 0 { kind } else { self.loan(law, side, cell) }
    }
}
