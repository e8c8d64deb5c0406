//! Sets of places, each a kind and a cell.

use crate::board::bits::{bit, each};
use crate::game::{Place, SKETCHED_KINDS as KINDS};
use std::ops::{BitAnd, BitOr, Index, IndexMut, Not};

/// The places that a man might have: for each kind that it might be, a set of cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct Places(pub [u64; KINDS]);

impl Places {
    pub const ALL: Places = Places([!0; KINDS]);

    /// These cells, as any kind.
    #[inline]
    pub fn on(cells: u64) -> Places {
        Places([cells; KINDS])
    }

    #[inline]
    pub fn of(kind: usize, cells: u64) -> Places {
        let mut places = Places::default();
        places[kind] = cells;
        places
    }

    #[inline]
    pub fn at((kind, cell): Place) -> Places {
        Places::of(kind, bit(cell))
    }

    #[inline]
    pub fn each(self) -> impl Iterator<Item = Place> {
        (0..KINDS).flat_map(move |kind| each(self[kind]).map(move |cell| (kind, cell)))
    }

    #[inline]
    pub fn cells(self) -> u64 {
        self.0.iter().fold(0, |all, cells| all | cells)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.cells() == 0
    }
}

impl Index<usize> for Places {
    type Output = u64;
    #[inline]
    fn index(&self, kind: usize) -> &u64 {
        &self.0[kind]
    }
}

impl IndexMut<usize> for Places {
    #[inline]
    fn index_mut(&mut self, kind: usize) -> &mut u64 {
        &mut self.0[kind]
    }
}

impl BitAnd for Places {
    type Output = Places;
    #[inline]
    fn bitand(self, other: Places) -> Places {
        Places(std::array::from_fn(|kind| self[kind] & other[kind]))
    }
}

impl BitOr for Places {
    type Output = Places;
    #[inline]
    fn bitor(self, other: Places) -> Places {
        Places(std::array::from_fn(|kind| self[kind] | other[kind]))
    }
}

impl Not for Places {
    type Output = Places;
    #[inline]
    fn not(self) -> Places {
        Places(self.0.map(|cells| !cells))
    }
}
