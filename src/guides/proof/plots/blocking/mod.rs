//! How some men of a cast can get past each other, whatever the ply.
//!
//! Men that are in each other's way need more moves than their routes add up to. A blocking has every way in which
//! some of them can arrive in the moves that the others leave them, and it grows a man at a time. The others, and the
//! other side, can only be in the way, so a solution keeps to it.

mod links;
mod track;
mod trial;

use std::sync::Arc;

use super::super::cast::Castling;
use super::means::{Lease, Means};
use super::pose::Deed;
use crate::board::bits::bit;
use links::{Link, Links};
pub use track::Track;
use track::{Spots, each_spot};
use trial::{Numbering, Trial};

/// Where the men stand.
#[derive(Clone, Copy)]
struct Group {
    filled: u64,
    /// The fewest moves from the start, and to the target.
    made: u8,
    need: u8,
    castles: bool,
}

pub struct Blocking {
    /// Its men, as bits.
    pub men: u64,
    /// The most moves that they can make.
    moves: usize,
    groups: Vec<Group>,
    links: Links,
    pub start: u32,
    end: u32,
    _lease: Lease,
}

impl Blocking {
    /// A blocking of no men, which has so many moves, the castling's included.
    pub fn new(walls: u64, castling: Option<Castling>, moves: usize, means: &Arc<Means>) -> Option<Blocking> {
        let mut groups = vec![Group { filled: walls, made: castling.is_some().into(), need: 0, castles: false }];
        let mut links = Links { all: Vec::new(), starts: vec![0, 0] };
        if let Some(Castling { king, rook }) = castling {
            groups.push(Group { filled: walls | bit(king.into()) | bit(rook.into()), made: 0, need: 1, castles: true });
            links.all.push(Link { group: 0, from: king, far: rook, lands: false });
            links.starts.push(1);
        }
        Some(Blocking { men: 0, moves, start: groups.len() as u32 - 1, end: 0, groups, links, _lease: means.lease(0)? })
    }

    fn size(&self) -> usize {
        self.groups.len()
    }

    /// The fewest moves from a group to the target.
    #[inline]
    pub fn need(&self, group: u32) -> usize {
        self.groups[group as usize].need.into()
    }

    /// The group after a move of the side, unless its men then need more than what is left of so many moves.
    #[inline]
    pub fn after(&self, group: u32, deed: Deed, moves: usize) -> Option<u32> {
        if self.groups[group as usize].filled & bit(deed.from.into()) == 0 {
            return Some(group);
        }
        let link = self.links.of(group).iter().find(|link| (link.from, link.far) == (deed.from, deed.far))?;
        Some(link.group).filter(|&next| self.need(next) < moves)
    }

    /// Takes in men, always the one that leaves the fewest groups, while that is at most so many. False if they turn
    /// out to have no way.
    pub fn grow(&mut self, tracks: &mut Vec<Track>, most: usize, means: &Arc<Means>) -> Option<bool> {
        loop {
            let reversed = self.links.reversed();
            let trials = tracks.iter().map(|track| self.trial(track, &reversed)).enumerate();
            match trials.min_by_key(|(_, trial)| trial.size).filter(|(_, trial)| trial.size <= most) {
                None => return Some(true),
                Some((_, trial)) if trial.size == 0 => return Some(false),
                Some((index, trial)) => *self = self.with(&tracks.swap_remove(index), &trial, means)?,
            }
        }
    }

    /// The blocking with one more man, whose trial must have found a way.
    fn with(&self, track: &Track, trial: &Trial, means: &Arc<Means>) -> Option<Blocking> {
        let (numbering, moves) = (Numbering::new(trial, self.size()), self.moves + track.need);
        let groups = self.groups_with(track, trial, &numbering);
        let mut links = Links { all: Vec::new(), starts: vec![0] };
        for ((old, spot), group) in numbering.each().zip(&groups) {
            let in_time = |link: &Link| usize::from(group.made + groups[link.group as usize].need) < moves;
            links.all.extend(self.links_with(track, &numbering, old, spot).filter(in_time));
            links.starts.push(links.all.len() as u32);
        }
        links.all.shrink_to_fit();
        // Trials take the links in reverse, and some sets of spots for each group.
        let bytes = 2 * size_of_val(&links.all[..]) + groups.len() * (size_of::<Group>() + 12 * size_of::<Spots>());
        let number = |old: u32, spot: Spots| numbering.number(old, spot.ilog2() as usize);
        let (start, end) = (number(self.start, track.start), number(self.end, track.end));
        Some(Blocking { men: self.men | bit(track.man), moves, groups, links, start, end, _lease: means.lease(bytes)? })
    }

    fn groups_with(&self, track: &Track, trial: &Trial, numbering: &Numbering) -> Vec<Group> {
        let group = |(old, spot): (u32, usize)| {
            let group = self.groups[old as usize];
            Group { filled: group.filled | if self.waits(track, old) { 0 } else { bit(spot % 64) }, ..group }
        };
        let mut groups: Vec<Group> = numbering.each().map(group).collect();
        for (moves, (from_start, from_end)) in (0..).zip(trial.from_start.iter().zip(&trial.from_end)) {
            numbering.numbers(from_start).for_each(|number| groups[number as usize].made = moves);
            numbering.numbers(from_end).for_each(|number| groups[number as usize].need = moves);
        }
        groups
    }

    /// The links of a group with one more man on a spot.
    fn links_with(&self, track: &Track, numbering: &Numbering, old: u32, spot: usize) -> impl Iterator<Item = Link> {
        let (waits, cell, alive) = (self.waits(track, old), spot % 64, &numbering.alive);
        let is_clear =
            move |link: &&Link| alive[link.group as usize] >> spot & 1 == 1 && (waits || link.path() & bit(cell) == 0);
        let other = move |&link: &Link| Link { group: numbering.number(link.group, spot), ..link };
        let own = move |to: usize| Link {
            group: numbering.number(old, to),
            from: cell as u8,
            far: to as u8 % 64,
            lands: true,
        };
        let targets = if waits { 0 } else { track.onward(1 << spot, self.groups[old as usize].filled) };
        self.links.of(old).iter().filter(is_clear).map(other).chain(each_spot(targets & alive[old as usize]).map(own))
    }

    /// Whether one more man must wait for the castling.
    #[inline]
    fn waits(&self, track: &Track, group: u32) -> bool {
        track.castles && self.groups[group as usize].castles
    }
}
