//! Who attacks what, and what is check.

use super::code::{Sequel, Source, Start};
use super::{Fairy, KING, NOWHERE};
use crate::board::bits::{self, bit, each, lowest};

impl Fairy<'_> {
    /// The cell from which a man captures.
    #[inline(always)]
    pub(super) fn source(&self, side: usize, kind: usize, cell: usize) -> usize {
        match self.code.sources[side % 2] {
            Source::OwnCell => cell,
            Source::Home => self.code.homes[side % 2][kind][cell % 64].into(),
            Source::Diagram => self.code.diagram[side % 2][self.number_on(cell)].index(),
        }
    }

    /// A side's men that have a cell in their fields.
    #[inline(always)]
    pub(super) fn aiming_at(&self, target: usize, side: usize) -> u64 {
        let posts = &self.code.posts[side % 2][target % 64];
        self.kinds.iter().zip(posts).fold(0, |all, (men, posts)| all | men & posts) & self.sides[side % 2]
    }

    #[inline(always)]
    pub(super) fn is_checked(&self, side: usize) -> bool {
        let king = self.men(side, KING);
        king != 0
            && match self.code.walks_change {
                true => self.checks_by_any_walk(side ^ 1, lowest(king)),
                false => self.threatens(side ^ 1, lowest(king), self.filled()),
            }
    }

    /// Whether the move just played may not stand.
    #[inline(always)]
    pub(super) fn is_illegal(&self) -> bool {
        self.code.paralysis_banned.is_some() && self.has_paralysis() || self.is_checked(!self.turn as usize)
    }

    /// Whether a side would check a king on `target` if just these cells were filled, the target among them.
    /// Where [`super::Code::steps_may_fail`], it must be the position as it is.
    #[inline(always)]
    pub(super) fn threatens(&self, side: usize, target: usize, filled: u64) -> bool {
        let men = self.aiming_at(target, side);
        men != 0 && self.any_checks(men, side, target, filled)
    }

    #[inline(never)]
    pub(super) fn any_checks(&self, men: u64, side: usize, target: usize, filled: u64) -> bool {
        let is_awake = |man: usize| !self.code.checks_may_sleep || self.is_awake(side, man, target, filled);
        each(men).any(|man| self.attacks(side, man, target, filled) && is_awake(man))
    }

    /// Whether a man that aims at `target` has its way there open, and his way home, if just these cells are filled.
    #[inline(always)]
    pub(super) fn attacks(&self, side: usize, man: usize, target: usize, filled: u64) -> bool {
        self.reaches(side, man, target, filled)
            && (!self.code.capturers_go_home() || self.can_go_home(side, man, target, filled))
    }

    #[inline(never)]
    fn can_go_home(&self, side: usize, man: usize, target: usize, filled: u64) -> bool {
        self.code
            .arrivals(side, self.kind_on(man), target)
            .any(|kind| self.has_room(side, kind, target, filled & !bit(man)))
    }

    #[inline(always)]
    fn reaches(&self, side: usize, man: usize, target: usize, filled: u64) -> bool {
        if self.code.has_usual_lines {
            return bits::between(man, target) & filled == 0;
        }
        let (kind, others) = (self.kind_on(man), filled & !bit(man));
        let source = self.source(side, kind, man);
        let strikes = |from: usize| self.code.strikes(side, kind, from, target, others);
        let from_source = || others & bit(source) == 0 && strikes(source);
        match self.code.start {
            Start::Source => from_source(),
            Start::Both => from_source() || strikes(man),
            Start::AfterMake => self.maker_checks(side, kind, man, target, others),
        }
    }

    /// Whether a man's attack on a king is check.
    #[inline(never)]
    fn is_awake(&self, side: usize, man: usize, target: usize, filled: u64) -> bool {
        let (kind, others) = (self.kind_on(man), filled & !bit(man));
        // A king that attacks the other is attacked by it.
        let is_paralysed =
            || if kind == KING { self.code.kings_paralyse() } else { self.is_paralysed(side, kind, man, filled) };
        !(self.code.contact && bits::king(target) & others == 0 || self.code.paralysis && is_paralysed())
            && (self.code.paralysis_banned != Some(true) || self.captures_cleanly(side, kind, man, target))
            && self.is_licensed(side, man, filled)
    }

    /// Whether a man that has captured on `cell` can be reborn, if the `others` are filled.
    #[inline]
    pub(super) fn has_room(&self, side: usize, kind: usize, cell: usize, others: u64) -> bool {
        let home = usize::from(self.code.homes[side % 2][kind][cell % 64]);
        if home == cell {
            self.code.sequel == Sequel::CapturerReborn { on_the_spot: true }
        } else {
            others & bit(home) == 0
        }
    }

    /// Whether a man has the guard that it needs in order to capture, or lacks the one that would stop it.
    #[inline(always)]
    pub(super) fn is_licensed(&self, side: usize, cell: usize, filled: u64) -> bool {
        self.code.patrol.is_none_or(|guarded| (self.attacking_kinds(side, cell, filled) != 0) == guarded)
    }

    /// The kinds, as bits, of a side's men that attack `target` from their own cells.
    #[inline(never)]
    pub(super) fn attacking_kinds(&self, side: usize, target: usize, filled: u64) -> u64 {
        each(self.aiming_at(target, side)).fold(0, |kinds, man| {
            let kind = self.kind_on(man);
            kinds | u64::from(self.code.strikes(side, kind, man, target, filled ^ bit(man))) << kind
        })
    }

    /// The empty cells to which a side's king could legally step, unless [`super::Code::steps_may_fail`].
    #[inline(always)]
    pub(super) fn safe_steps(&self, side: usize) -> impl Iterator<Item = usize> {
        let king = self.men(side, KING);
        let others = self.filled() ^ king | if king == 0 { 0 } else { self.sentinel(side, KING, lowest(king)) };
        // After the step no pawn is exposed to a capture en passant any more.
        let exposed = self.code.paralysis && self.passed() != 0;
        let steps = if king == 0 || self.is_king_paralysed(side) {
            0
        } else {
            self.code.roam[side % 2][KING][lowest(king)] & !others
        };
        each(steps).filter(move |&cell| {
            let is_safe = |board: &Fairy| !board.threatens(side ^ 1, cell, others | bit(cell));
            (!self.code.contact || bits::king(cell) & others != 0)
                && if exposed { is_safe(&Fairy { passage: NOWHERE, ..*self }) } else { is_safe(self) }
        })
    }
}
