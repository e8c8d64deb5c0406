//! Weaving nets: a search over what each man does in the final position.
//!
//! Every choice below splits the real final positions into cases and tries them all, and a case is dropped
//! only when the distances that it implies exceed the moves left.

use super::atlas::Atlas;
use super::bundle::{Bundle, Fate, Live};
use super::places::Places;
use super::travel::Travel;
use super::{Aim, KING, Tag};
use crate::board::bits::{self, bit, each, lowest};
use crate::game::Sketch;
use crate::piece::BySide;
use crate::stipulation::Goal;
use hashbrown::HashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

/// When weaving is given up.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub stop: &'a AtomicBool,
    pub steps: usize,
    pub bytes: usize,
}

/// What is settled about one man in the case at hand.
#[derive(Clone, Copy)]
pub struct Part {
    /// Where it stands at the end, if it is still on the board.
    pub places: Places,
    pub fate: Fate,
    /// The moves charged to it.
    pub cost: usize,
    /// Its demand in the bundle, once that has been looked up.
    demand: Option<u16>,
}

pub struct Man {
    pub side: usize,
    pub kind: usize,
    pub cell: usize,
    /// By number of moves: where it can be, and where it can have captured.
    pub rings: Vec<(Places, Places)>,
    pub part: Part,
}

impl Man {
    #[inline]
    pub fn ring(&self, moves: usize) -> &(Places, Places) {
        &self.rings[moves.min(self.rings.len() - 1)]
    }
}

pub struct Loom<'a> {
    pub atlas: &'a Atlas,
    pub position: &'a Sketch,
    pub travel: [Travel<'a>; 2],
    pub loser: usize,
    pub winner: usize,
    /// The arguments from orthodox lines, pins and parries hold.
    pub orthodox: bool,
    /// The side that makes a series in such play, and so can lose no man before the last move.
    pub unharmed: Option<usize>,
    /// The loser's king keeps the other off, and would capture any unguarded man beside him.
    repels: bool,
    /// The loser's king, the loser's other men, then the winner's.
    pub men: Vec<Man>,
    pub losers: Range<usize>,
    pub winners: Range<usize>,
    /// By side: all its moves, and those not yet charged to a man.
    pub moves: [usize; 2],
    pub spare: [usize; 2],
    /// The cell of the loser's king at the end.
    pub king: usize,
    /// The man that makes the last move, and the cells from which it may make it.
    pub finisher: Option<(usize, u64)>,
    /// By cell: the fewest moves in which one of the loser's men could fill it.
    pub nearest: [usize; 64],
    trail: Vec<(usize, Part)>,
    limits: Limits<'a>,
    bundle: Bundle,
    live: Vec<Live>,
    known: HashMap<(usize, usize, Fate, Places), u16>,
}

