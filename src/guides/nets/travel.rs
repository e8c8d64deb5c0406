//! How many moves a man needs to get somewhere, at least.

use super::{KING, PAWN};
use crate::board::bits::{self, bit, each};
use crate::game::{Chart, Geometry, Rebirth, SKETCHED_KINDS as KINDS, Sketch};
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

/// A geometry, readable backwards too.
pub struct Atlas {
    pub geometry: Box<Geometry>,
    /// By side and cell: the places from which a quiet move leads there.
    sources: [Vec<Places>; 2],
    /// By side and cell: the places from which it is attacked.
    pub attackers: [Vec<Places>; 2],
    /// By side and cell: the places of the captures after which a man is reborn there.
    graves: [Vec<Places>; 2],
}

impl Atlas {
    pub fn new(geometry: Box<Geometry>) -> Atlas {
        let reversed = |chart: &Chart| {
            chart.each_ref().map(|kinds| {
                let mut sources = vec![Places::default(); 64];
                for (kind, from) in (0..KINDS).flat_map(|kind| (0..64).map(move |from| (kind, from))) {
                    each(kinds[kind][from]).for_each(|to| sources[to][kind] |= bit(from));
                }
                sources
            })
        };
        let graves = geometry.cradles().map(reversed).unwrap_or_default();
        Atlas { sources: reversed(&geometry.quiet), attackers: reversed(&geometry.attacks), graves, geometry }
    }

    pub fn promotions(&self) -> impl Iterator<Item = usize> + use<> {
        each(self.geometry.promotions.into())
    }

    /// A pawn's demand has a layer for the pawn, and then one for each promotion.
    pub fn layer_of(&self, promoted: usize) -> u8 {
        1 + (self.geometry.promotions & ((1 << promoted) - 1)).count_ones() as u8
    }
}

/// When a rebirth can take one of a side's men elsewhere.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reborn {
    Never,
    /// In each capture of his own.
    AsCapturer,
    /// At no cost to his side, wherever he stands.
    AsVictim,
    /// The same, but only once his side has made all its moves.
    AsLastVictim,
}

/// The moves of one side's men from one position on.
#[derive(Clone, Copy)]
pub struct Travel<'a> {
    pub atlas: &'a Atlas,
    pub side: usize,
    /// The only cells on which there can ever be something to capture.
    pub prey: u64,
    /// Cells that the king can never enter.
    pub barred: u64,
    /// Where the king can castle to. The move is charged to the rook.
    castled: u64,
    reborn: Reborn,
}

