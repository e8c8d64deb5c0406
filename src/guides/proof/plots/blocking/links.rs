//! The moves between the groups of a blocking.

use crate::board::bits;

/// A move between groups. In a castling its cells are the king's and the rook's.
#[derive(Clone, Copy, Default)]
pub struct Link {
    /// The group at its other end.
    pub group: u32,
    pub from: u8,
    pub far: u8,
    pub lands: bool,
}

impl Link {
    #[inline]
    pub fn path(self) -> u64 {
        bits::between(self.from.into(), self.far.into()) | u64::from(self.lands) << self.far
    }
}

/// The links of each group.
pub struct Links {
    pub all: Vec<Link>,
    pub starts: Vec<u32>,
}

impl Links {
    #[inline]
    pub fn of(&self, group: u32) -> &[Link] {
        &self.all[self.starts[group as usize] as usize..self.starts[group as usize + 1] as usize]
    }

    pub fn reversed(&self) -> Links {
        let mut starts = vec![0; self.starts.len()];
        self.all.iter().for_each(|link| starts[link.group as usize] += 1);
        (1..starts.len()).for_each(|group| starts[group] += starts[group - 1]);
        let mut all = vec![Link::default(); self.all.len()];
        for group in 0..starts.len() as u32 - 1 {
            for &link in self.of(group) {
                starts[link.group as usize] -= 1;
                all[starts[link.group as usize] as usize] = Link { group, ..link };
            }
        }
        Links { all, starts }
    }
}
