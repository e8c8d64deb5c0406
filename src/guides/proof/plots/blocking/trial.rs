//! Finds where one more man can stand in each group of a blocking.

use super::Blocking;
use super::links::Links;
use super::track::{Spots, Track, each_spot, on};

/// By the number of moves: groups, each with the spots of one more man.
type Waves = Vec<Vec<(u32, Spots)>>;

/// The groups with one more man that are reached from the start, and those of them that reach the target in time.
pub struct Trial {
    pub from_start: Waves,
    pub from_end: Waves,
    pub size: usize,
}

impl Blocking {
    /// `reversed` are the links, turned round.
    pub(super) fn trial(&self, track: &Track, reversed: &Links) -> Trial {
        let moves = self.moves + track.need;
        let mut flood = Flood { blocking: self, track, seen: vec![0; self.size()], next: vec![0; self.size()] };
        let mut from_start = vec![flood.begin(self.start, track.start)];
        for left in (0..moves).rev() {
            let in_time = |group: u32| left.checked_sub(self.need(group)).map_or(0, |left| track.rings[left]);
            from_start.push(flood.spread(&from_start[from_start.len() - 1], &self.links, Track::onward, in_time));
        }
        let mut reached = std::mem::replace(&mut flood.seen, vec![0; self.size()]);
        let mut from_end = vec![flood.begin(self.end, track.end & reached[self.end as usize])];
        for too_late in from_start[1..].iter().rev() {
            too_late.iter().for_each(|&(group, spots)| reached[group as usize] &= !spots);
            let in_time = |group: u32| reached[group as usize];
            from_end.push(flood.spread(&from_end[from_end.len() - 1], reversed, Track::backward, in_time));
        }
        let size = from_end.iter().flatten().map(|(_, spots)| spots.count_ones() as usize).sum();
        Trial { from_start, from_end, size }
    }
}

/// A search by breadth through the groups of a blocking with one more man.
struct Flood<'a> {
    blocking: &'a Blocking,
    track: &'a Track,
    /// By group. `next` is empty between waves.
    seen: Vec<Spots>,
    next: Vec<Spots>,
}

impl Flood<'_> {
    fn begin(&mut self, group: u32, spot: Spots) -> Vec<(u32, Spots)> {
        self.seen[group as usize] = spot;
        vec![(group, spot)]
    }

    /// The next wave, as far as it is in time.
    #[inline]
    fn spread(
        &mut self,
        wave: &[(u32, Spots)],
        links: &Links,
        step: impl Fn(&Track, Spots, u64) -> Spots,
        in_time: impl Fn(u32) -> Spots,
    ) -> Vec<(u32, Spots)> {
        let mut touched = Vec::new();
        let mut reach = |group: u32, spots: Spots| {
            let (seen, next) = (&mut self.seen[group as usize], &mut self.next[group as usize]);
            let new = spots & !*seen & in_time(group);
            if new != 0 && *next == 0 {
                touched.push(group);
            }
            (*seen, *next) = (*seen | new, *next | new);
        };
        let waits = |group: u32| self.blocking.waits(self.track, group);
        for &(group, spots) in wave {
            if !waits(group) {
                reach(group, step(self.track, spots, self.blocking.groups[group as usize].filled));
            }
            for link in links.of(group) {
                let is_clear = waits(group) || waits(link.group);
                reach(link.group, if is_clear { spots } else { spots & !on(link.path()) });
            }
        }
        touched.into_iter().map(|group| (group, std::mem::take(&mut self.next[group as usize]))).collect()
    }
}

/// Numbers the groups with one more man, by the old group and his spot.
pub struct Numbering {
    /// By old group: his spots, and the number for the first of them.
    pub alive: Vec<Spots>,
    pub firsts: Vec<u32>,
}

impl Numbering {
    pub fn new(trial: &Trial, old_groups: usize) -> Numbering {
        let mut alive: Vec<Spots> = vec![0; old_groups];
        trial.from_end.iter().flatten().for_each(|&(old, spots)| alive[old as usize] |= spots);
        let firsts = alive.iter().scan(0, |next, spots| Some(std::mem::replace(next, *next + spots.count_ones())));
        Numbering { firsts: firsts.collect(), alive }
    }

    #[inline]
    pub fn number(&self, old: u32, spot: usize) -> u32 {
        self.firsts[old as usize] + (self.alive[old as usize] & ((1 << spot) - 1)).count_ones()
    }

    /// The old groups and the spots, in the order of their numbers.
    pub fn each(&self) -> impl Iterator<Item = (u32, usize)> {
        (0..).zip(&self.alive).flat_map(|(old, &spots)| each_spot(spots).map(move |spot| (old, spot)))
    }

    /// The numbers of those in a wave that have one.
    pub fn numbers(&self, wave: &[(u32, Spots)]) -> impl Iterator<Item = u32> {
        let numbers = move |old: u32, spots: Spots| each_spot(spots).map(move |spot| self.number(old, spot));
        wave.iter().flat_map(move |&(old, spots)| numbers(old, spots & self.alive[old as usize]))
    }
}
