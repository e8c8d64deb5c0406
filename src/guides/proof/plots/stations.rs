//! The positions through which solutions may pass.

use hashbrown::HashSet;

use super::means::Lease;
use super::pose::Pose;
use crate::board::bits::bit;
use crate::game::Sketch;

/// A ply, and the men that stand before it.
type Station = (usize, [u64; 4]);

pub struct Stations {
    all: HashSet<Station>,
    lease: Lease,
}

impl Stations {
    pub(super) fn new(lease: Lease) -> Stations {
        Stations { all: HashSet::new(), lease }
    }

    /// `None` if the work must be given up.
    pub(super) fn insert(&mut self, ply: usize, sides: [usize; 2], poses: [Pose; 2]) -> Option<()> {
        let mut position = Sketch::default();
        for (side, pose) in sides.into_iter().zip(poses) {
            position.sides[side] = pose.filled;
            pose.men().for_each(|(man, cell)| position.kinds[pose.kind(man)] |= bit(cell));
        }
        self.all.insert((ply, position.fingerprint()));
        // A hash set may have room for twice its entries, and holds its old room while it grows.
        self.lease.resize(4 * self.all.len() * size_of::<Station>())
    }

    #[inline]
    pub fn contains(&self, ply: usize, position: &Sketch) -> bool {
        self.all.contains(&(ply, position.fingerprint()))
    }
}
