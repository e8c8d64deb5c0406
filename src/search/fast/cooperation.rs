//! Help and series play, with any of the usual endings.
//!
//! The search is depth first, for an exact length. The table keeps the lengths for which a position is
//! settled, and lengths are asked for in rising order. So whoever reaches a position by a detour finds it
//! settled by the round before, and each round expands a position once, as a search by layers would, but
//! within a table of fixed size.

use super::battle::{Baton, Duel, Scratch, slot};
use super::crew::{Scope, Shared};
use super::quota::Quota;
use super::relay::{Leg, NODE};
use crate::board::Cell;
use crate::game::{Advice, Answer, Guide, Halt, Horizon, Searchable, Toil};
use crate::piece::{BySide, Side};
use crate::stipulation::{Battle, BattleKind, Cooperation, Ending};
use hashbrown::HashMap;
use smallvec::SmallVec;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The moves of a position that lead to solutions, by their cells of departure and arrival. Where a quota has cut the
/// search short, they are followed by those that may.
pub type Ends = SmallVec<[Option<(Cell, Cell)>; 5]>;

/// A position's key, mixed with the question, its witness, and the number of moves left.
type Node = (u128, Box<[u64]>, u16);

/// The inner nodes of the solutions found, so that listing them needs no second search.
#[derive(Default)]
pub struct Graph(Mutex<HashMap<Node, Ends>>);

impl Graph {
    /// Beyond so many nodes the graph drops those nearest the end, which are quickly searched again.
    const CAPACITY: usize = 50_000;

    fn nodes(&self) -> MutexGuard<'_, HashMap<Node, Ends>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn insert(&self, node: Node, ends: Ends) {
        let mut nodes = self.nodes();
        if nodes.len() >= Graph::CAPACITY {
            for left in 2.. {
                nodes.retain(|node, _| node.2 > left);
                if nodes.len() < Graph::CAPACITY / 2 {
                    break;
                }
            }
        }
        nodes.insert(node, ends);
    }
}

/// A table entry covers so many lengths, with one bit for "fails" and one for "succeeds" for each.
const BLOCK: u16 = 16;

#[inline]
fn outcome(left: u16, succeeds: bool) -> u32 {
    1 << (left % BLOCK + if succeeds { BLOCK } else { 0 })
}

/// Under a quota, moves are tried in the order of the listing while more than so many are left.
const UNSORTED: u16 = 2;

/// A worker on one cooperative stipulation.
pub struct Joint<'a, G: Searchable> {
    /// Settles the ending.
    duel: Duel<'a, G>,
    play: Cooperation,
    salt: u128,
    graph: &'a Graph,
    /// Set if there is a guide, even while it is set aside.
    pub leg: Option<&'a Leg>,
    pub guide: Option<Box<dyn Guide>>,
    pub quota: Option<&'a Quota<'a>>,
    /// The work not yet charged to the leg.
    owed: u64,
}

impl<'a, G: Searchable> Joint<'a, G> {
    pub fn new(
        shared: &'a Shared,
        scope: &'a Scope,
        play: Cooperation,
        graph: &'a Graph,
        scratch: &'a mut Scratch<G::Move>,
    ) -> Self {
        let is_forced = matches!(play.ending, Ending::Compelled(_) | Ending::Provoked(_));
        let kind = if is_forced { BattleKind::Selfish } else { BattleKind::Direct };
        let duel = Duel::new(shared, scope, Battle::new(kind, play.ending.goal()), scratch);
        Joint { duel, play, salt: super::salt(play), graph, leg: None, guide: None, quota: None, owed: 0 }
    }

    /// The moves with which solutions of `left` single moves begin, if an earlier search has found them.
    pub fn settled(&self, game: &G, left: u16) -> Option<Ends> {
        let known = self.graph.nodes().get(&self.node(game, left)).cloned();
        known.or_else(|| (self.recall(game, left) & outcome(left, false) != 0).then(Ends::new))
    }

