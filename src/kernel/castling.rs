//! Castling rights, as four bits.

use crate::board::bits::bit;

/// The cells of one of the four castlings.
pub struct Castling {
    pub king: usize,
    pub king_to: usize,
    pub rook: usize,
    /// Where the rook goes, which the king crosses.
    pub rook_to: usize,
    /// The cells between king and rook.
    pub gap: u64,
}

/// White's short and long castling, then Black's. Each has the bit of its index among the rights.
pub static CASTLINGS: [Castling; 4] = [
    Castling { king: 4, king_to: 6, rook: 7, rook_to: 5, gap: 0x60 },
    Castling { king: 4, king_to: 2, rook: 0, rook_to: 3, gap: 0x0e },
    Castling { king: 60, king_to: 62, rook: 63, rook_to: 61, gap: 0x60 << 56 },
    Castling { king: 60, king_to: 58, rook: 56, rook_to: 59, gap: 0x0e << 56 },
];

/// By cell: the rights that outlast a move from or to it.
static KEPT: [u8; 64] = {
    let (mut kept, mut index) = ([0xf; 64], 0);
    while index < 4 {
        kept[CASTLINGS[index].king] &= !(1 << index);
        kept[CASTLINGS[index].rook] &= !(1 << index);
        index += 1;
    }
    kept
};

#[inline(always)]
pub fn kept(cell: usize) -> u8 {
    KEPT[cell % 64]
}

/// The index of the castling that takes a king to this cell.
#[inline]
pub fn leading_to(cell: usize) -> usize {
    2 * usize::from(cell >= 32) + usize::from(cell % 8 < 4)
}

/// Whether a side has a right left.
#[inline(always)]
pub fn is_left(rights: u8, side: usize) -> bool {
    rights >> (2 * side) & 3 != 0
}

/// A side's castlings for which it has the right, and whose gap is empty.
#[inline]
pub fn open(rights: u8, side: usize, filled: u64) -> impl Iterator<Item = &'static Castling> {
    let allowed = move |index: &usize| rights >> index & 1 == 1 && CASTLINGS[index % 4].gap & filled == 0;
    (2 * side..2 * side + 2).filter(allowed).map(|index| &CASTLINGS[index % 4])
}

/// The rights for which both the king's and the rook's home are among `homes`.
pub fn rights(homes: u64) -> u8 {
    let has = |castling: &Castling| homes & bit(castling.king) != 0 && homes & bit(castling.rook) != 0;
    (0..4).filter(|&index| has(&CASTLINGS[index])).map(|index| 1 << index).sum()
}

/// The corners of the rooks that have a right.
#[inline]
pub fn corners(rights: u8) -> u64 {
    (0..4).filter(|index| rights >> index & 1 == 1).map(|index| bit(CASTLINGS[index].rook)).sum()
}
