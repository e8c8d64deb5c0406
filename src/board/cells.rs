//! Sets of cells.

use super::{Cell, MAX_CELLS};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Sub};

/// A set of cells. It has one width for all boards, so that rules compile once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct Cells([u64; 3]);

impl Cells {
    pub const NONE: Cells = Cells([0; 3]);
    pub const ALL: Cells = Cells([u64::MAX; 3]);

    /// The bits, lowest cell first. The 8x8 board lies in the first word.
    #[inline]
    pub const fn words(self) -> [u64; 3] {
        self.0
    }

    #[inline]
    #[cfg(test)]
    pub const fn from_words(words: [u64; 3]) -> Cells {
        Cells(words)
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        *self |= cell.into();
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        *self = *self - cell.into();
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] == 0
    }

    #[inline]
    pub fn meets(self, other: Cells) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn len(self) -> usize {
        let [low, middle, high] = self.0;
        (low.count_ones() + if middle | high == 0 { 0 } else { middle.count_ones() + high.count_ones() }) as usize
    }

    /// The lowest cell.
    #[inline]
    pub fn first(self) -> Option<Cell> {
        self.into_iter().next()
    }

    #[inline]
    fn zip(self, other: Cells, join: impl Fn(u64, u64) -> u64) -> Cells {
        let ([a, b, c], [x, y, z]) = (self.0, other.0);
        Cells([join(a, x), join(b, y), join(c, z)])
    }
}

/// Each cell as a set. To set one word of a set instead would stall the wider loads that follow.
static SINGLES: [Cells; 256] = {
    let (mut singles, mut index) = ([Cells::NONE; 256], 0);
    while index < MAX_CELLS {
        singles[index].0[index / 64] = 1 << (index % 64);
        index += 1;
    }
    singles
};

impl From<Cell> for Cells {
    #[inline]
    fn from(cell: Cell) -> Cells {
        SINGLES[cell.index()]
    }
}

impl FromIterator<Cell> for Cells {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Cells {
        let mut set = Cells::NONE;
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}

impl BitOr for Cells {
    type Output = Cells;
    #[inline]
    fn bitor(self, other: Cells) -> Cells {
        self.zip(other, |a, b| a | b)
    }
}

impl BitAnd for Cells {
    type Output = Cells;
    #[inline]
    fn bitand(self, other: Cells) -> Cells {
        self.zip(other, |a, b| a & b)
    }
}

impl BitXor for Cells {
    type Output = Cells;
    #[inline]
    fn bitxor(self, other: Cells) -> Cells {
        self.zip(other, |a, b| a ^ b)
    }
}

impl Sub for Cells {
    type Output = Cells;
    #[inline]
    fn sub(self, other: Cells) -> Cells {
        self.zip(other, |a, b| a & !b)
    }
}

impl BitOrAssign for Cells {
    #[inline]
    fn bitor_assign(&mut self, other: Cells) {
        *self = *self | other;
    }
}

impl BitAndAssign for Cells {
    #[inline]
    fn bitand_assign(&mut self, other: Cells) {
        *self = *self & other;
    }
}

/// The cells of a set, lowest first.
pub struct Iter {
    word: u64,
    later: u128,
    base: usize,
}

impl Iterator for Iter {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.word == 0 {
            if self.later == 0 {
                return None;
            }
            (self.word, self.later, self.base) = (self.later as u64, self.later >> 64, self.base + 64);
        }
        let cell = Cell::new(self.base + self.word.trailing_zeros() as usize);
        self.word &= self.word - 1;
        Some(cell)
    }
}

impl IntoIterator for Cells {
    type Item = Cell;
    type IntoIter = Iter;

    #[inline]
    fn into_iter(self) -> Iter {
        Iter { word: self.0[0], later: u128::from(self.0[1]) | u128::from(self.0[2]) << 64, base: 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn iterates_over_all_three_words() {
        let cells = [0, 63, 130, 191].map(Cell::new);
        let set: Cells = cells.into_iter().collect();
        assert_eq!(set.into_iter().collect::<Vec<_>>(), cells);
        assert_eq!((set - cells[1].into()).len(), 3);
    }
}
