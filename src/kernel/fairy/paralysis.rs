//! Men that an enemy of a certain kind attacks: they cannot move, or no move may bring them about.

use super::code::ORTHODOX;
use super::{BISHOP, Fairy, KING, NOWHERE, PAWN, QUEEN, ROOK};
use crate::board::bits::{self, bit, each};

impl Fairy<'_> {
    /// Whether an enemy of the kind that paralyses a man attacks it, en passant too.
    #[inline(always)]
    pub(super) fn is_paralysed(&self, side: usize, kind: usize, cell: usize, filled: u64) -> bool {
        let Some(rival) = self.code.paralysers[kind].map(usize::from) else { return false };
        let rivals = self.men(side ^ 1, rival) & self.code.posts[(side ^ 1) % 2][cell % 64][rival];
        let exposed =
            (kind, rival) == (PAWN, PAWN) && bits::ahead(side, self.passed() & bits::rank(side, 3)) == bit(cell);
        exposed || each(rivals).any(|man| self.code.strikes(side ^ 1, rival, man, cell, filled))
    }

    /// Whether a side's king stands beside the other, and cannot move for it.
    #[inline(always)]
    pub(super) fn is_king_paralysed(&self, side: usize) -> bool {
        self.code.kings_paralyse() && bits::around(self.men(side, KING)) & self.men(side ^ 1, KING) != 0
    }

    /// Whether some man of either side is paralysed.
    #[inline(never)]
    pub(super) fn has_paralysis(&self) -> bool {
        let filled = self.filled();
        let any_of = |side: usize, kind: usize| {
            self.code.paralysers[kind].is_some_and(|rival| self.men(side ^ 1, rival.into()) != 0)
                && each(self.men(side, kind)).any(|man| self.is_paralysed(side, kind, man, filled))
        };
        (PAWN..self.code.kinds.len()).any(|kind| any_of(0, kind) || any_of(1, kind))
    }

    /// Whether a side has a man of a kind, or may have one after its next move.
    #[inline(always)]
    fn may_have(&self, side: usize, kind: usize) -> bool {
        self.men(side, kind) | self.men(side, PAWN) & bits::rank(side, 7) != 0
    }

    /// Where a side's man of a kind could be kept from paralysing an enemy, or from being paralysed, by its own king
    /// alone, once the enemy has moved. It assumes [`super::Code::only_screens_fail`].
    #[inline(always)]
    fn screened_posts(&self, side: usize, kind: usize, king: usize) -> u64 {
        let lines = |kind: usize| match kind {
            QUEEN => bits::straights(king) | bits::diagonals(king),
            ROOK => bits::straights(king),
            BISHOP => bits::diagonals(king),
            _ => 0,
        };
        let rival = self.code.paralysers[kind].map(usize::from).filter(|&rival| self.may_have(side ^ 1, rival));
        let is_prey = |prey: usize| self.code.paralysers[prey] == Some(kind as u8) && self.may_have(side ^ 1, prey);
        rival.map_or(0, lines) | if (PAWN..ORTHODOX).any(is_prey) { lines(kind) } else { 0 }
    }

    /// Whether a king's step could make one man paralyse another after the enemy's move, if the `walls` stay. Any step may
    /// do that to a pair of fairy men, who paralyse none but their own kind.
    #[inline]
    pub(super) fn may_screen(&self, side: usize, king: usize, walls: u64) -> bool {
        let is_open = |man: usize| bits::beyond(man, king) != 0 && bits::between(man, king) & walls == 0;
        let in_line = self.sides[side % 2] & (bits::straights(king) | bits::diagonals(king)) & !bit(king);
        let is_screened = |man: usize| self.screened_posts(side, self.kind_on(man), king) & bit(man) != 0;
        let may_pair =
            |kind: usize| self.code.paralysers[kind].is_some() && (0..2).all(|side| self.may_have(side, kind));
        each(in_line).any(|man| is_open(man) && is_screened(man)) || (ORTHODOX..self.code.kinds.len()).any(may_pair)
    }

    /// Where a move of the side must end in order to bring that about.
    #[inline]
    pub(super) fn screening_moves(&self, side: usize, king: usize) -> u64 {
        let kinds = (PAWN..ORTHODOX).filter(|&kind| self.may_have(side, kind));
        kinds.fold(0, |all, kind| all | self.screened_posts(side, kind, king))
    }

    /// Whether a man could capture the king on `target` and leave no man paralysed.
    pub(super) fn captures_cleanly(&self, side: usize, kind: usize, man: usize, target: usize) -> bool {
        self.code.arrivals(side, kind, target).any(|becomes| {
            let mut next = Fairy { passage: NOWHERE, ..*self };
            next.toggle(side ^ 1, KING, target);
            next.toggle(side, kind, man);
            next.toggle(side, becomes, target);
            !next.has_paralysis()
        })
    }
}
