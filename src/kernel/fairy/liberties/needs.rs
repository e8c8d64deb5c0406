//! What must be so in a stalemate.

use super::super::filter::Posts;
use super::super::paths::Opening;
use super::super::{Fairy, KING, PAWN};
use super::outreach::{Outreach, Ties};
use crate::board::bits::{bit, each, lowest};
use std::array::from_fn;

/// A move that must be impossible at the end. Any one of its remedies will do.
#[derive(Clone, Copy)]
pub struct Need {
    /// One of these men leaves his cell.
    pub leaving: u64,
    /// One of these stays: he fills its target, guards it, or ties its man.
    pub staying: u64,
    /// A man ends on one of these cells.
    closing: u64,
    /// The cell of its man, who may be captured there. Empty for the king's moves.
    pub man: u64,
    to: u8,
}

/// The needs of one case.
pub struct Needs<'a> {
    board: &'a Fairy<'a>,
    loser: usize,
    /// The winner's men that aim at the king's last cell, and the posts of all who would.
    tiers: u64,
    ties: &'a Ties,
    pub list: Vec<Need>,
}

impl<'a> Needs<'a> {
    /// Those of the men where they stand, the king aside.
    pub fn new(board: &'a Fairy<'a>, loser: usize) -> Needs<'a> {
        let mut needs = Needs { board, loser, tiers: 0, ties: &Ties::NONE, list: Vec::with_capacity(64) };
        for kind in PAWN..board.code.kinds.len() {
            each(board.men(loser, kind)).for_each(|man| needs.add_liberties(man, kind, man, bit(man)));
        }
        // A hopeless case ends soonest if it begins with needs that have few remedies, and none in common.
        let list = &mut needs.list;
        list.sort_unstable_by_key(|need| 2 * need.leaving.count_ones() + need.closing.count_ones());
        let (mut used, mut first) = (0, 0);
        for index in 0..list.len() {
            let cells = list[index].leaving | list[index].closing | bit(list[index].to.into());
            if cells & used == 0 {
                list[first..=index].rotate_right(1);
                (used, first) = (used | cells, first + 1);
            }
        }
        needs
    }

    /// Lets the king end on a cell, and adds his flights. The list must hold none of an earlier cell's.
    pub fn place_king(&mut self, outreach: &'a Outreach, cell: usize) {
        let (board, code, loser, winner) = (self.board, self.board.code, self.loser, self.loser ^ 1);
        (self.ties, self.tiers) = (outreach.ties(code, winner, cell), board.aiming_at(cell, winner));
        self.list.iter_mut().for_each(|need| need.staying = 0);
        self.tie(0);
        self.list.extend(each(code.roam[loser][KING][cell] & code.field[loser][KING][cell]).map(|flight| {
            let staying = board.aiming_at(flight, winner) | board.sides[loser] & bit(flight);
            Need { leaving: 0, staying, closing: 0, man: 0, to: flight as u8 }
        }));
    }

    /// Adds the needs of a man who has moved, and ends on a cell as this kind.
    #[inline]
    pub fn place(&mut self, man: usize, kind: usize, cell: usize) {
        let may_fall_en_passant = kind == PAWN && man.abs_diff(cell) == 16 && self.board.men(self.loser ^ 1, PAWN) != 0;
        if !may_fall_en_passant {
            let first = self.list.len();
            self.add_liberties(man, kind, cell, 0);
            self.tie(first);
        }
    }

    /// Notes who ties the men of the needs from `first` on, if he stays.
    #[inline]
    fn tie(&mut self, first: usize) {
        for tier in each(self.tiers) {
            let kind = self.board.kind_on(tier);
            for need in &mut self.list[first..] {
                need.staying |= self.ties.of(kind, lowest(need.man), need.to.into()) & bit(tier);
            }
        }
    }

    /// Adds the moves that a man would have from a cell, if the others stayed. Of a rider's, the shortest are enough.
    #[inline]
    fn add_liberties(&mut self, man: usize, kind: usize, cell: usize, leaving: u64) {
        let (board, code, side) = (self.board, self.board.code, self.loser);
        let (roam, field) = (code.roam[side][kind][cell] & !bit(cell), code.field[side][kind][cell]);
        let (filled, prey) = (board.filled() & !bit(man) & !bit(cell), board.sides[side ^ 1] & !board.kinds[KING]);
        // Whether a man of his own stays is known only for those who move, since they come last.
        let blockers = if leaving == 0 { board.sides[side] & filled } else { 0 };
        let mut add = |opening: Opening| {
            let (quiet, captures) = (opening.quiet & roam, opening.captures & field);
            for to in each(quiet & (!filled | blockers) | captures & prey) {
                self.list.push(Need {
                    leaving: leaving | opening.hurdles | bit(to) & !quiet,
                    staying: bit(to) & blockers,
                    closing: opening.clear | bit(to) & !captures,
                    man: bit(cell),
                    to: to as u8,
                });
            }
        };
        match code.paths(side, kind, cell) {
            Some(paths) => paths.openings(filled).for_each(add),
            None => {
                let (quiet, captures) = code.reach(side, kind, cell, !0);
                add(Opening { quiet, captures, clear: 0, hurdles: 0 });
            }
        }
    }

    /// By side: where a man must end in order to meet a need.
    #[inline(always)]
    pub fn remedies(&self, need: &Need) -> [Posts; 2] {
        let (to, winner) = (usize::from(need.to) % 64, (self.loser ^ 1) % 2);
        let mut remedies = [from_fn(|_| need.closing | bit(to)); 2];
        // The winner's king is no remedy on the target of a capture, where he would be in check.
        remedies[winner] = match need.man {
            0 => self.board.code.posts[winner][to],
            man => from_fn(|kind| need.closing | man | self.ties.of(kind, lowest(man), to)),
        };
        remedies
    }
}
