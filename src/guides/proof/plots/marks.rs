//! Sets of marks. A mark is one man as one kind on one cell, or captured.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

pub const WORDS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Marks(pub [u64; WORDS]);

impl Marks {
    #[inline]
    pub fn has(&self, mark: u8) -> bool {
        self.0[usize::from(mark) / 64 % WORDS] >> (mark % 64) & 1 == 1
    }

    #[inline]
    pub fn add(&mut self, mark: u8) {
        self.0[usize::from(mark) / 64 % WORDS] |= 1 << (mark % 64);
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// Whether every run of marks has a member. `tops` are the last marks of the runs, and `rest` the others.
    #[inline]
    pub fn meets_every_run(self, tops: Marks, rest: Marks) -> bool {
        // A member among the rest of a run carries into its top.
        let carried = Marks(from_fn(|word| (self.0[word] & rest.0[word]) + rest.0[word]));
        (tops & !(carried | self)).is_empty()
    }
}

impl BitAnd for Marks {
    type Output = Marks;
    #[inline]
    fn bitand(self, other: Marks) -> Marks {
        Marks(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Marks {
    type Output = Marks;
    #[inline]
    fn bitor(self, other: Marks) -> Marks {
        Marks(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Marks {
    type Output = Marks;
    #[inline]
    fn not(self) -> Marks {
        Marks(self.0.map(|word| !word))
    }
}
