//! How far a man gets in a few moves on an empty board, and from where he ties the enemy's men to their king.

use super::super::code::{Code, KINDS};
use super::super::filter::{Posts, union};
use crate::board::bits::{self, bit, each};
use std::array::from_fn;
use std::sync::OnceLock;

/// Journeys are charted up to so many moves. A longer one may end anywhere.
pub const CHARTED: usize = 3;

/// Where a man can be after one move, after one or two, and so on.
pub type Rings = [Posts; CHARTED];

/// Where he can be after at least one move, and at most so many.
#[inline(always)]
pub fn within(rings: &Rings, moves: u8) -> &Posts {
    usize::from(moves).checked_sub(1).map_or(&[0; KINDS], |ring| rings.get(ring).unwrap_or(&[!0; KINDS]))
}

pub struct Outreach {
    /// By kind, side and cell.
    rings: Vec<Rings>,
    /// By side, and cell of the other's king.
    ties: [[OnceLock<Box<Ties>>; 64]; 2],
}

/// The posts from which a man may come to check a king by a step of the king's side.
pub struct Ties {
    /// By the cell that the step leaves.
    pins: [Posts; 64],
    /// By the cell on which it provides a hurdle.
    hops: [Posts; 64],
}

impl Ties {
    pub const NONE: Ties = Ties { pins: [[0; KINDS]; 64], hops: [[0; KINDS]; 64] };

    fn new(code: &Code, side: usize, king: usize) -> Box<Ties> {
        let mut ties = Box::new(Ties::NONE);
        for kind in 0..code.kinds.len() {
            for post in each(code.posts[side][king][kind]) {
                let paths = code.paths(side, kind, post);
                let (clear, hurdles) = paths.map_or((bits::between(post, king), 0), |paths| paths.conditions(king));
                each(clear).for_each(|cell| ties.pins[cell][kind] |= bit(post));
                each(hurdles).for_each(|cell| ties.hops[cell][kind] |= bit(post));
            }
        }
        ties
    }

    #[inline(always)]
    pub fn of(&self, kind: usize, from: usize, to: usize) -> u64 {
        self.pins[from % 64][kind] | self.hops[to % 64][kind]
    }
}

impl Outreach {
    pub fn new(code: &Code) -> Outreach {
        let rings = vec![[[0; KINDS]; CHARTED]; code.kinds.len() * 2 * 64];
        let mut outreach = Outreach { rings, ties: from_fn(|_| from_fn(|_| OnceLock::new())) };
        for moves in 0..CHARTED {
            for row in 0..outreach.rings.len() {
                let (kind, side, from, mut ring) = (row / 128, row / 64 % 2, row % 64, [0; KINDS]);
                for to in each(code.roam[side][kind][from] | code.field[side][kind][from]) {
                    for heir in code.arrivals(side, kind, to) {
                        ring = union(&ring, within(outreach.rings(side, heir, to), moves as u8));
                        ring[heir] |= bit(to);
                    }
                }
                outreach.rings[row][moves] = ring;
            }
        }
        outreach
    }

    #[inline(always)]
    pub fn rings(&self, side: usize, kind: usize, from: usize) -> &Rings {
        &self.rings[(kind * 2 + side) * 64 + from]
    }

    #[inline]
    pub fn ties(&self, code: &Code, side: usize, king: usize) -> &Ties {
        self.ties[side][king].get_or_init(|| Ties::new(code, side, king))
    }
}
