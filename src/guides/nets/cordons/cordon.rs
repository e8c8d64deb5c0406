//! What stands between a king on one cell and his mate.

use crate::board::bits;
use crate::guides::nets::KING;
use crate::guides::nets::places::Places;

/// Those of some cells that are next to `king`, as a byte.
#[inline(always)]
pub fn around(king: usize, cells: u64) -> u8 {
    let window = (cells & bits::king(king)).rotate_left(9).rotate_right(king as u32);
    (window & 7 | window >> 5 & 8 | window >> 6 & 16 | window >> 11 & 0xe0) as u8
}

/// The same for places, a byte for each kind.
#[inline(always)]
pub fn places_around(king: usize, places: &Places) -> u64 {
    places.0.iter().rev().fold(0, |bytes, &cells| bytes << 8 | u64::from(around(king, cells)))
}

/// How many cells a byte holds. Not every processor has an instruction for that.
#[inline(always)]
pub fn size(flights: u8) -> usize {
    static SIZES: [u8; 256] = {
        let (mut sizes, mut set) = ([0; 256], 0usize);
        while set < 256 {
            (sizes[set], set) = (set.count_ones() as u8, set + 1);
        }
        sizes
    };
    SIZES[usize::from(flights)].into()
}

/// For each kind, the cells round a king that are barred to him if one of his own men of that kind stands there. Those
/// for the king's kind are barred in any case, and the others are gaps. So the more bits a cordon has, the less it asks.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Cordon(u64);

impl Cordon {
    /// It asks nothing.
    pub const CLOSED: Cordon = Cordon(!0);

    #[inline]
    pub fn barring(flights: u8) -> Cordon {
        Cordon(u64::from_le_bytes([flights; 8]))
    }

    /// The same, where men in these places may fill the gaps.
    #[inline]
    pub fn admitting(self, places: u64) -> Cordon {
        Cordon(self.0 | places & !(0xff << (8 * KING)))
    }

    #[inline(always)]
    pub fn with(self, other: Cordon) -> Cordon {
        Cordon(self.0 | other.0)
    }

    /// Whether it asks no more than another.
    #[inline(always)]
    pub fn outdoes(self, other: Cordon) -> bool {
        other.0 & !self.0 == 0
    }

    #[inline(always)]
    pub fn gaps(self) -> u8 {
        !self.0.to_le_bytes()[KING]
    }

    /// The gaps that no man in these places would fill.
    #[inline(always)]
    pub fn gaps_beside(self, places: u64) -> u8 {
        self.gaps() & ![32, 16, 8].into_iter().fold(self.0 & places, |filled, shift| filled | filled >> shift) as u8
    }
}

/// What some of the winner's men do towards a mate, and in how many moves.
#[derive(Clone, Copy)]
pub struct Share {
    /// Only a check admits men to the gaps, and only those that do not parry it.
    pub cordon: Cordon,
    pub checks: bool,
    pub moves: u8,
}

impl Share {
    /// No man parries a double check.
    #[inline(always)]
    pub fn and(self, other: Share) -> Share {
        let cordon = self.cordon.with(other.cordon).admitting(if self.checks && other.checks { !0 } else { 0 });
        Share { cordon, checks: self.checks || other.checks, moves: self.moves + other.moves }
    }

    pub fn outdoes(self, other: Share) -> bool {
        self.cordon.outdoes(other.cordon) && self.checks >= other.checks && self.moves <= other.moves
    }
}