impl<'a> Travel<'a> {
    /// The enemy makes so many moves at most, and perhaps the last of all.
    pub fn new(atlas: &'a Atlas, side: usize, position: &Sketch, enemy_moves: usize, enemy_ends: bool) -> Travel<'a> {
        let reborn = match (&atlas.geometry.rebirth, enemy_moves) {
            (None, _) | (Some(Rebirth::Victim(_)), 0) => Reborn::Never,
            (Some(Rebirth::Victim(_)), 1) if enemy_ends => Reborn::AsLastVictim,
            (Some(Rebirth::Victim(_)), _) => Reborn::AsVictim,
            (Some(Rebirth::Capturer(_)), _) => Reborn::AsCapturer,
        };
        let renewed = matches!(reborn, Reborn::AsCapturer | Reborn::AsVictim);
        let corners = (if renewed { !0 } else { position.castling }) & bits::rank(side, 1);
        let castled = (corners & bits::FILE_A) << 2 | (corners & bits::FILE_H) >> 1;
        Travel { atlas, side, prey: !0, barred: 0, castled, reborn }
    }

    fn home(&self) -> u64 {
        bit(4 + 56 * self.side)
    }

    /// Where a chart leads from some places, with the pawns promoted that end on the last rank.
    #[inline]
    fn led(&self, chart: &Chart, places: Places, allowed: u64) -> Places {
        let chart = &chart[self.side];
        let targets = |kind: usize| each(places[kind]).fold(0, |all, from| all | chart[kind][from]) & allowed;
        let mut next = Places(std::array::from_fn(targets));
        let promoting = next[PAWN] & bits::rank(self.side, 8);
        self.atlas.promotions().for_each(|kind| next[kind] |= promoting);
        next[PAWN] ^= promoting;
        next[KING] &= !self.barred;
        next
    }

    /// Where the men in these places would be reborn.
    fn cradles(&self, places: Places) -> Places {
        self.atlas.geometry.cradles().map_or(Places::default(), |chart| self.led(chart, places, !0))
    }

    /// The cells from which a man of this kind would be reborn on one of `cells`.
    fn graves(&self, kind: usize, cells: u64) -> u64 {
        each(cells).fold(0, |all, cradle| all | self.atlas.graves[self.side][cradle][kind])
    }

    /// The places after one move, and those of them after a capture.
    pub fn onward(&self, places: Places) -> (Places, Places) {
        let geometry = &self.atlas.geometry;
        let captures = self.led(&geometry.attacks, places, self.prey);
        let captures = if self.reborn == Reborn::AsCapturer { self.cradles(captures) } else { captures };
        (self.led(&geometry.quiet, places, !0) | captures, captures)
    }

    /// These places, and those to which they lead at no cost.
    fn with_lifts(&self, mut places: Places) -> Places {
        let mut fresh = if self.reborn == Reborn::AsVictim { places } else { Places::default() };
        while !fresh.is_empty() {
            fresh = self.cradles(fresh) & !places;
            places = places | fresh;
        }
        places[KING] |= if places[KING] & self.home() == 0 { 0 } else { self.castled };
        places
    }

    /// These cells, and those from which a man of this kind comes to one of them at no cost.
    pub fn with_boardings(&self, kind: usize, mut cells: u64) -> u64 {
        let mut fresh = if self.reborn == Reborn::AsVictim { cells } else { 0 };
        while fresh != 0 {
            fresh = self.graves(kind, fresh) & !cells;
            cells |= fresh;
        }
        if kind == KING && cells & self.castled != 0 { cells | self.home() } else { cells }
    }

    /// For each number of moves up to `moves`: the places within that many, and those where a capture ends
    /// within that many. The list stops early once nothing is added.
    pub fn rings(&self, start: Places, moves: usize) -> Vec<(Places, Places)> {
        let (mut within, mut captures) = (self.with_lifts(start), Places::default());
        let (mut rings, mut edge) = (vec![(within, captures)], within);
        while rings.len() <= moves && !edge.is_empty() {
            let (next, capturing) = self.onward(edge);
            edge = self.with_lifts(next) & !within;
            (within, captures) = (within | edge, captures | capturing);
            rings.push((within, captures));
        }
        if self.reborn == Reborn::AsLastVictim {
            rings.iter_mut().for_each(|ring| ring.0 = ring.0 | self.cradles(ring.0));
        }
        rings
    }

    /// Where a man's own moves must take him if he is to end in one of these places.
    pub fn destinations(&self, places: Places) -> Places {
        if self.reborn != Reborn::AsLastVictim {
            return places;
        }
        let mut graves = Places(std::array::from_fn(|kind| self.graves(kind, places[kind])));
        graves[PAWN] |= self.graves(PAWN, self.promoted(places));
        places | graves
    }

    /// The cells from which one move takes a man of this kind to one of `cells`. A pawn may promote there, but not
    /// before a rebirth.
    #[inline]
    pub fn sources(&self, kind: usize, cells: u64) -> u64 {
        let cells = if kind == KING { cells & !self.barred } else { cells };
        let quiet = each(cells).fold(0, |all, to| all | self.atlas.sources[self.side][to][kind]);
        let targets = if self.reborn == Reborn::AsCapturer { self.graves(kind, cells) } else { cells };
        each(targets & self.prey).fold(quiet, |all, to| all | self.atlas.attackers[self.side][to][kind])
    }

    /// The cells from which a pawn may capture, promote and be reborn, each with the places that it then has.
    pub fn rebirths_after_promotion(&self) -> impl Iterator<Item = (usize, Places)> {
        let cells = if self.reborn == Reborn::AsCapturer { bits::rank(self.side, 7) } else { 0 };
        each(cells).map(|cell| (cell, self.onward(Places::of(PAWN, bit(cell))).1))
    }

    /// The places from which one move leads to one of `places`, in a game without rebirths.
    pub fn backward(&self, places: Places) -> Places {
        let mut before = Places(std::array::from_fn(|kind| self.sources(kind, places[kind])));
        before[PAWN] |= self.sources(PAWN, self.promoted(places));
        before
    }

    /// The cells on which a pawn that promotes is in one of these places at once.
    #[inline]
    pub fn promoted(&self, places: Places) -> u64 {
        self.atlas.promotions().fold(0, |all, kind| all | places[kind]) & bits::rank(self.side, 8)
    }
}
