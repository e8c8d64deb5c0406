//! The answers that the provers ask of the orthodox kernel.

use super::{Move, Orthodox, castling, keys};
use crate::board::Cell;
use crate::board::bits::bit;
use crate::game::{Answer, Role, Searchable, Sketch, Wanted, some_finisher_reaches};
use crate::kernel::deed::Deed;
use crate::kernel::goals::Judge;
use crate::piece::Side;
use crate::stipulation::Goal;
use bitvec::vec::BitVec;

impl Judge for Orthodox {
    #[inline(always)]
    fn is_in_check(&self) -> bool {
        self.is_checked(self.turn as usize)
    }

    #[inline(always)]
    fn has_move(&self) -> bool {
        self.can_move()
    }

    #[inline(always)]
    fn deed(&self) -> Deed {
        self.deed
    }
}

impl Searchable for Orthodox {
    type Move = Move;

    #[inline]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline]
    fn key(&self) -> u128 {
        self.key ^ keys::state(self.turn as usize, self.rights, self.passed)
    }

    fn pack(&self, out: &mut BitVec<u64>) {
        out.extend_from_raw_slice(&self.kinds);
        out.extend_from_raw_slice(&[self.sides[0], self.passed, u64::from(self.rights) << 1 | self.turn as u64]);
    }

    fn moves(&mut self, out: &mut Vec<Move>) -> Answer<()> {
        self.collect(|_, _| !0, out);
        Ok(())
    }

    #[inline(always)]
    fn play(&mut self, mv: Move, mut test: impl FnMut(&mut Self) -> Answer<bool>) -> Answer<bool> {
        test(&mut self.after(mv))
    }

    #[inline(always)]
    fn pass<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> T {
        visit(&mut self.passing())
    }

    fn ends(&self, mv: Move) -> Option<(Cell, Cell)> {
        let (_, from, to) = mv.parts();
        Some((Cell::new(from), Cell::new(to)))
    }

    #[inline(always)]
    fn in_check(&mut self) -> Answer<bool> {
        Ok(self.is_checked(self.turn as usize))
    }

    #[inline]
    fn reached(&mut self, goal: Goal) -> Answer<bool> {
        Ok(self.has_reached(goal))
    }

    fn wanted_moves(&mut self, wanted: &Wanted, out: &mut Vec<Move>) -> Answer<()> {
        self.collect(|_, from| wanted[from], out);
        Ok(())
    }

    fn finishers(&mut self, goal: Goal, out: &mut Vec<Move>) -> Answer<()> {
        match goal {
            Goal::Mate => {
                self.find_mate(|mv| {
                    out.push(mv);
                    false
                });
            }
            _ => self.goal_candidates(goal, out),
        }
        Ok(())
    }

    #[inline(always)]
    fn finishes(&mut self, goal: Goal, scratch: &mut Vec<Move>, _: &mut Option<Move>) -> Answer<bool> {
        match goal {
            Goal::Mate => Ok(self.mates_in_one()),
            Goal::MateOrStalemate if self.mates_in_one() => Ok(true),
            Goal::MateOrStalemate => some_finisher_reaches(self, Goal::Stalemate, scratch, &mut None),
            _ => some_finisher_reaches(self, goal, scratch, &mut None),
        }
    }

    #[inline(always)]
    fn finishes_quickly(&self, _goal: Goal) -> bool {
        true
    }

    fn forcers(&mut self, goal: Goal, out: &mut Vec<Move>) -> Answer<()> {
        match goal {
            Goal::Mate => self.selfmate_candidates(out),
            _ => self.forcing_candidates(goal, out),
        }
        Ok(())
    }

    fn enablers(&mut self, goal: Goal, out: &mut Vec<Move>) -> Answer<()> {
        match goal {
            Goal::Mate => self.helpmate_candidates(out),
            _ => self.allowing_candidates(goal, out),
        }
        Ok(())
    }

    fn threateners(&mut self, goal: Goal, out: &mut Vec<Move>) -> Answer<()> {
        if goal != Goal::Mate {
            return self.moves(out);
        }
        self.mate_in_two_candidates(out);
        Ok(())
    }

    #[inline(always)]
    fn sifts_threateners(&self, goal: Goal) -> bool {
        goal == Goal::Mate
    }

    #[inline]
    fn can_decline(&mut self, goal: Goal) -> bool {
        goal == Goal::Mate && self.has_move_without_check()
    }

    #[inline(always)]
    fn offers(&mut self, mv: Move) -> bool {
        self.is_plain_move(mv)
    }

    #[inline(always)]
    fn likely_key(&self, mv: Move, next: Side) -> Option<u128> {
        let ((us, them), (kind, from, to)) = (self.players(), mv.parts());
        let mut key = self.key ^ keys::man(us, kind, from) ^ keys::man(us, usize::from(mv.becomes), to);
        if self.sides[them] & bit(to) != 0 {
            key ^= keys::man(them, self.kind_on(to), to);
        }
        Some(key ^ keys::state(next as usize, self.rights, 0))
    }

    #[inline]
    fn merit(&mut self, mv: Move, role: Role) -> i32 {
        self.judge_move(mv, role)
    }

    #[inline]
    fn outlook(&mut self, role: Role) -> Answer<i32> {
        Ok(self.judge_position(role))
    }

    #[inline]
    fn sketch(&self) -> Option<Sketch> {
        let mut sketch = Sketch { sides: self.sides, passed: self.passed, turn: self.turn, ..Sketch::default() };
        sketch.kinds[..6].copy_from_slice(&self.kinds);
        sketch.castling = castling::corners(self.rights);
        Some(sketch)
    }
}
