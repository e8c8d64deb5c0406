//! The moves of one man of a cast, on sets of his spots.

use super::super::company::Company;
use crate::board::bits::{self, bit, each};
use crate::guides::proof::cast::Cast;
use crate::guides::proof::routes::{MOST_PAWN_CAPTURES, PAWN, last_rank, pushes, steps};

/// The low half has the cells on which he is a pawn, and the high half those on which he is an officer.
pub type Spots = u128;

#[inline]
fn spots(pawns: u64, officers: u64) -> Spots {
    u128::from(pawns) | u128::from(officers) << 64
}

/// The spots on some cells.
#[inline]
pub fn on(cells: u64) -> Spots {
    spots(cells, cells)
}

#[inline]
pub fn each_spot(spots: Spots) -> impl Iterator<Item = usize> {
    each(spots as u64).chain(each((spots >> 64) as u64).map(|cell| cell + 64))
}

pub struct Track {
    /// His number in a pose.
    pub man: usize,
    /// The fewest moves that he makes in a solution.
    pub need: usize,
    /// Whether he waits for the castling. His start is then the cell to which that brings him.
    pub castles: bool,
    pub start: Spots,
    pub end: Spots,
    side: usize,
    kind: usize,
    /// The cells that he may enter as a pawn, and those of them that he may enter by a capture.
    pawn_cells: u64,
    landings: u64,
    /// The spots from which he may arrive in so many moves, up to all that his side has.
    pub rings: Vec<Spots>,
}

impl Track {
    /// The track of the man who plays a part. His side can capture only on the cells of `prey`.
    pub fn new(company: &Company, cast: &Cast, index: usize, man: usize, need: usize, prey: u64) -> Track {
        let (parts, side, start) = (&company.script.parts, company.side, cast.start(index));
        let part = &parts[index];
        let (mut pawn_cells, mut captures) = (0, 0);
        if cast.is_pawn(index) {
            captures = usize::from(company.captures + part.captures[start]) - cast.pawn_captures(parts);
            let is_near = |&cell: &usize| (cell % 8).abs_diff(start % 8) + usize::from(part.captures[cell]) <= captures;
            pawn_cells = each(part.pawn_cells).filter(is_near).map(bit).sum();
        }
        let within =
            |routes: &[u8; 64], moves: usize| (0..64).filter(|&it| usize::from(routes[it]) <= moves).map(bit).sum();
        let ring = |moves: usize| {
            let pawns: u64 = within(&part.as_pawn[captures.min(MOST_PAWN_CAPTURES)], moves);
            spots(pawns & pawn_cells, within(&part.as_officer, moves))
        };
        let spot = |is_pawn: bool, cell: usize| if is_pawn { spots(bit(cell), 0) } else { spots(0, bit(cell)) };
        Track {
            man,
            need,
            castles: start != usize::from(cast.cells[index]),
            start: spot(cast.is_pawn(index), start),
            end: spot(part.kind == PAWN, part.cell),
            side,
            kind: part.kind,
            pawn_cells,
            landings: if captures > 0 { prey | bits::ahead(side, prey & bits::rank(side, 5)) } else { 0 },
            rings: (0..=company.moves).map(ring).collect(),
        }
    }

    #[inline]
    fn officer_steps(&self, from: Spots, filled: u64) -> u64 {
        each((from >> 64) as u64).fold(0, |all, cell| all | steps(self.kind, cell, filled)) & !filled
    }

    /// Where he gets by one move.
    #[inline]
    pub fn onward(&self, from: Spots, filled: u64) -> Spots {
        let (pawns, last) = (from as u64, last_rank(self.side));
        let capturing = bits::pawns(self.side, pawns) & self.landings & !filled;
        let pawns = (pushes(self.side, pawns, filled) | capturing) & self.pawn_cells;
        spots(pawns & !last, pawns & last | self.officer_steps(from, filled))
    }

    /// Where he may come from.
    #[inline]
    pub fn backward(&self, to: Spots, filled: u64) -> Spots {
        let (back, landed) = (1 - self.side, (to as u64 | (to >> 64) as u64 & last_rank(self.side)) & self.pawn_cells);
        let single = bits::ahead(back, landed) & !filled;
        let double = bits::ahead(back, single & bits::rank(self.side, 3));
        spots((single | double | bits::pawns(back, landed & self.landings)) & !filled, self.officer_steps(to, filled))
    }
}
