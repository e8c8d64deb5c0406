//! The search for errands that meet all the needs of a stalemate.

use super::super::code::KINDS;
use super::super::filter::{Posts, common, union};
use super::super::{Fairy, KING, NOWHERE, PAWN};
use super::needs::{Need, Needs};
use super::outreach::{CHARTED, Outreach, Rings, within};
use crate::board::bits::{bit, each};
use crate::game::Horizon;
use std::array::from_fn;

/// All the moves of one man.
#[derive(Clone, Copy)]
struct Errand {
    /// Where he ends, or is captured.
    places: Posts,
    /// [`NOWHERE`] as long as any man will do.
    from: u8,
    side: u8,
    kind: u8,
    /// The moves charged to him, and how many of them capture on the way.
    cost: u8,
    raids: u8,
    /// He has one place, and his liberties there are among the needs.
    is_placed: bool,
}

impl Errand {
    fn new(side: usize) -> Errand {
        Errand { places: [!0; KINDS], from: NOWHERE, side: side as u8, kind: 0, cost: 0, raids: 0, is_placed: false }
    }

    #[inline(always)]
    fn side(&self) -> usize {
        usize::from(self.side) % 2
    }
}

/// What is settled in one case, besides the errands.
#[derive(Clone, Copy)]
struct Case {
    /// The need that is to be met next.
    next: usize,
    /// The men who move or are captured.
    gone: u64,
    /// Those of whom it is known whether they move.
    known: u64,
    /// The cells on which a man captures on his way.
    raided: u64,
    /// By side: the moves not yet charged.
    spare: [u8; 2],
}

pub struct Search<'a> {
    board: &'a Fairy<'a>,
    outreach: &'a Outreach,
    loser: usize,
    left: [u8; 2],
    needs: Needs<'a>,
    errands: Vec<Errand>,
    /// By side: the rings of all its men together, the loser's king aside.
    anyone: [Rings; 2],
    /// By side: the cells on which it may capture and go on. One of its own men must have been captured there first.
    raidable: [u64; 2],
    /// When no more cases may be tried, the answer is yes.
    effort: u32,
}

#[inline(always)]
fn is_empty(places: &Posts) -> bool {
    places.iter().fold(0, |all, cells| all | cells) == 0
}

#[inline(always)]
fn only(kind: usize, cell: usize) -> Posts {
    from_fn(|other| if other == kind { bit(cell) } else { 0 })
}

impl<'a> Search<'a> {
    pub fn new(board: &'a Fairy<'a>, loser: usize, horizon: Horizon, effort: u32) -> Self {
        let outreach = board.code.outreach.get_or_init(|| Outreach::new(board.code));
        let (left, mut anyone) = (horizon.left.0.map(|moves| moves as u8), [[[0; KINDS]; CHARTED]; 2]);
        for (side, anyone) in anyone.iter_mut().enumerate() {
            for kind in if side == loser { PAWN } else { KING }..board.code.kinds.len() {
                for man in each(board.men(side, kind)) {
                    let rings = anyone.iter_mut().zip(outreach.rings(side, kind, man)).take(left[side].into());
                    rings.for_each(|(all, ring)| *all = union(all, ring));
                }
            }
        }
        let raidable = [0, 1].map(|side| {
            let moves_first = usize::from(left[side]) >= 2 + usize::from(side == board.turn as usize);
            let enemy_moves_early = left[side ^ 1] > u8::from(side != horizon.finisher as usize);
            !(board.kinds[KING] | if moves_first && enemy_moves_early { 0 } else { board.sides[side] })
        });
        let (needs, errands) = (Needs::new(board, loser), Vec::with_capacity(8));
        Search { board, outreach, loser, left, needs, errands, anyone, raidable, effort }
    }

    /// Tries each cell on which the king can end, the nearest first.
    pub fn succeeds(mut self) -> bool {
        let (loser, liberties) = (self.loser, self.needs.list.len());
        let start = Case { next: 0, gone: 0, known: self.board.men(loser, KING), raided: 0, spare: self.left };
        let Some(king) = each(start.known).next() else { return self.meets(start) };
        let (rings, mut reached) = (self.outreach.rings(loser, KING, king), 0);
        for cost in 0..=self.left[loser] {
            for cell in each((within(rings, cost)[KING] | bit(king)) & !reached) {
                reached |= bit(cell);
                let mut case = Case { gone: bit(king) & !bit(cell), ..start };
                case.spare[loser] -= cost;
                let errand = self.named(Errand::new(loser), king);
                self.errands.clear();
                self.errands.push(Errand { places: only(KING, cell), cost, is_placed: true, ..errand });
                self.needs.list.truncate(liberties);
                self.needs.place_king(self.outreach, cell);
                if self.meets(case) {
                    return true;
                }
            }
        }
        false
    }

    #[inline(always)]
    fn named(&self, errand: Errand, man: usize) -> Errand {
        Errand { from: man as u8, kind: self.board.kind_on(man) as u8, ..errand }
    }

    #[inline(always)]
    fn rings(&self, errand: &Errand) -> &Rings {
        match errand.from {
            NOWHERE => &self.anyone[errand.side()],
            from => self.outreach.rings(errand.side(), errand.kind.into(), from.into()),
        }
    }