    /// Pays what is owed to the leg, and gives the guide back.
    pub fn finish(self) -> Option<Box<dyn Guide>> {
        self.leg.inspect(|leg| leg.spend(self.owed));
        self.guide
    }

    /// Asks the guide about a position, and appends the moves that it wants. False if it has no opinion.
    #[inline]
    fn consult(&mut self, game: &mut G, ply: usize, budget: BySide<u16>) -> Answer<bool> {
        let Some(leg) = self.leg else { return Ok(false) };
        // The shared count is touched seldom, so that threads do not fight over it.
        if self.owed > 100 * NODE {
            leg.spend(std::mem::take(&mut self.owed));
        }
        let Some((guide, position)) = self.guide.as_mut().and_then(|guide| Some((guide, game.sketch()?))) else {
            self.owed += NODE;
            return Ok(false);
        };
        let mut toil = Toil { done: 0, limit: leg.left() };
        let decided = match guide.advise(ply, &position, budget, &mut toil) {
            Advice::Hopeless => true,
            Advice::Only(wanted) => game.wanted_moves(wanted, &mut self.duel.scratch.moves).map(|()| true)?,
            Advice::Unknown => false,
        };
        self.owed += toil.done.saturating_sub(NODE);
        Ok(decided)
    }

    fn node(&self, game: &G, left: u16) -> Node {
        (game.key() ^ self.salt, self.duel.worker.shared.table.witness(|bits| game.pack(bits)), left)
    }

    /// What turns a position's key into that of its entry for a length.
    #[inline]
    fn salt_for(&self, left: u16) -> u128 {
        self.salt.wrapping_mul(u128::from(left / BLOCK) * 2 + 1)
    }

    /// The same for any node, unless the table keeps none of that length.
    #[inline]
    fn salt_of_entry(&self, game: &G, left: u16) -> Option<u128> {
        if self.is_leaf(left) {
            return (!game.finishes_quickly(self.play.ending.goal())).then_some(self.duel.salt);
        }
        (left > 0).then(|| self.salt_for(left))
    }

    /// Whether the duel alone can settle a node.
    #[inline]
    fn is_leaf(&self, left: u16) -> bool {
        left == 1 && matches!(self.play.ending, Ending::Goal(_) | Ending::Compelled(_))
    }

    /// Whether there is a solution of `left` single moves.
    #[inline]
    fn succeeds(&mut self, game: &mut G, left: u16, ply: usize) -> Answer<bool> {
        if self.is_leaf(left) {
            self.duel.attack(game, 1).map(|found| self.counted(found))
        } else {
            self.remembered(game, left, ply)
        }
    }

    /// Passes on an answer that took no search of further moves. A success is one more line at least.
    #[inline]
    fn counted(&self, succeeds: bool) -> bool {
        self.quota.filter(|_| succeeds).inspect(|quota| quota.count());
        succeeds
    }

    fn remembered(&mut self, game: &mut G, left: u16, ply: usize) -> Answer<bool> {
        let known = self.recall(game, left);
        if known & (outcome(left, false) | outcome(left, true)) != 0 {
            return Ok(self.counted(known & outcome(left, true) != 0));
        }
        let found = !self.expand(game, left, ply)?.is_empty();
        let (shared, key) = (self.duel.worker.shared, game.key() ^ self.salt_for(left));
        if !shared.is_stopped() && !self.duel.worker.is_abandoned() {
            shared.table.store(key, |bits| game.pack(bits), known | outcome(left, found), left.min(100) as u8);
        }
        Ok(found)
    }

    /// The outcomes that the table has for lengths in the block of `left`.
    #[inline]
    fn recall(&self, game: &G, left: u16) -> u32 {
        self.duel.worker.shared.table.probe(game.key() ^ self.salt_for(left), |bits| game.pack(bits)).unwrap_or(0)
    }

