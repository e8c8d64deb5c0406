//! TotalInvisible: some men are on the board of which neither the cell nor the kind nor the side is known.
//!
//! A *world* is one way to place them. A position of this game is the set of worlds in which all play so far
//! was legal. A move is legal if it leaves some world, and reaches a goal if it does so in all of them.
//!
//! The set is a union of [`Family`]s, which may overlap. Most questions are settled by the first world that
//! is found, so [`History`] works the families out lazily.

mod castling;
mod event;
mod family;
mod history;
mod record;
mod safety;
mod scene;
#[cfg(test)]
mod tests;
mod unseen;

use crate::board::Cell;
use crate::board::bits::{bit, each};
use crate::game::{Answer, Flow, Game, Halt};
use crate::piece::{Kind, Piece, Side};
use crate::position::{Change, Reason, Record};
use crate::rule::{Refusal, Setup};
use crate::stipulation::Goal;
use bitvec::vec::BitVec;
use castling::{CORNERS, throne};
use event::{Event, Move};
use family::{Family, Ghost};
use history::History;
use scene::{Scene, rank};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A game of chess with invisible men.
#[derive(Clone)]
pub struct Invisible {
    history: History,
    state: State,
    stop: Arc<AtomicBool>,
}

/// What is the same in every world, beside the visible men.
#[derive(Clone, Copy)]
struct State {
    turn: Side,
    /// The cells on which invisible men have captured. A move to one is written as a capture.
    taken: u64,
    /// The move just played, with the scene and `taken` before it.
    last: Option<(Move, Scene, u64)>,
}

/// Whether a goal holds in one world, in which `turn` is to move.
fn holds(goal: Goal, world: &Scene, turn: Side, passed: u64) -> bool {
    match goal {
        Goal::Check => world.in_check(turn),
        Goal::Mate => world.in_check(turn) && !world.can_move(turn, passed),
        Goal::Stalemate => !world.in_check(turn) && !world.can_move(turn, passed),
        _ => unreachable!("the goal {goal} is not known"),
    }
}

impl Invisible {
    pub fn knows(goal: Goal) -> bool {
        matches!(goal, Goal::Mate | Goal::Stalemate | Goal::Check)
    }

    /// The orthodox men of a setup among holes and `count` invisible men, which include the kings that it lacks.
    /// Each half-move keeps about `memory` bytes at most.
    pub fn new(setup: &Setup, holes: u64, count: usize, memory: usize, stop: Arc<AtomicBool>) -> Result<Self, Refusal> {
        let place = |scene: Scene, &(cell, man): &(Cell, Piece)| scene.with(cell.index(), man.owner, man.kind);
        let seen = setup.men.iter().fold(Scene::with_holes(holes), place);
        let kingless: Vec<Side> = Side::BOTH.into_iter().filter(|&side| seen.of(side, Kind::KING) == 0).collect();
        let Some(others) = count.checked_sub(kingless.len()) else {
            return Err(Refusal::new("both kings are missing, but only one man is invisible"));
        };
        let mut castling = setup.no_castling.iter().fold(CORNERS, |corners, cell| corners & !bit(cell.index()));
        for side in Side::BOTH {
            let is_barred = setup.no_castling.contains(&Cell::new(throne(side)));
            if is_barred || seen.of(side, Kind::KING) & !bit(throne(side)) != 0 {
                castling &= !rank(side, 1);
            }
        }
        let ghosts = std::iter::repeat_n(Ghost::anywhere(!seen.filled()), others).collect();
        let family = Family { ghosts, castling, passed: 0 }.settled();
        let families = memory / (2 * (size_of::<Family>() + count * size_of::<Ghost>()));
        let mut history = History::new(seen, family, families, Arc::clone(&stop));
        kingless.into_iter().map(Event::Crown).chain([Event::Pass(!setup.turn)]).for_each(|event| history.push(event));
        // What the diagram alone gives away is revealed by the first move, which can show it.
        let has_world = history.any(|_| true);
        let game = Invisible { history, state: State { turn: setup.turn, taken: 0, last: None }, stop };
        if game.finished(has_world) == Ok(false) {
            return Err(Refusal::new("however the invisible men stand, the side that is not to move is in check"));
        }
        Ok(game)
    }

    /// An answer, unless the search was stopped while it was sought.
    fn finished<T>(&self, answer: T) -> Answer<T> {
        if self.stop.load(Ordering::Relaxed) { Err(Halt::Interrupted) } else { Ok(answer) }
    }

    /// Visits the game after an event, and takes back that and all later ones.
    fn after<T>(&mut self, event: Event, state: State, visit: impl FnOnce(&mut Self) -> T) -> T {
        let (length, earlier) = (self.history.length(), std::mem::replace(&mut self.state, state));
        self.history.push(event);
        let result = visit(self);
        self.history.rewind(length);
        self.state = earlier;
        result
    }

    /// Makes visible each man that stands on the same cell in every world. False if there is no world.
    fn reveal(&mut self) -> Answer<bool> {
        let seen = self.history.seen();
        let mut certain: Option<Vec<(Side, Kind, usize)>> = None;
        self.history.any(|family| {
            let certain = certain.get_or_insert_with(|| family.some_world(&seen));
            certain.retain(|&(side, kind, cell)| !family.may_lack(side, kind, cell));
            certain.is_empty()
        });
        let Some(mut certain) = self.finished(certain)? else { return Ok(false) };
        certain.sort_by_key(|&(.., cell)| std::cmp::Reverse(cell));
        for (side, kind, cell) in certain {
            self.history.push(Event::Reveal(side, kind, cell));
            self.state.taken &= !bit(cell);
        }
        Ok(true)
    }

