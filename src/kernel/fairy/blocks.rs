//! Which moves can be answered by mate or stalemate.
//!
//! The reply must bar every flight that no man guards from where it stands, but for one that the move itself fills,
//! and a mate must check. Lines are taken as open, since the move or the reply may clear any of them.

use super::code::{Sequel, Start};
use super::{Fairy, KING, Move, PAWN, castling};
use crate::board::bits::{self, bit, each, lowest, several};
use crate::kernel::chances::Chances;
use crate::rule::Cradle;

/// One of the waiting side's men, against the king of the side to move.
struct Hunter<'a> {
    board: &'a Fairy<'a>,
    kind: usize,
    cell: usize,
    king: usize,
    /// The empty cells beside the king that are not guarded yet.
    flights: u64,
    /// Its move may make another man check, or need not check.
    may_uncover: bool,
}

impl Fairy<'_> {
    /// Where a man must land, by a move without a sequel, if the reply is to stop the king, and perhaps `must_check`.
    /// It binds neither the king, whose flights go with it, nor the neutral men, which may guard them.
    #[inline]
    pub(super) fn self_blocks(&self, must_check: bool) -> u64 {
        self.chances(must_check, false).for_any_move()
    }

    /// The same by the replies. Unless `all` are asked for, one that is ready stands for the rest.
    pub(super) fn chances(&self, must_check: bool, all: bool) -> Chances {
        let ((us, them), code) = (self.players(), self.code);
        // A pawn left behind would be another victim than the man that stood there.
        let is_unforeseen = !(code.has_plain_steps() || code.only_screens_fail)
            || code.sentinels.is_some() && code.sequel != Sequel::None
            || code.sequel == Sequel::VictimWaits && !code.victims_come_too_late();
        if self.men(us, KING) == 0
            || code.raiders
            || code.contact
            || is_unforeseen
            || castling::is_left(self.rights(), them)
        {
            return Chances::ANY;
        }
        let king = lowest(self.men(us, KING));
        let (flights, aiming) = (self.unguardable(them, king, 0), self.aiming_at(king, them));
        // A man that already aims at the king may come to check through a move of any other.
        let screens = each(aiming).fold(if must_check { 0 } else { !0 }, |all, man| {
            match [self.nerves(them, man, king), self.second_nerves(them, man, king)] {
                [(first, false), (second, false)] if !code.checks_may_sleep => all | first | second,
                _ => !0,
            }
        });
        let striders = self.men(us, PAWN) & if code.start == Start::Both { !0 } else { bits::rank(us, 2) };
        let exposed = striders != 0 && self.men(them, PAWN) != 0;
        let (checking, guarding) = (screens | self.sentries(them, bit(king)), self.stray_guards(them, flights));
        let mut chances = Chances { ready: 0, blocks: if exposed { bits::rank(us, 4) } else { 0 } };
        if code.only_screens_fail {
            chances.blocks |= self.screening_moves(us, king);
        }
        for kind in 0..code.kinds.len() {
            for cell in each(self.men(them, kind)) {
                let flights = if guarding & bit(cell) != 0 { 0 } else { flights };
                let hunter = Hunter { board: self, kind, cell, king, flights, may_uncover: checking & bit(cell) != 0 };
                hunter.add_chances(screens, &mut chances);
                // A king parries a check wherever he goes.
                if chances.blocks == !0 || chances.ready != 0 && (kind == KING || !all) {
                    return Chances::ANY;
                }
            }
        }
        chances
    }
}

/// Where a man must land so that none of these flights is left.
#[inline]
pub fn filling(open: u64) -> u64 {
    match open {
        0 => !0,
        _ if several(open) => 0,
        _ => open,
    }
}

