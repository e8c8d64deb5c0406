//! Victims that are reborn by the next move, as under Parrain Circe.
//!
//! While one waits, any move may put it anywhere, so no filter applies.

use super::{CASTLES, Fairy, Move, NOWHERE, PAWN, QUIET, keys, travel};
use crate::board::bits::{self, bit, each};
use crate::position::Position;
use crate::rule::Cradle;

/// A captured man that has yet to return.
#[derive(Clone, Copy)]
#[repr(align(2))]
pub struct Waiting {
    /// Where it was captured; [`NOWHERE`] if no man waits.
    cell: u8,
    /// From the lowest bit: four for its kind, two for its owner, and one for the side for which it is reborn.
    man: u8,
}

impl Waiting {
    pub const NONE: Waiting = Waiting { cell: NOWHERE, man: 0 };

    #[inline(always)]
    pub fn new(cell: usize, kind: usize, owner: usize, side: usize) -> Waiting {
        Waiting { cell: cell as u8, man: (kind | owner << 4 | side << 6) as u8 }
    }

    #[inline(always)]
    pub fn is_some(self) -> bool {
        self.cell != NOWHERE
    }

    #[inline(always)]
    fn kind(self) -> usize {
        usize::from(self.man & 15)
    }

    #[inline(always)]
    fn owner(self) -> usize {
        usize::from(self.man >> 4 & 3)
    }

    #[inline(always)]
    pub fn side(self) -> usize {
        usize::from(self.man >> 6)
    }

    #[inline(always)]
    pub fn key(self) -> u128 {
        let key = || keys::man(self.owner(), self.kind(), self.cell.into());
        if self.is_some() { key().rotate_left(1 + self.side() as u32) } else { 0 }
    }

    pub fn pack(self) -> u64 {
        u16::from_le_bytes([self.cell, self.man]).into()
    }
}

impl Fairy<'_> {
    /// Takes over the man that waits in a position.
    pub(super) fn note_waiting(&mut self, position: &Position) -> Option<()> {
        let Some([room, side]) = self.code.waiting_room else { return Some(()) };
        if let Some((cell, man)) = position.remembered_man(room) {
            let (kind, side) = (self.code.index_of(man.kind)?, position.slot(side) as usize);
            self.waiting = Waiting::new(cell.index(), kind, man.owner as usize, side);
        }
        Some(())
    }

    /// Where a move sends the waiting man, as a set that is empty if that is off the board. In a castling the
    /// steps of king and rook add up.
    #[inline]
    fn delivery(&self, mv: Move) -> u64 {
        let (start, end) = match mv.victim {
            CASTLES => (mv.from, mv.from + u8::from(mv.to < mv.from)),
            _ => (mv.from, mv.to),
        };
        travel(self.waiting.cell, (start, end), self.code.cradle == Cradle::Travel { onward: true })
    }

    /// Completes the position after a move by the rebirth of the man that waits here.
    #[inline(never)]
    pub(super) fn deliver(&self, mv: Move, next: &mut Fairy) {
        let (_, from, to) = mv.parts();
        for home in each(self.delivery(mv) & !next.filled()) {
            next.bring_back(mv, self.waiting.owner(), self.waiting.kind(), home);
            // He may capture en passant, or stand in the way of that.
            if usize::from(mv.kind) == PAWN && mv.victim == QUIET && self.is_stride(from, to) {
                next.passage = NOWHERE;
                each(bit(to ^ 8) & !bit(home)).for_each(|over| next.note_passage(next.turn as usize, over));
            }
        }
    }

    /// Visits every move while a man waits, with each kind to which a pawn may promote as it is reborn.
    #[inline(never)]
    pub(super) fn deliveries(&self, visit: &mut dyn FnMut(Move) -> bool) -> bool {
        let last_rank = if self.waiting.kind() == PAWN { bits::rank(self.waiting.side(), 8) } else { 0 };
        let idle = Fairy { waiting: Waiting::NONE, ..*self };
        idle.generate_wanted(&|_, _| (!0, !0), |mv| {
            let home = self.delivery(mv) & last_rank;
            let promotes = home != 0 && idle.after(mv).filled() & home == 0;
            if promotes { self.code.promotions.iter().any(|&heir| visit(Move { heir, ..mv })) } else { visit(mv) }
        })
    }
}