    /// Tries every move, and returns those that lead to solutions. Once the search is stopped or abandoned
    /// all that is left counts as failing, so that the solutions found can still be listed; the table is not told.
    pub fn expand(&mut self, game: &mut G, left: u16, ply: usize) -> Answer<Ends> {
        if self.duel.worker.tick().is_err() {
            return Ok(Ends::new());
        }
        let base = self.duel.scratch.moves.len();
        self.candidates(game, left, ply)?;
        let is_wagered = self.duel.scratch.moves.len() > base && game.bounds_reach(self.play.ending.goal());
        if is_wagered && self.is_out_of_reach(game, left) {
            self.duel.scratch.moves.truncate(base);
            return Ok(Ends::new());
        }
        let start = is_wagered.then(|| self.duel.scratch.wagers[slot(left)].begin_search()).flatten();
        if self.quota.is_some() && left > UNSORTED {
            self.duel.scratch.moves[base..].sort_unstable_by_key(|&mv| game.ends(mv));
        }
        if let Some(salt) = self.salt_of_entry(game, left - 1) {
            let table = &self.duel.worker.shared.table;
            let next = if self.play.series { game.turn() } else { !game.turn() };
            for key in self.duel.scratch.moves[base..].iter().filter_map(|&mv| game.likely_key(mv, next)) {
                table.prefetch(key ^ salt);
            }
        }
        let mut ends = Ends::new();
        for index in base..self.duel.scratch.moves.len() {
            if left > 2 && self.duel.worker.should_share() {
                ends.extend(self.share(game, index, left, ply)?);
                break;
            }
            self.follow(game, self.duel.scratch.moves[index], left, ply, &mut ends)?;
        }
        if left > 1 && self.quota.is_some_and(Quota::is_met) {
            self.leave_open(game, left, base, &ends);
        } else if left > 1 && !ends.is_empty() && !self.duel.worker.is_abandoned() {
            self.graph.insert(self.node(game, left), ends.clone());
        }
        start.inspect(|&start| self.duel.scratch.wagers[slot(left)].note_search(start));
        self.duel.scratch.moves.truncate(base);
        Ok(ends)
    }

    #[inline]
    fn is_out_of_reach(&mut self, game: &G, left: u16) -> bool {
        let (goal, horizon) = (self.play.ending.goal(), horizon(self.play, game.turn(), left));
        self.duel.scratch.wagers[slot(left)].rules_out(|time| !game.may_reach(goal, horizon, time))
    }

    /// Notes a position whose search may have been cut short: the moves found, then the other candidates.
    #[cold]
    fn leave_open(&self, game: &G, left: u16, base: usize, found: &Ends) {
        let others = self.duel.scratch.moves[base..].iter().map(|&mv| game.ends(mv)).filter(|it| !found.contains(it));
        self.graph.insert(self.node(game, left), found.iter().copied().chain(others).collect());
    }

    /// Appends the moves that may lead to a solution.
    fn candidates(&mut self, game: &mut G, left: u16, ply: usize) -> Answer<()> {
        // The side that makes the last move of reflex play would have to reach the goal, if it could.
        if let Ending::Reflex(goal) = self.play.ending
            && (self.play.series || left % 2 == 1)
            && game.finishes(goal, &mut self.duel.scratch.moves, &mut None)?
        {
            return Ok(());
        }
        if self.consult(game, ply, horizon(self.play, game.turn(), left).left)? {
            return Ok(());
        }
        let out = &mut self.duel.scratch.moves;
        match self.play.ending {
            Ending::Goal(goal) if left == 2 && !self.play.series => game.enablers(goal, out),
            _ if left > 1 => game.moves(out),
            Ending::Goal(goal) => game.finishers(goal, out),
            Ending::Compelled(goal) => game.forcers(goal, out),
            Ending::Helped(goal) | Ending::Reflex(goal) => game.enablers(goal, out),
            Ending::Provoked(_) => game.moves(out),
        }
    }