impl Hunter<'_> {
    /// Adds this man's chances to mate. `screens` are the cells whose emptying may give check.
    #[inline]
    fn add_chances(&self, screens: u64, chances: &mut Chances) {
        let ((us, them), code) = (self.board.players(), self.board.code);
        let (quiet, field) = (code.roam[them][self.kind][self.cell], code.field[them][self.kind][self.cell]);
        // After a make a capture may end anywhere: on a man that stands now, or on the one that is about to move.
        let captures = if code.start == Start::AfterMake { self.board.sides[us] } else { field };
        // The victim stands there already, or else it is the man that is about to move.
        let victims = captures & (self.board.sides[us] | !self.board.sides[them]) & !bit(self.king);
        let (standing, arriving) = (victims & self.board.sides[us], victims & !self.board.sides[us]);
        let stays = matches!(code.sequel, Sequel::None | Sequel::CapturerTurns | Sequel::VictimWaits);
        let mut blocks = 0;
        if code.start == Start::AfterMake {
            self.checks(!self.board.filled(), 0, |_, to, open| blocks |= if open == 0 { bit(to) } else { 0 });
        }
        self.checks(if stays { quiet | captures } else { quiet }, 0, |_, to, open| chances.note(to, open));
        match code.sequel {
            // A capturer that changes sides bars no more than one that does not.
            Sequel::None | Sequel::CapturerTurns | Sequel::VictimWaits => {}
            // A neutral man may check or guard from where it is reborn.
            Sequel::VictimReborn if standing & self.board.sides[them] != 0 => blocks = !0,
            Sequel::VictimReborn => {
                self.checks(standing, 0, |kind, to, open| {
                    let mv = Move { becomes: kind as u8, ..Move::new(self.kind, self.cell, to, to as u8) };
                    blocks |= match code.cradle {
                        // The victim fills any one flight.
                        Cradle::Chosen if open != 0 => each(open).fold(0, |all, cell| all | filling(open ^ bit(cell))),
                        _ => filling(open & !mv.cradle(code, them, self.board.kind_on(to))),
                    };
                });
                self.checks(arriving, 0, |_, to, open| blocks |= if several(open) { 0 } else { bit(to) });
            }
            Sequel::CapturerReborn { .. } => {
                for victim in each(victims) {
                    for kind in self.board.code.arrivals(them, self.kind, victim) {
                        let home = usize::from(code.homes[them][kind][victim]);
                        if self.may_uncover
                            || screens & bit(victim) != 0
                            || code.posts[them][self.king][kind] & bit(home) != 0
                        {
                            blocks |= self.after_removal(victim, self.open(kind, home));
                        }
                    }
                }
            }
            Sequel::CapturerRoams { .. } => {
                for victim in each(victims) {
                    if self.kind == PAWN && bit(victim) & bits::rank(them, 8) != 0 {
                        blocks |= self.after_removal(victim, 0);
                    }
                    let uncovering = if screens & bit(victim) != 0 { !0 } else { 0 };
                    self.checks(!0, uncovering, |_, _, open| blocks |= self.after_removal(victim, open));
                }
            }
            Sequel::CapturerWalksOn => {
                // A pawn that promotes lends a walk that no man has yet.
                blocks |= arriving & bits::rank(us, 8);
                for kind in (PAWN..code.kinds.len()).filter(|&kind| self.board.men(us, kind) != 0) {
                    for victim in each(arriving | standing & self.board.kinds[kind]) {
                        let uncovering = if screens & bit(victim) != 0 { !0 } else { 0 };
                        let ends = code.roam[us][kind][victim];
                        self.checks(ends, uncovering, |_, _, open| blocks |= self.after_removal(victim, open));
                    }
                }
            }
        }
        chances.blocks |= blocks;
    }

    /// Where a man must land if a capture that empties the victim's cell, and leaves these flights, is to mate.
    #[inline]
    fn after_removal(&self, victim: usize, open: u64) -> u64 {
        match self.board.filled() & bit(victim) {
            0 if open == 0 => bit(victim),
            0 => 0,
            _ => filling(open),
        }
    }

    /// Visits each way of landing on one of `cells` that may check: its kind, its cell and the flights that it
    /// leaves. Any landing on `uncovering` may.
    #[inline(always)]
    fn checks(&self, cells: u64, uncovering: u64, mut visit: impl FnMut(usize, usize, u64)) {
        let (them, code) = (self.board.players().1, self.board.code);
        let uncovering = if self.may_uncover { !0 } else { uncovering };
        let last_rank = cells & if self.kind == PAWN { bits::rank(them, 8) } else { 0 };
        let promoted = code.promotions.iter().filter(|_| last_rank != 0).map(|&kind| (kind.into(), last_rank));
        for (kind, cells) in promoted.chain([(self.kind, cells)]) {
            for post in each(cells & (code.posts[them][self.king][kind] | uncovering)) {
                visit(kind, post, self.open(kind, post));
            }
        }
    }

    #[inline(always)]
    fn open(&self, kind: usize, post: usize) -> u64 {
        self.flights & !self.board.code.field[self.board.players().1][kind][post] & !bit(post)
    }
}
