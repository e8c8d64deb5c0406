//! Cordons: a quick proof that no play within a horizon ends in mate or stalemate, however both sides help.
//!
//! A cordon is a cell for the loser's king, with the flights there that the winner's men cannot bar, so that his own
//! men must fill them. It is a net without the names of the men, and far cheaper: cordons depend on the winner's men
//! alone, so they are kept from one position to the next. Where that side has few men, as in a long selfmate, most
//! positions have no cordon that the loser could complete in time.
//!
//! They assume what a [`Geometry`](crate::game::Geometry) states, and no more.

mod cordon;
mod force;
mod range;

use super::KING;
use super::atlas::Atlas;
use super::places::Places;
use crate::board::bits::{self, each, lowest};
use crate::game::{Horizon, SKETCHED_KINDS as KINDS, Sketch, Veto};
use crate::piece::Side;
use crate::stipulation::Goal;
use cordon::{Cordon, Share, around, places_around, size};
use force::{Force, Name};
use range::Range;
use std::cell::RefCell;
use std::sync::{Arc, OnceLock};
use thread_local::ThreadLocal;

/// Longer play is not judged.
const MAX_MOVES: usize = 7;

/// No thread keeps more forces than this.
const MAX_FORCES: usize = 1 << 15;

/// Bounds play in which one side is to be left without a move.
pub struct Cordons {
    atlas: Arc<Atlas>,
    /// The atlas holds for stalemates too.
    plain_goals: bool,
    /// By kind, side and cell, and for a king once more if he may castle.
    ranges: Vec<OnceLock<Box<Range>>>,
    /// The latest force with each hash.
    forces: ThreadLocal<RefCell<Vec<Option<Box<Force>>>>>,
    slots: usize,
}

/// The loser's men other than the king: how many they are, and where they can be in no move and in one.
#[derive(Default)]
struct Fillers {
    count: usize,
    places: [Places; 2],
    cells: [u64; 2],
}

impl Fillers {
    /// Whether they could fill the gaps of one of a cell's cordons in so many moves.
    #[inline(always)]
    fn may_close(&self, king: usize, cordons: &[Cordon], moves: usize) -> bool {
        let [now, soon] = [around(king, self.cells[0]), around(king, self.cells[1])];
        let cost = |cordon: Cordon, places| size(cordon.gaps_beside(places_around(king, places)));
        cordons.iter().any(|&cordon| {
            let gaps = cordon.gaps();
            size(gaps & !now) + size(gaps & !soon) <= moves
                && size(gaps) <= self.count
                && cost(cordon, &self.places[0]) + cost(cordon, &self.places[1]) <= moves
        })
    }
}

impl Cordons {
    /// All threads together keep about `memory` bytes of cordons.
    pub fn new(atlas: Arc<Atlas>, plain_goals: bool, memory: usize) -> Cordons {
        let ranges = (0..(KINDS + 1) * 2 * 64).map(|_| OnceLock::new()).collect();
        let slots = (memory / force::BYTES / rayon::current_num_threads()).clamp(1, MAX_FORCES);
        Cordons { atlas, plain_goals, ranges, forces: ThreadLocal::new(), slots }
    }

    /// Whether they can ever rule a goal out.
    pub fn serve(goal: Goal) -> bool {
        goal.is_standstill() && !goal.exposes_king()
    }

    #[inline]
    fn range(&self, position: &Sketch, side: usize, kind: usize, cell: usize) -> &Range {
        let may_castle = kind == KING && position.castling & bits::rank(side, 1) != 0;
        let index = (if may_castle { KINDS } else { kind } * 2 + side) * 64 + cell;
        self.ranges[index].get_or_init(|| Box::new(Range::new(&self.atlas, side, (kind, cell), may_castle)))
    }

    #[inline]
    fn ranges(&self, position: &Sketch, side: usize, men: u64) -> impl Iterator<Item = &Range> {
        each(position.sides[side] & men).map(move |cell| self.range(position, side, position.kind_on(cell), cell))
    }

    #[inline]
    fn fillers(&self, position: &Sketch, side: usize) -> Fillers {
        let mut fillers = Fillers::default();
        for (kind, cell) in (Places(position.kinds) & Places::on(position.sides[side] & !position.kinds[KING])).each() {
            let range = self.range(position, side, kind, cell);
            fillers.count += 1;
            for moves in 0..2 {
                fillers.places[moves] = fillers.places[moves] | range.places[moves];
                fillers.cells[moves] |= range.cells[moves];
            }
        }
        fillers
    }

    /// The cells on which a side's men can check within so many moves.
    fn field(&self, position: &Sketch, side: usize, moves: usize) -> u64 {
        let checkers = if self.atlas.geometry.orthodox { !position.kinds[KING] } else { !0 };
        self.ranges(position, side, checkers).fold(0, |all, range| all | range.field[moves])
    }

    /// Whether a side's king may be left without a step, and in check if he must be.
    fn may_shut_in(&self, position: &Sketch, loser: usize, must_check: bool, left: [u16; 2]) -> bool {
        let (winner, king) = (loser ^ 1, position.sides[loser] & position.kinds[KING]);
        let (attacks, spare) = (usize::from(left[winner]), usize::from(left[loser]));
        if king == 0 || bits::several(king) || attacks.max(spare) > MAX_MOVES {
            return true;
        }
        let mut forces = self.forces.get_or(|| RefCell::new((0..self.slots).map(|_| None).collect())).borrow_mut();
        let name = Name::new(position, winner, attacks, must_check);
        let force = match &mut forces[name.slot(self.slots)] {
            Some(force) if force.name.is(name) => force,
            slot => slot.insert(Box::new(Force::new(
                name,
                if must_check { self.field(position, winner, attacks) } else { !0 },
            ))),
        };
        let (fillers, rings) = (self.fillers(position, loser), &self.range(position, loser, KING, lowest(king)).cells);
        let (aided, mut nearer) = (bits::around(fillers.cells[0]), 0);
        for (&ring, moves) in rings.iter().zip((0..=spare).rev()) {
            let open = force.open(moves.min(fillers.count)) | aided & force.open(fillers.count);
            for cell in each(ring & !nearer & open) {
                if !force.knows(cell) {
                    let walls = Cordon::barring(!around(cell, self.atlas.geometry.quiet[loser][KING][cell]));
                    // Where no check is needed, there is as good as one that nobody parries.
                    let cordon = walls.admitting(if must_check { 0 } else { !0 });
                    let men = self.ranges(position, winner, !0).map(|range| range.shares(&self.atlas, cell));
                    force.draw(cell, Share { cordon, checks: !must_check, moves: 0 }, attacks as u8, men);
                }
                if fillers.may_close(cell, force.cordons(cell), moves) {
                    return true;
                }
            }
            nearer = ring;
        }
        false
    }
}

impl Veto for Cordons {
    fn rules_out(&self, position: &Sketch, goal: Goal, horizon: Horizon) -> bool {
        let is_known = Cordons::serve(goal) && (self.plain_goals || goal == Goal::Mate);
        let is_safe =
            |(loser, end): (Side, Goal)| !self.may_shut_in(position, loser as usize, end == Goal::Mate, horizon.left.0);
        is_known && goal.losers(horizon.finisher).any(is_safe)
    }
}