impl<'a> Loom<'a> {
    /// `None` unless the loser has a king.
    pub fn new(
        atlas: &'a Atlas,
        position: &'a Sketch,
        aim: Aim,
        left: BySide<u16>,
        limits: Limits<'a>,
    ) -> Option<Self> {
        let (loser, winner, moves) = (aim.loser as usize, !aim.loser as usize, left.0.map(usize::from));
        let (kings, orthodox) = (position.kinds[KING], atlas.geometry.orthodox && !aim.exposes);
        let king = Some(position.sides[loser] & kings).filter(|king| king.count_ones() == 1)?;
        let mut travel =
            [0, 1].map(|side| Travel::new(atlas, side, position, moves[side ^ 1], side != aim.finisher as usize));
        let mut unharmed = None;
        for side in [winner, loser] {
            let (enemy, enemies) = (side ^ 1, position.sides[side ^ 1]);
            // The last move comes too late to offer anything, or to step aside.
            let earlier = if enemy == aim.finisher as usize { moves[enemy].saturating_sub(1) } else { moves[enemy] };
            let start = Places(position.kinds)
                & Places::on(if atlas.king_may_fall(enemy) { enemies } else { enemies & !kings });
            let rings = travel[enemy].rings(start, earlier);
            travel[side].prey = rings.last().map_or(0, |ring| ring.0.cells()) | position.passed;
            if earlier == 0 && orthodox {
                travel[side].barred = each(enemies & kings).map(|king| bits::king(king) | bit(king)).sum();
                unharmed = Some(side);
            }
        }
        let cells = [king, position.sides[loser] ^ king, position.sides[winner]].into_iter().flat_map(each);
        let enlist = |cell: usize| {
            let side = usize::from(position.sides[1] & bit(cell) != 0);
            let kind = position.kind_on(cell);
            let rings = travel[side].rings(Places::of(kind, bit(cell)), moves[side]);
            Man { side, kind, cell, rings, part: Part { places: Places::ALL, fate: Fate::Any, cost: 0, demand: None } }
        };
        let men: Vec<Man> = cells.map(enlist).collect();
        let losers = 1..position.sides[loser].count_ones() as usize;
        let mut nearest = [usize::from(u16::MAX); 64];
        for (distance, ring) in men[losers.clone()].iter().flat_map(|man| man.rings.iter().enumerate()) {
            each(ring.0.cells()).for_each(|cell| nearest[cell] = nearest[cell].min(distance));
        }
        Some(Loom {
            atlas,
            position,
            travel,
            loser,
            winner,
            orthodox,
            unharmed,
            repels: atlas.geometry.kings_capture[aim.loser] && !aim.exposes,
            winners: losers.end..men.len(),
            losers,
            moves,
            spare: moves,
            king: lowest(king),
            finisher: None,
            nearest,
            trail: Vec::new(),
            limits,
            bundle: Bundle::new(men.len()),
            live: Vec::new(),
            known: HashMap::new(),
            men,
        })
    }

    fn tag(&self, number: usize) -> Tag {
        let man = &self.men[number];
        Tag { man: number as u8, forms: self.atlas.forms[man.side][man.kind], layer: 0 }.as_kind(man.kind)
    }

    /// The men, each with its cell.
    pub fn tags(&self) -> impl Iterator<Item = (usize, Tag)> {
        self.men.iter().enumerate().map(|(number, man)| (man.cell, self.tag(number)))
    }

    /// Weaves the nets for each cell that the king can reach.
    pub fn weave(&mut self, goal: Goal) {
        let reach = self.winners.clone().fold(Places::default(), |all, man| all | self.affordable(man));
        let guardable = (0..64).filter(|&cell| !(self.guards(cell) & reach).is_empty()).map(bit).sum::<u64>();
        for king in each(self.affordable(0)[KING]) {
            let mark = self.mark();
            self.king = king;
            let taken = if self.repels { self.atlas.beside_mated(self.loser, king) } else { Places::on(bit(king)) };
            if self.require(0, Places::of(KING, bit(king)))
                && each(self.flights() & !guardable).map(|cell| self.nearest[cell]).sum::<usize>()
                    <= self.spare[self.loser]
                && self.winners.clone().all(|man| self.forbid(man, taken))
            {
                if goal != Goal::Stalemate {
                    let mark = self.mark();
                    self.weave_mates();
                    self.undo(mark);
                }
                if goal != Goal::Mate {
                    self.weave_stalemates();
                }
            }
            self.undo(mark);
        }
    }

    pub fn steps_left(&self) -> usize {
        self.limits.steps
    }

    /// The nets and the list of them all, unless a limit was met.
    pub fn finish(self) -> Option<(Bundle, Vec<Live>)> {
        (self.limits.steps > 0).then_some((self.bundle, self.live))
    }

    #[inline]
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// Takes back what was settled since the mark.
    #[inline]
    pub fn undo(&mut self, mark: usize) {
        for (number, part) in self.trail.drain(mark..).rev() {
            let man = &mut self.men[number];
            self.spare[man.side] = self.spare[man.side] + man.part.cost - part.cost;
            man.part = part;
        }
    }

    /// The places that a man can still take.
    #[inline]
    pub fn affordable(&self, man: usize) -> Places {
        let man = &self.men[man];
        man.part.places & man.ring(man.part.cost + self.spare[man.side]).0
    }

