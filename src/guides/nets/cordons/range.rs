//! What one man can do within so many moves.

use super::MAX_MOVES;
use super::cordon::{Cordon, Share, around, places_around};
use crate::board::bits::{self, bit};
use crate::game::{Place, Sketch};
use crate::guides::nets::atlas::Atlas;
use crate::guides::nets::mate::helpless;
use crate::guides::nets::places::Places;
use crate::guides::nets::travel::Travel;
use std::sync::OnceLock;

pub struct Range {
    side: usize,
    /// By number of moves: where he can be, the cells of those places, and what he can attack from there.
    pub places: [Places; MAX_MOVES + 1],
    pub cells: [u64; MAX_MOVES + 1],
    pub field: [u64; MAX_MOVES + 1],
    /// By the cell of the other king.
    shares: [OnceLock<Box<[Share]>>; 64],
}

impl Range {
    /// He may capture anywhere, and be captured at any time.
    pub fn new(atlas: &Atlas, side: usize, place: Place, may_castle: bool) -> Range {
        let rights = Sketch { castling: if may_castle { !0 } else { 0 }, ..Sketch::default() };
        let rings = Travel::new(atlas, side, &rights, MAX_MOVES, false).rings(Places::at(place), MAX_MOVES);
        let places: [Places; MAX_MOVES + 1] = std::array::from_fn(|moves| rings[moves.min(rings.len() - 1)].0);
        let attacks = |(kind, cell): Place| atlas.geometry.attacks[side][kind][cell];
        let field = places.map(|places| places.each().fold(0, |all, place| all | attacks(place)));
        Range { side, places, cells: places.map(Places::cells), field, shares: [const { OnceLock::new() }; 64] }
    }

    /// What he can do against a king on some cell, the quickest first. No share outdoes another.
    #[inline]
    pub fn shares(&self, atlas: &Atlas, king: usize) -> &[Share] {
        self.shares[king].get_or_init(|| {
            let (mut best, mut seen) = (Vec::<Share>::new(), atlas.beside_mated(self.side ^ 1, king));
            for (moves, &ring) in (0..).zip(&self.places) {
                for share in (ring & !seen).each().filter_map(|place| self.share(atlas, king, place, moves)) {
                    if !best.iter().any(|other| other.outdoes(share)) {
                        best.retain(|&other| !share.outdoes(other));
                        best.push(share);
                    }
                }
                seen = seen | ring;
            }
            best.sort_by_key(|share| share.moves);
            best.into()
        })
    }

    /// What he does from one place, if anything.
    fn share(&self, atlas: &Atlas, king: usize, (kind, cell): Place, moves: u8) -> Option<Share> {
        let geometry = &atlas.geometry;
        let attacks = geometry.attacks[self.side][kind][cell];
        let is_safe = !geometry.kings_capture.0[self.side ^ 1] || atlas.avengers[self.side][cell][kind] != 0;
        let flights = around(king, attacks | if is_safe { bit(cell) } else { 0 });
        if attacks & bit(king) == 0 {
            return (flights != 0).then(|| Share { cordon: Cordon::barring(flights), checks: false, moves });
        }
        let fillers = if geometry.orthodox { helpless(self.side, king, cell, true) } else { Places::ALL };
        let cordon = Cordon::barring(flights).admitting(places_around(king, &(fillers & Places::on(!bit(cell)))));
        // No other man can uncover such a check, so he has made the last move.
        let has_moved = geometry.orthodox && bits::between(king, cell) == 0;
        Some(Share { cordon, checks: true, moves: moves.max(has_moved.into()) })
    }
}