    /// Whether the remaining needs can be met too.
    fn meets(&mut self, mut case: Case) -> bool {
        while let Some(&need) = self.needs.list.get(case.next) {
            case.next += 1;
            if need.leaving & case.gone | need.staying & !case.gone | need.man & case.raided != 0 {
                continue;
            }
            let remedies = self.needs.remedies(&need);
            let is_sure =
                |errand: &Errand| is_empty(&from_fn(|kind| errand.places[kind] & !remedies[errand.side()][kind]));
            if !self.errands.iter().any(is_sure) {
                self.effort = self.effort.saturating_sub(1);
                return self.effort == 0 || self.by_errands(0, &need, &remedies, case);
            }
        }
        self.places_next(case)
    }

    /// Lets each errand from `first` on be the first whose end meets a need, and then none.
    fn by_errands(&mut self, first: usize, need: &Need, remedies: &[Posts; 2], case: Case) -> bool {
        for number in first..self.errands.len() {
            let places = common(&self.errands[number].places, &remedies[self.errands[number].side()]);
            if is_empty(&places) {
                continue;
            }
            let errand = self.errands[number];
            if self.sends(number, Errand { places, ..errand }, case) {
                return true;
            }
            self.errands[number].places = from_fn(|kind| errand.places[kind] ^ places[kind]);
            let succeeds = self.by_errands(number + 1, need, remedies, case);
            self.errands[number] = errand;
            return succeeds;
        }
        self.by_others(need, remedies, case)
    }

    /// Meets a need by a man who leaves, by a capture on the way, or by the end of a new errand.
    fn by_others(&mut self, need: &Need, remedies: &[Posts; 2], mut case: Case) -> bool {
        let (sides, count) = (self.board.sides, self.errands.len());
        for man in each(need.leaving & !case.known) {
            case.known |= bit(man);
            let (side, next) = (usize::from(sides[1] & bit(man) != 0), Case { gone: case.gone | bit(man), ..case });
            for number in 0..count + usize::from(case.spare[side] > 0) {
                let errand = self.errands.get(number).copied().unwrap_or_else(|| Errand::new(side));
                if (errand.from, errand.side()) == (NOWHERE, side) && self.sends(number, self.named(errand, man), next)
                {
                    return true;
                }
            }
        }
        for (side, &places) in remedies.iter().enumerate() {
            let victims = need.leaving & self.raidable[side] | if side == self.loser { 0 } else { need.man };
            if self.left[side] > 1 && each(victims).any(|cell| self.by_raid(side, cell, case)) {
                return true;
            }
            if case.spare[side] > 0 && self.sends(count, Errand { places, ..Errand::new(side) }, case) {
                return true;
            }
        }
        false
    }

    /// Lets each of a side's errands, and a new one, capture on a cell and go on.
    fn by_raid(&mut self, side: usize, cell: usize, case: Case) -> bool {
        let case = Case { gone: case.gone | bit(cell), raided: case.raided | bit(cell), ..case };
        for number in 0..=self.errands.len() {
            let mut errand = self.errands.get(number).copied().unwrap_or_else(|| Errand::new(side));
            let most = errand.cost + case.spare[side];
            if errand.side() != side || errand.raids + 2 > most {
                continue;
            }
            let (arrivals, mut onward) = (within(self.rings(&errand), most - 1), [0; KINDS]);
            for kind in (0..self.board.code.kinds.len()).filter(|&kind| arrivals[kind] & bit(cell) != 0) {
                onward = union(&onward, within(self.outreach.rings(side, kind, cell), most - 1));
            }
            (errand.places, errand.raids) = (common(&errand.places, &onward), errand.raids + 1);
            if self.sends(number, errand, case) {
                return true;
            }
        }
        false
    }

    /// Puts an errand in the place of another or after the last, charges it the way, and goes on.
    #[inline(always)]
    fn sends(&mut self, number: usize, mut errand: Errand, mut case: Case) -> bool {
        let (rings, most) = (self.rings(&errand), errand.cost + case.spare[errand.side()]);
        errand.places = common(&errand.places, within(rings, most));
        if is_empty(&errand.places) {
            return false;
        }
        let suffices = |&moves: &u8| !is_empty(&common(&errand.places, within(rings, moves)));
        errand.cost = (errand.cost.max(errand.raids + 1)..most).find(suffices).unwrap_or(most);
        case.spare[errand.side()] = most - errand.cost;
        let Some(old) = self.errands.get_mut(number).map(|old| std::mem::replace(old, errand)) else {
            self.errands.push(errand);
            let succeeds = self.meets(case);
            self.errands.pop();
            return succeeds;
        };
        let succeeds = self.meets(case);
        self.errands[number] = old;
        succeeds
    }

    /// With all needs met, lets one more of the loser's movers end in each of his places, where he has new liberties.
    fn places_next(&mut self, case: Case) -> bool {
        let is_open = |errand: &Errand| errand.side() == self.loser && !errand.is_placed;
        let Some(number) = self.errands.iter().position(is_open) else { return true };
        let errand = self.errands[number];
        if errand.from == NOWHERE {
            for man in each(self.board.sides[self.loser] & !case.known) {
                let next = Case { gone: case.gone | bit(man), known: case.known | bit(man), ..case };
                if self.sends(number, self.named(errand, man), next) {
                    return true;
                }
            }
            return false;
        }
        for kind in PAWN..self.board.code.kinds.len() {
            for cell in each(errand.places[kind]) {
                self.needs.place(errand.from.into(), kind, cell);
                let succeeds = self.sends(number, Errand { places: only(kind, cell), is_placed: true, ..errand }, case);
                self.needs.list.truncate(case.next);
                if succeeds {
                    return true;
                }
            }
        }
        false
    }
}
