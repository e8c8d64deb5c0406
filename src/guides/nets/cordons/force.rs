//! The cordons that one side's men can draw in so many moves.

use super::cordon::{Cordon, Share, size};
use crate::board::bits::bit;
use crate::game::Sketch;
use smallvec::SmallVec;

/// A cell is taken to need no filling if its men's shares combine in more ways than this.
const MAX_STEPS: u32 = 500;

/// Beyond so many cordons of a cell, the others are merged into one that asks less.
const MAX_CORDONS: usize = 24;

/// About what a force takes, with its cordons.
pub const BYTES: usize = 2 << 10;

/// All on which a side's cordons depend, without loss.
#[derive(Clone, Copy, Default)]
pub struct Name([u64; 5]);

impl Name {
    #[inline]
    pub fn new(position: &Sketch, side: usize, moves: usize, must_check: bool) -> Name {
        let (men, [_, a, b, ab, c, ac, bc, abc]) = (position.sides[side], position.kinds);
        let task = 4 * moves + 2 * side + usize::from(must_check);
        let state = position.castling >> (56 * side) & 0xff | (task as u64) << 8;
        Name([men, men & (a | ab | ac | abc), men & (b | ab | bc | abc), men & (c | ac | bc | abc), state])
    }

    /// Equality, without the call that comparing arrays would make.
    #[inline]
    pub fn is(self, other: Name) -> bool {
        self.0.iter().zip(other.0).fold(0, |differences, (one, other)| differences | one ^ other) == 0
    }

    /// A hash below `count`, which must fit in 32 bits.
    #[inline]
    pub fn slot(self, count: usize) -> usize {
        let mix = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (((self.0.into_iter().fold(0, mix) >> 32) * count as u64) >> 32) as usize
    }
}

/// The cordons of one [`Name`], for the cells that have been asked about.
pub struct Force {
    pub name: Name,
    known: u64,
    /// By number: the cells that may have a cordon with so many gaps or fewer.
    open: [u64; 9],
    /// By cell: where its cordons begin and end.
    spans: [(u16, u16); 64],
    cordons: Vec<Cordon>,
}

impl Force {
    /// A force that may have cordons on these cells, and knows none yet.
    pub fn new(name: Name, cells: u64) -> Force {
        Force { name, known: 0, open: [cells; 9], spans: [(0, 0); 64], cordons: Vec::new() }
    }

    #[inline]
    pub fn open(&self, gaps: usize) -> u64 {
        self.open[gaps.min(8)]
    }

    #[inline]
    pub fn knows(&self, king: usize) -> bool {
        self.known & bit(king) != 0
    }

    #[inline]
    pub fn cordons(&self, king: usize) -> &[Cordon] {
        let (first, end) = self.spans[king % 64];
        &self.cordons[first.into()..end.into()]
    }

    /// Works out the cordons of a cell, from what is given there anyway and the shares of each man.
    #[inline(never)]
    pub fn draw<'a>(&mut self, king: usize, given: Share, moves: u8, men: impl Iterator<Item = &'a [Share]>) {
        let is_near = |shares: &&[Share]| shares.first().is_some_and(|share| share.moves <= moves);
        let men: SmallVec<[&[Share]; 16]> = men.filter(is_near).collect();
        let mut drawing = Drawing { moves, steps: 0, cordons: SmallVec::new() };
        drawing.combine(given, &men);
        let cordons: &[Cordon] = if drawing.steps > MAX_STEPS { &[Cordon::CLOSED] } else { &drawing.cordons };
        let fewest = cordons.iter().map(|cordon| size(cordon.gaps())).min();
        self.open[..fewest.unwrap_or(9)].iter_mut().for_each(|cells| *cells &= !bit(king));
        self.known |= bit(king);
        self.spans[king] = (self.cordons.len() as u16, (self.cordons.len() + cordons.len()) as u16);
        self.cordons.extend_from_slice(cordons);
    }
}

/// The search for the cordons of one cell. None of those found outdoes another, unless it is a merger.
struct Drawing {
    moves: u8,
    steps: u32,
    cordons: SmallVec<[Cordon; MAX_CORDONS]>,
}

impl Drawing {
    /// Gives each of these men one of his shares, or none.
    fn combine(&mut self, so_far: Share, men: &[&[Share]]) {
        let Some((shares, others)) = men.split_first().filter(|_| self.steps <= MAX_STEPS) else {
            return self.add(so_far);
        };
        let spare = self.moves - so_far.moves;
        for &share in shares.iter().take_while(|share| share.moves <= spare) {
            if others.is_empty() { self.add(so_far.and(share)) } else { self.combine(so_far.and(share), others) }
        }
        if shares[0].moves > 0 {
            self.combine(so_far, others);
        }
    }

    #[inline(always)]
    fn add(&mut self, Share { mut cordon, checks, .. }: Share) {
        self.steps += 1;
        if checks && !self.cordons.iter().any(|other| other.outdoes(cordon)) {
            self.cordons.retain(|other| !cordon.outdoes(*other));
            if self.cordons.len() == MAX_CORDONS {
                cordon = cordon.with(self.cordons.swap_remove(MAX_CORDONS - 1));
            }
            self.cordons.push(cordon);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_share(random: &mut fastrand::Rng, checks: bool) -> Share {
        let cordon = Cordon::barring(random.u8(..) & random.u8(..) & random.u8(..));
        Share { cordon: cordon.admitting(if checks { random.u64(..) } else { 0 }), checks, moves: 0 }
    }

    /// One man exceeds the limit on cordons. Three exceed that on steps before the first has come to his only check.
    #[test]
    fn every_choice_of_shares_fits_a_cordon_beyond_the_limits_too() {
        let (random, none) =
            (&mut fastrand::Rng::with_seed(0), Share { cordon: Cordon::default(), checks: false, moves: 0 });
        for (count, first_check) in [(1, 10), (3, 59)] {
            let shares = |man| (0..60).map(|index| random_share(random, man == 0 && index >= first_check)).collect();
            let (men, mut force): (Vec<Vec<Share>>, _) =
                ((0..count).map(shares).collect(), Force::new(Name::default(), !0));
            force.draw(0, none, 0, men.iter().map(Vec::as_slice));
            assert!(force.cordons(0).len() <= MAX_CORDONS);
            for _ in 0..1000 {
                let check = men[0][random.usize(first_check..60)];
                let all = men[1..].iter().fold(check, |all, shares| all.and(shares[random.usize(..60)]));
                assert!(force.cordons(0).iter().any(|cordon| cordon.outdoes(all.cordon)), "{count} men");
            }
        }
    }
}