    /// Whether there is a world, now or after a move, and the goal holds in each.
    fn is_certain(&mut self, goal: Goal, mv: Option<Move>) -> Answer<bool> {
        let (before, mover) = (self.history.seen(), self.state.turn);
        let event = mv.map(|mv| Event::Move(mover, mv));
        let (seen, turn) = event.map_or((before, mover), |event| (event.scene(&before), !mover));
        let (mut has_world, stop) = (false, &self.stop);
        let mut may_fail = |family: &Family| {
            has_world = true;
            family
                .any_world(&seen, &mut |world| !holds(goal, world, turn, family.passed) || stop.load(Ordering::Relaxed))
        };
        let fails = self.history.any(|family| match event {
            Some(event) => event.happen(family, [&before, &seen], &mut |family| may_fail(&family)),
            None => may_fail(family),
        });
        self.finished(has_world && !fails)
    }
}

impl Game for Invisible {
    type Move = Move;
    /// Each move has one outcome.
    type Fork = ();

    fn turn(&self) -> Side {
        self.state.turn
    }

    fn moves(&mut self, out: &mut Vec<Move>) -> Answer<()> {
        let (seen, side, first) = (self.history.seen(), self.state.turn, out.len());
        event::candidates(&seen, side, out);
        // No invisible man can parry a check at close quarters, which would otherwise be learnt world by world.
        let is_hopeless = |mv: &mut Move| Event::Move(side, *mv).scene(&seen).is_exposed(side, !0);
        out.extract_if(first.., is_hopeless).for_each(drop);
        Ok(())
    }

    fn finishers(&mut self, goal: Goal, out: &mut Vec<Move>) -> Answer<()> {
        let mut moves = Vec::new();
        self.moves(&mut moves)?;
        for mv in moves {
            if self.is_certain(goal, Some(mv))? {
                out.push(mv);
            }
        }
        Ok(())
    }

    fn play(&mut self, mv: Move, mut visit: impl FnMut(&mut Self) -> Answer<Flow>) -> Answer<Flow> {
        let State { turn, taken, .. } = self.state;
        let last = Some((mv, self.history.seen(), taken));
        let taken = match mv {
            Move::Unseen { victim } => taken | victim.map_or(0, bit),
            Move::Seen { to, .. } => taken & !bit(to),
            _ => taken,
        };
        let state = State { turn: !turn, taken, last };
        self.after(Event::Move(turn, mv), state, |game| if game.reveal()? { visit(game) } else { Ok(Flow::Continue) })
    }

    /// None of the goals that this game knows excuses a check.
    fn play_exposed(&mut self, mv: Move, visit: impl FnMut(&mut Self) -> Answer<Flow>) -> Answer<Flow> {
        self.play(mv, visit)
    }

    fn fork(&self) {}

    fn play_from(&mut self, mv: Move, _: &(), _: bool, visit: impl FnMut(&mut Self) -> Answer<Flow>) -> Answer<Flow> {
        self.play(mv, visit)
    }

    fn pass<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> T {
        let state = State { turn: !self.state.turn, last: None, ..self.state };
        self.after(Event::Pass(self.state.turn), state, visit)
    }

    fn in_check(&mut self, side: Side) -> Answer<bool> {
        Ok(side == self.state.turn && self.is_certain(Goal::Check, None)?)
    }

    fn can_move(&mut self) -> Answer<bool> {
        let (seen, turn) = (self.history.seen(), self.state.turn);
        let can = self.history.any(|family| family.any_world(&seen, &mut |world| world.can_move(turn, family.passed)));
        self.finished(can)
    }

    fn reached(&mut self, goal: Goal) -> Answer<bool> {
        self.is_certain(goal, None)
    }

    fn record(&self) -> Record {
        let (side, seen) = (!self.state.turn, self.history.seen());
        let Some((mv, before, taken)) = self.state.last else { return Record::new(side, []) };
        let mut revealed: Vec<Change> = (self.history.events().rev())
            .map_while(|event| if let Event::Reveal(.., cell) = event { Some(seen.man(cell)) } else { None })
            .map(|(cell, man)| Change::Added { cell, man, why: Reason::Revelation })
            .collect();
        revealed.reverse();
        Record::new(side, record::changes(&before, side, mv, taken).into_iter().chain(revealed))
    }

    fn men(&self) -> impl Iterator<Item = (Cell, Piece)> {
        let seen = self.history.seen();
        each(seen.men(Side::White) | seen.men(Side::Black)).map(move |cell| seen.man(cell))
    }

    fn key(&self) -> u128 {
        let bytes: Vec<u8> = self.history.events().flat_map(Event::code).collect();
        twox_hash::XxHash3_128::oneshot(&bytes)
    }

    /// Only the whole history tells which worlds remain.
    fn pack(&self, out: &mut BitVec<u64>) {
        for event in self.history.events() {
            out.extend_from_bitslice(bitvec::slice::BitSlice::<u8>::from_slice(&event.code()));
        }
    }
}
