//! Moves, legal but for the safety of the mover's king.

use super::code::{Sequel, Start};
use super::{CASTLES, Fairy, KING, Move, PAWN, QUIET, ROOK, castling};
use crate::board::bits::{self, bit, each, lowest};
use crate::rule::Cradle;

impl Fairy<'_> {
    /// Hands `visit` the moves until it returns true. `wanted` gives, for a man's kind and cell, the cells to
    /// which it is to move and those on which it is to capture. Castling and en passant are always wanted.
    /// A rebirth that the capturer chooses is left to [`Fairy::rebirths`].
    #[inline(always)]
    pub(super) fn generate(
        &self,
        wanted: &impl Fn(usize, usize) -> (u64, u64),
        mut visit: impl FnMut(Move) -> bool,
    ) -> bool {
        if self.waiting.is_some() { self.deliveries(&mut visit) } else { self.generate_wanted(wanted, visit) }
    }

    /// The same, if no victim waits.
    #[inline(always)]
    pub(super) fn generate_wanted(
        &self,
        wanted: &impl Fn(usize, usize) -> (u64, u64),
        mut visit: impl FnMut(Move) -> bool,
    ) -> bool {
        let ((us, them), code, filled) = (self.players(), self.code, self.filled());
        let (prey, passed) = (self.sides[them] & !self.kinds[KING], self.passed() & bits::rank(us, 6));
        let has_odd_moves = code.start != Start::Source || code.walks_change;
        for kind in 0..code.kinds.len() {
            for from in each(self.men(us, kind)) {
                let (quiet, captures) = wanted(kind, from);
                if has_odd_moves && let Some(done) = self.odd_moves((kind, from), (quiet, captures & prey), &mut visit)
                {
                    if done {
                        return true;
                    }
                    continue;
                }
                let (mut quiet, others) = (quiet & code.roam[us][kind][from] & !filled, filled ^ bit(from));
                let passed = if kind == PAWN { passed & !bits::ahead(us, bit(from)) } else { 0 };
                let source = self.source(us, kind, from);
                let mut captures = (captures & prey & others | passed) & code.range[us][kind][source % 64];
                if quiet | captures == 0 || code.paralysis && self.is_paralysed(us, kind, from, filled) {
                    continue;
                }
                if source == from {
                    let reach = code.reach(us, kind, from, others);
                    (quiet, captures) = (quiet & reach.0, captures & reach.1);
                } else {
                    quiet &= if quiet == 0 { 0 } else { code.reach(us, kind, from, others).0 };
                    let is_free = captures != 0 && others & bit(source) == 0;
                    captures &= if is_free { code.reach(us, kind, source, others).1 } else { 0 };
                }
                if code.contact {
                    quiet &= bits::around(others);
                    // A pawn that is taken en passant gives its capturer no contact.
                    captures &=
                        bits::around(others) & !passed | bits::around(others & !bits::ahead(them, passed)) & passed;
                }
                if captures != 0 && !self.is_licensed(us, from, filled) {
                    captures = 0;
                }
                if self.quiet_moves((kind, from), quiet, &mut visit)
                    || self.captures_onto((kind, from), captures & !passed, captures & passed, &mut visit)
                {
                    return true;
                }
            }
        }
        self.unmoved != 0 && self.castle(&mut visit)
    }

    /// Visits the moves of a man to the wanted cells, if it has more than one cell to start from or another's walk.
    #[inline(never)]
    fn odd_moves(&self, man: (usize, usize), wanted: (u64, u64), visit: &mut dyn FnMut(Move) -> bool) -> Option<bool> {
        match self.code.start {
            Start::AfterMake => Some(self.makers_moves(man, wanted, visit)),
            Start::Both => Some(self.phantom_moves(man, wanted, visit)),
            Start::Source => {
                let walks = self.borrowed(self.turn as usize, man.0, man.1);
                (walks != 0).then(|| self.borrowed_moves(man, walks, wanted, visit))
            }
        }
    }

    /// Visits a man's moves to some empty cells.
    #[inline(always)]
    pub(super) fn quiet_moves(
        &self,
        (kind, from): (usize, usize),
        ends: u64,
        visit: &mut (impl FnMut(Move) -> bool + ?Sized),
    ) -> bool {
        let promoting = if kind == PAWN { ends & bits::rank(self.turn as usize, 8) } else { 0 };
        each(promoting).any(|to| self.promote(Move::new(kind, from, to, QUIET), &mut |mv| visit(mv)))
            || each(ends ^ promoting).any(|to| visit(Move::new(kind, from, to, QUIET)))
    }

    /// Visits a move as each kind that its man may arrive as.
    fn promote(&self, mv: Move, visit: &mut dyn FnMut(Move) -> bool) -> bool {
        let (kind, _, to) = mv.parts();
        self.code.arrivals(self.turn as usize, kind, to).any(|kind| visit(Move { becomes: kind as u8, ..mv }))
    }

    /// Where a man that walks as a pawn from this cell captures en passant, as a set that may be empty.
    #[inline(always)]
    pub(super) fn passant_from(&self, from: usize) -> u64 {
        let us = self.turn as usize;
        self.passed() & bits::rank(us, 6) & bits::pawn(us, from)
    }

    /// Visits a man's captures of the men on some cells, and en passant on `passed`.
    #[inline(always)]
    pub(super) fn captures_onto(
        &self,
        (kind, from): (usize, usize),
        victims: u64,
        passed: u64,
        visit: &mut dyn FnMut(Move) -> bool,
    ) -> bool {
        each(victims | passed).any(|to| {
            let victim = if bit(to) == passed { to ^ 8 } else { to };
            self.complete_capture(Move::new(kind, from, to, victim as u8), visit)
        })
    }

    /// Visits the ways in which a capture can end.
    fn complete_capture(&self, mv: Move, visit: &mut dyn FnMut(Move) -> bool) -> bool {
        let ((us, them), (kind, from, to)) = (self.players(), mv.parts());
        let others = self.filled() & !bit(from) & !bit(mv.victim.into());
        match self.code.sequel {
            Sequel::CapturerReborn { .. } => {
                self.promote(mv, &mut |mv| self.has_room(us, mv.becomes.into(), to, others) && visit(mv))
            }
            Sequel::VictimReborn if self.code.cradle != Cradle::Chosen && self.revives_pawn(mv) => {
                self.promote(mv, &mut |mv| self.revive(mv, visit))
            }
            Sequel::CapturerRoams { on_the_spot } => self.promote(mv, &mut |landed| {
                let ends = !others & !if on_the_spot { 0 } else { bit(to) };
                each(ends).any(|end| {
                    let mv = Move { to: end as u8, chosen: to as u8, ..landed };
                    if mv.becomes == mv.kind { self.promote(mv, visit) } else { visit(mv) }
                })
            }),
            Sequel::CapturerWalksOn => {
                let ends = self.code.reach(them, self.kind_on(mv.victim.into()), to, others).0 & !others;
                let barred = if kind == PAWN { bits::rank(us, 1) } else { 0 };
                each(ends & !barred).any(|end| self.promote(Move { to: end as u8, ..mv }, visit))
            }
            _ => match self.code.paths(us, kind, from).filter(|_| self.code.raiders) {
                Some(paths) => {
                    each(paths.landings(to, others | bit(to))).any(|end| visit(Move { to: end as u8, ..mv }))
                }
                None => self.promote(mv, visit),
            },
        }
    }

    /// Visits a capture with each kind that its victim may be reborn as.
    #[inline]
    pub(super) fn revive(&self, mv: Move, visit: &mut dyn FnMut(Move) -> bool) -> bool {
        let heirs = if self.has_heir(mv) { &self.code.promotions[..] } else { &[PAWN as u8] };
        heirs.iter().any(|&heir| visit(Move { heir, ..mv }))
    }

    #[inline]
    fn revives_pawn(&self, mv: Move) -> bool {
        mv.reborn(self.code, self.kind_on(mv.victim.into())) == PAWN
    }

    /// Whether a capture has a pawn reborn where it promotes.
    #[inline]
    fn has_heir(&self, mv: Move) -> bool {
        let ((us, them), (_, from, to), victim) = (self.players(), mv.parts(), bit(mv.victim.into()));
        let filled = self.filled() & !bit(from) & !victim | bit(to);
        self.code.sequel == Sequel::VictimReborn
            && self.revives_pawn(mv)
            && mv.cradle(self.code, us, self.kind_on(mv.victim.into())) & bits::rank(them, 8) & !filled != 0
    }

    fn castle(&self, visit: &mut dyn FnMut(Move) -> bool) -> bool {
        let ((us, them), filled) = (self.players(), self.filled());
        castling::open(self.rights() & self.code.castlings, us, filled).any(|way| {
            let is_crossing_checked = || match self.code.steps_may_fail {
                true => self.after(Move::new(KING, way.king, way.rook_to, QUIET)).is_checked(us),
                false => self.threatens(them, way.rook_to, filled ^ bit(way.king) | bit(way.rook_to)),
            };
            let is_lent_another_walk = self.code.lenders.is_some_and(|law| {
                self.borrowed(us, KING, way.king) != 0 || law.binds_rooks && self.borrowed(us, ROOK, way.rook) != 0
            });
            !(is_lent_another_walk || self.is_checked(us) || self.is_king_paralysed(us) || is_crossing_checked())
                && visit(Move::new(KING, way.king, way.king_to, CASTLES))
        })
    }

    /// Appends the wanted moves; for a side bound by length, all its legal moves of the right length.
    #[inline(always)]
    pub(super) fn collect(&self, wanted: &impl Fn(usize, usize) -> (u64, u64), out: &mut Vec<Move>) {
        self.collect_for(false, wanted, out);
    }

    /// The same; for a `mate`, less some rebirths that cannot bring it.
    #[inline(always)]
    pub(super) fn collect_for(&self, mate: bool, wanted: &impl Fn(usize, usize) -> (u64, u64), out: &mut Vec<Move>) {
        if self.code.measure[self.turn as usize] != 0 {
            return self.measured_moves(out);
        }
        let base = out.len();
        self.generate(wanted, |mv| {
            out.push(mv);
            false
        });
        if self.code.cradle == Cradle::Chosen {
            self.add_rebirths(base, mate, out);
        }
    }

    #[inline(never)]
    pub(super) fn is_legal(&self, mv: Move) -> bool {
        !self.after(mv).is_illegal()
    }

    #[inline(never)]
    pub(super) fn can_move(&self) -> bool {
        let ((us, them), filled) = (self.players(), self.filled());
        let is_undisturbed = !self.waiting.is_some();
        let only_shields = || self.code.victims_come_too_late() && self.waiting.side() == us;
        let is_usual = !self.code.steps_may_fail && (is_undisturbed || only_shields());
        if is_usual && self.safe_steps(us).next().is_some() {
            return true;
        }
        let (king, is_static) =
            (self.men(us, KING), is_undisturbed && self.code.has_plain_steps() && !self.code.paralysis);
        let parries = self.parries();
        let wanted = |kind: usize, from: usize| if kind == KING && is_usual { (0, !0) } else { parries(kind, from) };
        self.generate(&wanted, |mv| {
            let (kind, from, to) = mv.parts();
            // A quiet move of a man that cannot check changes checks only by the cells that it fills.
            if mv.victim == QUIET && king != 0 && self.sides[them] & bit(from) == 0 && is_static {
                !self.threatens(them, lowest(king), filled ^ bit(from) ^ bit(to) | self.sentinel(us, kind, from))
            } else {
                self.is_legal(mv) || self.code.cradle == Cradle::Chosen && self.is_shielded(mv)
            }
        })
    }

    /// Whether a move of another position is one here too. It is said only of the simpler moves.
    #[inline]
    pub(super) fn is_plain_move(&self, mv: Move) -> bool {
        let (us, (kind, from, to)) = (self.turn as usize, mv.parts());
        if self.code.measure[us] != 0 || self.men(us, kind) & bit(from) == 0 || self.borrowed(us, kind, from) != 0 {
            return false;
        }
        let (code, others) = (self.code, self.filled() ^ bit(from));
        let possible = match mv.victim() {
            _ if self.waiting.is_some() => false,
            None if mv.victim == CASTLES => false,
            None if usize::from(mv.heir) != PAWN => false,
            None => code.reach(us, kind, from, others).0 & code.roam[us][kind][from] & !others & bit(to) != 0,
            Some(victim) => {
                let source = self.source(us, kind, from);
                matches!(code.sequel, Sequel::None | Sequel::VictimReborn | Sequel::VictimWaits | Sequel::CapturerTurns)
                    && victim == to
                    && !(code.raiders || code.start == Start::AfterMake)
                    && others & mv.choice() == 0
                    && (usize::from(mv.heir) != PAWN) == self.has_heir(mv)
                    && self.sides[us ^ 1] & !self.kinds[KING] & bit(to) != 0
                    && others & bit(source) == 0
                    && code.strikes(us, kind, source, to, others)
                    && self.is_licensed(us, from, self.filled())
            }
        };
        possible
            && (mv.becomes != mv.kind) == (kind == PAWN && bit(to) & bits::rank(us, 8) != 0)
            && !(code.contact && bits::king(to) & others == 0)
            && !(code.paralysis && self.is_paralysed(us, kind, from, self.filled()))
    }
}
