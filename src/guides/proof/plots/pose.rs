//! One side's men, each known by its number, and what a single move does to them.

use super::super::cast::MOST_MEN;
use super::super::routes::{Force, KING, PAWN, QUEEN, steps};
use crate::board::bits::{self, bit, each};
use std::hash::{Hash, Hasher};

/// The cell of a man that has been captured, and the victim's cell in a move that captures nothing.
pub const NOWHERE: u8 = 64;

/// The cells that a man attacks.
#[inline]
pub fn attacks(side: usize, kind: usize, cell: usize, filled: u64) -> u64 {
    if kind == PAWN { bits::pawn(side, cell) } else { steps(kind, cell, filled) }
}

/// Where and what a side's men are at one ply. The king is man 0, if there is one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pose {
    pub cells: [u8; MOST_MEN],
    /// Three bits for each man's kind, then the captures to make, then whether the side is yet to castle.
    traits: u64,
    pub filled: u64,
}

const CAPTURES: usize = 3 * MOST_MEN;
const CASTLES: u64 = 1 << 63;

impl Hash for Pose {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u128(u128::from_le_bytes(self.cells));
        hasher.write_u64(self.traits);
    }
}

impl Pose {
    pub fn new(force: &Force, captures: u8, castles: bool) -> Pose {
        let traits = u64::from(captures) << CAPTURES | if castles { CASTLES } else { 0 };
        let mut pose = Pose { cells: [NOWHERE; MOST_MEN], traits, filled: 0 };
        let men = force.iter().enumerate().flat_map(|(kind, &men)| each(men).map(move |cell| (kind, cell)));
        for (man, (kind, cell)) in men.enumerate() {
            pose.cells[man] = cell as u8;
            pose.filled |= bit(cell);
            pose.set_kind(man, kind);
        }
        pose
    }

    #[inline]
    pub fn kind(&self, man: usize) -> usize {
        (self.traits >> (3 * man)) as usize & 7
    }

    #[inline]
    pub fn set_kind(&mut self, man: usize, kind: usize) {
        self.traits = self.traits & !(7 << (3 * man)) | (kind as u64) << (3 * man);
    }

    /// The men on the board, each with its cell.
    #[inline]
    pub fn men(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        self.cells.into_iter().enumerate().filter(|man| man.1 != NOWHERE).map(|(man, cell)| (man, cell.into()))
    }

    pub fn force(&self) -> Force {
        let mut force = Force::default();
        self.men().for_each(|(man, cell)| force[self.kind(man)] |= bit(cell));
        force
    }

    pub fn man_on(&self, cell: u8) -> usize {
        self.cells.iter().position(|&own| own == cell).expect("the cell is filled")
    }

    #[inline]
    pub fn king(&self) -> Option<usize> {
        (self.kind(0) == KING && self.cells[0] != NOWHERE).then_some(self.cells[0].into())
    }

    /// The captures that the side has yet to make.
    #[inline]
    pub fn captures(&self) -> usize {
        usize::from((self.traits >> CAPTURES) as u8)
    }

    /// The men that it has yet to lose, if so many survive.
    #[inline]
    pub fn losses(&self, survivors: usize) -> usize {
        self.filled.count_ones() as usize - survivors
    }

    #[inline]
    pub fn count_capture(&mut self) {
        self.traits -= 1 << CAPTURES;
    }

    #[inline]
    pub fn castles(&self) -> bool {
        self.traits & CASTLES != 0
    }

    pub fn count_castling(&mut self) {
        self.traits &= !CASTLES;
    }

    #[inline]
    pub fn shift(&mut self, man: usize, to: usize) {
        self.filled ^= bit(self.cells[man].into()) | bit(to);
        self.cells[man] = to as u8;
    }

    pub fn remove(&mut self, man: usize) {
        self.filled ^= bit(self.cells[man].into());
        self.cells[man] = NOWHERE;
        self.set_kind(man, PAWN);
    }

    /// The men that stand elsewhere in the other pose, as bits.
    #[inline]
    pub fn changed(&self, other: &Pose) -> u64 {
        (0..MOST_MEN).fold(0, |men, man| men | u64::from(self.cells[man] != other.cells[man]) << man)
    }

    /// Whether one of the men attacks a cell, with these cells filled besides their own.
    #[inline]
    pub fn strikes(&self, side: usize, target: usize, filled: u64) -> bool {
        let near = bits::knight(target) | steps(QUEEN, target, filled | self.filled);
        near & self.filled != 0
            && self
                .men()
                .any(|(man, cell)| near & bit(cell) != 0 && attacks(side, self.kind(man), cell, 0) & bit(target) != 0)
    }
}

/// What one ply means for the other side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Deed {
    pub from: u8,
    /// The mover's target, or the rook's cell in a castling. It is `from` if the side does not move.
    pub far: u8,
    /// Whether `far` must be empty.
    pub lands: bool,
    /// Where a man of either side is captured.
    pub victim: u8,
}

impl Deed {
    /// The side waits while the other moves, and perhaps loses a man.
    pub fn waits(victim: u8) -> Deed {
        Deed { from: 0, far: 0, lands: false, victim }
    }

    /// The cells that must be empty.
    #[inline]
    pub fn path(self) -> u64 {
        bits::between(self.from.into(), self.far.into()) | u64::from(self.lands) << self.far
    }
}