    /// Narrows a man's places, and charges it the way there unless its fate is open. False, with nothing
    /// changed, if the moves do not suffice or weaving has been given up.
    #[inline]
    pub fn settle(&mut self, number: usize, places: Places, fate: Fate) -> bool {
        let man = &mut self.men[number];
        let (places, old) = (man.part.places & places, man.part.cost);
        let mut cost = old;
        if fate != Fate::Any {
            let most = old + self.spare[man.side];
            if (man.ring(most).0 & places).is_empty() || self.limits.steps == 0 {
                return false;
            }
            self.limits.steps = if self.limits.stop.load(Ordering::Relaxed) { 0 } else { self.limits.steps - 1 };
            cost = (old..most).find(|&moves| !(man.ring(moves).0 & places).is_empty()).unwrap_or(most);
        }
        self.trail.push((number, man.part));
        self.spare[man.side] -= cost - old;
        man.part = Part { places, fate, cost, demand: None };
        true
    }

    /// Settles that a man ends in one of these places.
    #[inline]
    pub fn require(&mut self, man: usize, places: Places) -> bool {
        self.settle(man, places, Fate::Needed)
    }

    /// Settles no more about a man that has no part than that he stays on the board, and leaves these places.
    pub fn send_from(&mut self, number: usize, places: Places) -> bool {
        self.trail.push((number, self.men[number].part));
        // What was known of him would make each such demand a new one.
        self.men[number].part.places = Places::ALL;
        self.require(number, !places)
    }

    /// Settles that a man ends in none of these places; it may still be captured.
    #[inline]
    pub fn forbid(&mut self, man: usize, places: Places) -> bool {
        (self.affordable(man) & places).is_empty() || self.settle(man, !places, self.men[man].part.fate)
    }

    /// Settles that none of the winner's men who already have a part ends on these cells.
    pub fn evict(&mut self, cells: u64) -> bool {
        self.winners.clone().all(|man| self.men[man].part.fate == Fate::Any || self.forbid(man, Places::on(cells)))
    }

    /// The places from which one of the winner's men keeps the king off a cell.
    #[inline]
    fn guards(&self, cell: usize) -> Places {
        let uncapturable = if self.repels { self.atlas.avengers[self.winner][cell] } else { Places::on(bit(cell)) };
        self.atlas.attackers[self.winner][cell] | uncapturable
    }

    /// Calls `then` for each of the winner's men as the first that ends in one of these places. Afterwards
    /// it is settled that none does; false if that cannot be.
    pub fn each_taker(&mut self, places: Places, then: &mut dyn FnMut(&mut Self)) -> bool {
        let certain =
            |man: usize| self.men[man].part.fate == Fate::Needed && (self.affordable(man) & !places).is_empty();
        if self.winners.clone().any(certain) {
            then(self);
            return false;
        }
        for man in self.winners.clone() {
            let mark = self.mark();
            if self.require(man, places) {
                then(self);
                self.undo(mark);
                if !self.forbid(man, places) {
                    return false;
                }
            }
        }
        true
    }

    /// Takes the king's flights one by one: each is guarded, or else one of his own men must fill it. Calls
    /// `then` with the flights to be filled.
    pub fn shut_in(&mut self, then: &dyn Fn(&mut Self, u64)) {
        self.shut(self.flights(), 0, 0, then);
    }

    /// Records each way of barring all the flights.
    pub fn enclose(&mut self) {
        self.shut_in(&|loom, flights| loom.fill(flights, Places::ALL, &Self::record));
    }

    fn flights(&self) -> u64 {
        self.atlas.geometry.quiet[self.loser][KING][self.king]
    }

    fn shut(&mut self, open: u64, to_fill: u64, fill_cost: usize, then: &dyn Fn(&mut Self, u64)) {
        let Some(flight) = each(open).max_by_key(|&cell| self.nearest[cell]) else { return then(self, to_fill) };
        let (mark, open) = (self.mark(), open ^ bit(flight));
        if self.each_taker(self.guards(flight) & !Places::on(to_fill), &mut |loom| {
            loom.shut(open, to_fill, fill_cost, then)
        }) {
            let fill_cost = fill_cost + self.nearest[flight];
            let enough_men = (to_fill.count_ones() as usize) < self.losers.len();
            if fill_cost <= self.spare[self.loser] && enough_men && self.evict(bit(flight)) {
                self.shut(open, to_fill | bit(flight), fill_cost, then);
            }
        }
        self.undo(mark);
    }

