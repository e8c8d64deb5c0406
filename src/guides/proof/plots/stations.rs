//! How each side's men may stand in a solution, and how they may go on.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::super::forces;
use super::super::routes::{Force, cells};
use super::means::Lease;
use super::plot::Plot;
use crate::board::bits::{bit, each};
use crate::game::{Sketch, Wanted};

/// A ply, and the men of one side that stand before it, as the fingerprint of a position with no others.
type Station = (usize, [u64; 4]);

/// The cells from and to which its men move.
type Departures = SmallVec<[(u8, u8); 8]>;

pub struct Stations {
    all: HashMap<Station, Departures>,
    lease: Lease,
}

fn station(ply: usize, side: usize, force: &Force) -> Station {
    let mut alone = Sketch::default();
    alone.kinds[..force.len()].copy_from_slice(force);
    alone.sides[side] = cells(force);
    (ply, alone.fingerprint())
}

impl Stations {
    pub(super) fn new(lease: Lease) -> Stations {
        Stations { all: HashMap::new(), lease }
    }

    /// Adds those poses of a side's plot that are kept, by ply and index.
    pub(super) fn extend(&mut self, side: usize, plot: &Plot, kept: &[Vec<bool>]) -> Option<()> {
        for (ply, act) in plot.acts.iter().enumerate() {
            let all_steps = act.steps.chunk_by(|one, other| one.from == other.from);
            for steps in all_steps.filter(|steps| kept[ply][steps[0].from as usize]) {
                let departures =
                    self.all.entry(station(ply, side, &act.poses[steps[0].from as usize].force())).or_default();
                for step in steps.iter().filter(|step| kept[ply + 1][step.to as usize]) {
                    if !departures.contains(&(step.deed.from, step.deed.far)) {
                        departures.push((step.deed.from, step.deed.far));
                    }
                }
            }
            // A hash map may have room for twice its entries, and holds its old room while it grows.
            self.lease.resize(4 * self.all.len() * size_of::<(Station, Departures)>())?;
        }
        Some(())
    }

    /// Whether a solution may go on from a position. If so, `wanted` has its moves, castling aside.
    #[inline]
    pub fn admit(&self, ply: usize, position: &Sketch, wanted: &mut Wanted) -> bool {
        let (own, other, forces) = (position.turn as usize, !position.turn as usize, forces(position));
        let find = |side: usize| self.all.get(&station(ply, side, &forces[side]));
        let Some(departures) = find(other).and_then(|_| find(own)) else { return false };
        each(position.sides[own]).for_each(|cell| wanted[cell] = 0);
        departures.iter().for_each(|&(from, to)| wanted[usize::from(from)] |= bit(to.into()));
        true
    }
}