    /// Plays a move, and notes it if it leads to a solution.
    #[inline]
    fn follow(&mut self, game: &mut G, mv: G::Move, left: u16, ply: usize, ends: &mut Ends) -> Answer<()> {
        let visit = |game: &mut G| {
            if self.goes_on(game, left - 1, ply + 1)? {
                let played = game.ends(mv);
                if !ends.contains(&played) {
                    ends.push(played);
                }
            }
            Ok(false)
        };
        match game.play(mv, visit) {
            Ok(_) | Err(Halt::Interrupted) => Ok(()),
            Err(halt) => Err(halt),
        }
    }

    /// Whether the move just played leads to a solution with `left` more moves.
    #[inline]
    fn goes_on(&mut self, game: &mut G, left: u16, ply: usize) -> Answer<bool> {
        if left == 0 {
            let succeeds = match self.play.ending {
                Ending::Goal(goal) => game.reached(goal),
                Ending::Helped(_) | Ending::Reflex(_) | Ending::Provoked(_) => self.duel.attack(game, 1),
                Ending::Compelled(_) => self.duel.defence_fails(game, 0),
            };
            return Ok(self.counted(succeeds?));
        }
        if !self.play.series {
            return self.succeeds(game, left, ply);
        }
        if game.in_check()? {
            return Ok(self.play.parries && self.is_parried(game, left, ply)?);
        }
        game.pass(|game| self.succeeds(game, left, ply))
    }

    /// Whether some parry of a check leads to a solution with `left` more moves of the series.
    fn is_parried(&mut self, game: &mut G, left: u16, ply: usize) -> Answer<bool> {
        let (base, mut budget) = (self.duel.scratch.moves.len(), horizon(self.play, !game.turn(), left).left);
        budget[game.turn()] += 1;
        if !self.consult(game, ply, budget)? {
            game.moves(&mut self.duel.scratch.moves)?;
        }
        let mut found = false;
        for index in base..self.duel.scratch.moves.len() {
            game.play(self.duel.scratch.moves[index], |game| {
                found |= self.succeeds(game, left, ply + 1)?;
                Ok(false)
            })?;
        }
        self.duel.scratch.moves.truncate(base);
        Ok(found)
    }

    /// Tries the moves from `first` on side by side.
    #[cold]
    fn share(&mut self, game: &G, first: usize, left: u16, ply: usize) -> Answer<Ends> {
        let (moves, found) = (&self.duel.scratch.moves[first..], Mutex::new(Ends::new()));
        let baton = Baton::new(self.duel.scratch);
        self.duel.worker.any(moves.len(), &|index, scope| {
            let mut scratch = baton.take();
            let mut joint = Joint::new(self.duel.worker.shared, scope, self.play, self.graph, &mut scratch);
            (joint.leg, joint.quota) = (self.leg, self.quota);
            joint.guide = self.guide.as_ref().map(|guide| guide.fork(ply));
            let mut ends = Ends::new();
            joint.follow(&mut game.clone(), moves[index], left, ply, &mut ends)?;
            joint.finish();
            baton.pass_on(&scratch);
            if !ends.is_empty() {
                found.lock().unwrap_or_else(PoisonError::into_inner).extend(ends);
            }
            Ok(false)
        })?;
        baton.hand_to(self.duel.scratch);
        Ok(found.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

/// The play that is left, the ending included.
#[inline]
pub fn horizon(play: Cooperation, turn: Side, left: u16) -> Horizon {
    let replies = play.ending.length();
    let (all, last) = (left + replies, if play.series || left % 2 == 1 { turn } else { !turn });
    let own = if play.series { left + replies / 2 } else { all.div_ceil(2) };
    let parries = if play.parries { left - 1 } else { 0 };
    Horizon {
        left: BySide::from_fn(|side| if side == turn { own } else { all - own + parries }),
        finisher: if replies == 1 { !last } else { last },
    }
}
