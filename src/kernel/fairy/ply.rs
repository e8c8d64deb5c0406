//! A move, and where it has its victim reborn.

use super::{Code, NOWHERE, PAWN, QUIET};
use crate::board::bits::bit;
use crate::rule::Cradle;

/// A move that may still prove illegal.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(align(8))]
pub struct Move {
    pub(super) from: u8,
    pub(super) to: u8,
    pub(super) kind: u8,
    /// The kind on arrival.
    pub(super) becomes: u8,
    pub(super) victim: u8,
    /// The kind as which the victim is reborn, if it returns as a pawn.
    pub(super) heir: u8,
    /// Where the victim is reborn, if the capturer chooses; where a capturer that roams landed first; or [`NOWHERE`].
    pub(super) chosen: u8,
    /// Its legality has been tested.
    pub(super) is_legal: bool,
}

impl Move {
    #[inline(always)]
    pub(super) fn new(kind: usize, from: usize, to: usize, victim: u8) -> Move {
        Move {
            from: from as u8,
            to: to as u8,
            kind: kind as u8,
            becomes: kind as u8,
            victim,
            heir: PAWN as u8,
            chosen: NOWHERE,
            is_legal: false,
        }
    }

    #[inline(always)]
    pub(super) fn parts(self) -> (usize, usize, usize) {
        (usize::from(self.kind), usize::from(self.from % 64), usize::from(self.to % 64))
    }

    #[inline(always)]
    pub(super) fn victim(self) -> Option<usize> {
        (self.victim < QUIET).then_some(self.victim.into())
    }

    /// The cell chosen for the victim, as a set that is empty if there is none.
    #[inline(always)]
    pub(super) fn choice(self) -> u64 {
        1u64.unbounded_shl(self.chosen.into())
    }

    /// The kind as which a capture has its victim reborn, before any promotion.
    #[inline(always)]
    pub(super) fn reborn(self, code: &Code, taken: usize) -> usize {
        code.reborn_as[usize::from(self.kind)][taken].into()
    }

    /// The cell on which a capture by `side` has its victim reborn, as a set that is empty if it is off the board.
    #[inline]
    pub(super) fn cradle(self, code: &Code, side: usize, taken: usize) -> u64 {
        let victim = usize::from(self.victim % 64);
        match code.cradle {
            Cradle::VictimsHome(()) => bit(code.homes[(side ^ 1) % 2][self.reborn(code, taken)][victim].into()),
            Cradle::CapturersHome(()) => bit(code.homes[side % 2][usize::from(self.becomes)][victim].into()),
            Cradle::Departure => bit(self.from.into()),
            Cradle::Chosen => self.choice(),
            Cradle::Travel { onward } => travel(self.victim, (self.from, self.to), onward),
        }
    }
}

/// The cell as far from `cell` as a way is long, in its direction or against it, unless that is off the board.
#[inline]
pub fn travel(cell: u8, (from, to): (u8, u8), onward: bool) -> u64 {
    let (start, end) = if onward { (from, to) } else { (to, from) };
    let line = |of: fn(u8) -> u8| (of(cell) + of(end)).checked_sub(of(start)).filter(|&line| line < 8);
    line(|cell| cell % 8).zip(line(|cell| cell / 8)).map_or(0, |(file, rank)| bit((8 * rank + file).into()))
}
