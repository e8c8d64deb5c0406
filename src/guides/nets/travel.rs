//! How many moves a man needs to get somewhere, at least.

use super::KING;
use super::atlas::Atlas;
use super::places::Places;
use crate::board::bits::{self, bit, each};
use crate::game::{Chart, Sketch};
use crate::position::Event;

/// When a man may be captured and come back elsewhere, which costs his own side no move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Returns {
    Never,
    /// Once his side has made all its moves.
    Last,
    Always,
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
    returns: Returns,
}

impl<'a> Travel<'a> {
    /// The enemy makes so many moves at most, and perhaps the last of all.
    pub fn new(atlas: &'a Atlas, side: usize, position: &Sketch, enemy_moves: usize, enemy_ends: bool) -> Travel<'a> {
        let returns = match enemy_moves {
            moves if moves == 0 || !atlas.has_detours(side, Event::Falls) => Returns::Never,
            1 if enemy_ends => Returns::Last,
            _ => Returns::Always,
        };
        let rights = if atlas.geometry.detours.is_empty() { position.castling } else { !0 };
        let corners = rights & bits::rank(side, 1);
        let castled = (corners & bits::FILE_A) << 2 | (corners & bits::FILE_H) >> 1;
        Travel { atlas, side, prey: !0, barred: 0, castled, returns }
    }

    fn home(&self) -> u64 {
        bit(4 + 56 * self.side)
    }

    /// The places after one move, and those of them after a capture.
    pub fn onward(&self, places: Places) -> (Places, Places) {
        let after = |event: Event, chart: &Chart, allowed: u64| {
            let chart = &chart[self.side];
            let targets = |kind: usize| each(places[kind]).fold(0, |all, from| all | chart[kind][from]) & allowed;
            let mut targets = Places(std::array::from_fn(targets));
            targets[KING] &= !self.barred;
            self.atlas.after(self.side, event, targets)
        };
        let captures = after(Event::Captures, &self.atlas.geometry.attacks, self.prey);
        (after(Event::Moves, &self.atlas.geometry.quiet, !0) | captures, captures)
    }

    /// The targets of the moves that end in one of these places, and the places from which they are made.
    #[inline]
    pub fn backward(&self, places: Places) -> (Places, Places) {
        let (mut all_targets, mut all_sources) = (Places::default(), Places::default());
        for (event, sources, allowed) in
            [(Event::Moves, &self.atlas.sources, !0), (Event::Captures, &self.atlas.attackers, self.prey)]
        {
            let mut targets = self.atlas.before(self.side, event, places) & Places::on(allowed);
            all_targets = all_targets | targets;
            targets[KING] &= !self.barred;
            for (kind, cells) in targets.0.into_iter().enumerate() {
                all_sources[kind] |= each(cells).fold(0, |all, to| all | sources[self.side][to][kind]);
            }
        }
        (all_targets, all_sources)
    }

    /// These places, and all that any number of captures and returns lead to, or else lead from.
    #[inline]
    fn with_returns(&self, mut places: Places, step: fn(&Atlas, usize, Event, Places) -> Places) -> Places {
        let mut fresh = places;
        while self.returns == Returns::Always && !fresh.is_empty() {
            fresh = step(self.atlas, self.side, Event::Falls, fresh) & !places;
            places = places | fresh;
        }
        places
    }

    /// These places, and those to which they lead at no cost.
    fn with_lifts(&self, places: Places) -> Places {
        let mut places = self.with_returns(places, Atlas::after);
        if places[KING] & self.home() != 0 && self.castled != 0 {
            places = places | self.with_returns(Places::of(KING, self.castled), Atlas::after);
        }
        places
    }

    /// These places, and those that lead to them at no cost.
    #[inline]
    pub fn with_boardings(&self, places: Places) -> Places {
        let mut places = self.with_returns(places, Atlas::before);
        if places[KING] & self.castled != 0 {
            places = places | self.with_returns(Places::of(KING, self.home()), Atlas::before);
        }
        places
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
        if self.returns == Returns::Last {
            rings.iter_mut().for_each(|ring| ring.0 = ring.0 | self.atlas.after(self.side, Event::Falls, ring.0));
        }
        rings
    }

    /// Where a man's own moves must take him if he is to end in one of these places.
    pub fn destinations(&self, places: Places) -> Places {
        match self.returns {
            Returns::Last => places | self.atlas.before(self.side, Event::Falls, places),
            _ => places,
        }
    }
}