    /// Whether the loser's spare moves could suffice to fill these cells.
    #[inline]
    pub fn can_fill(&self, cells: u64) -> bool {
        each(cells).map(|cell| self.nearest[cell]).sum::<usize>() <= self.spare[self.loser]
    }

    /// Gives each cell a man of the loser's own, in one of the `allowed` places, and calls `then` for each way.
    pub fn fill(&mut self, cells: u64, allowed: Places, then: &dyn Fn(&mut Self)) {
        if cells == 0 {
            return then(self);
        }
        if !self.can_fill(cells) {
            return;
        }
        let cell = each(cells).max_by_key(|&cell| self.nearest[cell]).unwrap_or(0);
        for man in self.losers.clone() {
            let mark = self.mark();
            if self.men[man].part.fate == Fate::Any && self.require(man, allowed & Places::on(bit(cell))) {
                self.fill(cells ^ bit(cell), allowed, then);
                self.undo(mark);
            }
        }
    }

    /// Where in the bundle a man's demand begins.
    pub fn demand(&mut self, number: usize) -> u16 {
        let (man, travel) = (&self.men[number], &self.travel[self.men[number].side]);
        let (Part { fate, demand, .. }, mut places) = (man.part, man.part.places & man.ring(usize::MAX).0);
        if let Some(known) = demand.or((fate == Fate::Any).then_some(0)) {
            return known;
        }
        // The finisher is led to where it makes the last move; that move stays in the net's count.
        let departures = self.finisher.filter(|finisher| finisher.0 == number).map(|finisher| finisher.1);
        if let Some(departures) = departures {
            places = travel.backward(places).1 & Places::on(departures);
        }
        places = travel.destinations(places);
        let demand = *self.known.entry((man.side, man.kind, fate, places)).or_insert_with(|| {
            self.limits.steps = self.limits.steps.saturating_sub(20);
            self.bundle.add_demand(travel, man.kind, places, fate).unwrap_or_else(|| {
                self.limits.steps = 0;
                0
            })
        });
        self.men[number].part.demand = Some(demand);
        demand
    }

    /// The cells on which a man can capture and still do what is settled for it.
    pub fn hunting_ground(&mut self, number: usize) -> u64 {
        let (demand, man) = (self.demand(number), &self.men[number]);
        let allowance = man.part.cost + self.spare[man.side];
        let mut ground = 0;
        for (layer, kind) in (0..).zip(each(self.tag(number).forms.into())) {
            let demand = self.bundle.layer(demand, layer);
            for moves in 1..=allowance.min(man.rings.len()) {
                ground |= man.ring(moves).1[kind] & demand.within(allowance - moves);
            }
        }
        ground
    }

    /// A net's count of moves is kept by the distances in its demands, so it must begin as their sum.
    fn is_charged_its_distance(&self, number: usize, demand: u16) -> bool {
        let (man, finishes) = (&self.men[number], self.finisher.is_some_and(|finisher| finisher.0 == number));
        let distance = self.bundle.layer(demand, self.tag(number).layer).distance[man.cell];
        man.part.cost == usize::from(distance) + usize::from(finishes)
    }

    /// Adds the case at hand to the nets.
    pub fn record(&mut self) {
        for man in 0..self.men.len() {
            let demand = self.demand(man);
            debug_assert!(self.limits.steps == 0 || self.is_charged_its_distance(man, demand));
            self.bundle.columns[man].push(demand);
        }
        let captures = self.men.iter().filter(|man| man.part.fate == Fate::Captured).count() as u8;
        let moves = [0, 1].map(|side| (self.moves[side] - self.spare[side]) as u8);
        self.live.push(Live { net: self.live.len() as u32, moves, captures });
        if self.bundle.bytes(self.live.len()) > self.limits.bytes {
            self.limits.steps = 0;
        }
    }
}
