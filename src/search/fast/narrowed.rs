//! Direct, self and reflex play in which some attacks are not admitted.
//!
//! A restriction only takes attacks away, and one that holds at some length holds at every greater length. So an
//! attack that is not admitted fails however long the play, and a node is not searched again until a further
//! move could change its answer. The last moves, on which no restriction bears, are left to [`Duel`].

use super::battle::{Duel, Scratch};
use super::bounds::Bounds;
use super::crew::{Scope, Shared};
use crate::game::{Answer, Restrictable};
use crate::search::{NonTrivial, Restrictions, restrict};
use crate::stipulation::{Battle, BattleKind};
use smallvec::SmallVec;
use std::sync::atomic::{AtomicU16, Ordering};

/// Longer than any play.
const FOREVER: u16 = u16::MAX / 2;

/// Flights are counted while the attacker has so many moves to come.
const FLIGHTS_FROM: u16 = restrict::FLIGHTS_FROM / 2;

/// How many non-trivial defences are kept, to be tried before any move is generated.
const STUBBORN: usize = 3;

/// If the defender escapes: against how many moves of the attacker it is known to, which is at least as many as asked.
type Escape = Option<u16>;

type Defences<M> = SmallVec<[M; 8]>;

/// A worker on one battle under restrictions. Each method's `spare` is what [`NonTrivial::spare`] has come to.
pub struct Narrowed<'a, G: Restrictable> {
    duel: Duel<'a, G>,
    battle: Battle,
    limits: Restrictions,
    /// The greatest length on which nothing bears but [`Restrictions::mating_side`].
    loose: u16,
    /// The greatest length on which nothing bears at all.
    free: u16,
    salt: u128,
    stubborn: [Option<G::Move>; STUBBORN],
}

impl<'a, G: Restrictable> Narrowed<'a, G> {
    /// `limits` must not allow null moves.
    pub fn new(
        shared: &'a Shared,
        scope: &'a Scope,
        battle: Battle,
        limits: Restrictions,
        scratch: &'a mut Scratch<G::Move>,
    ) -> Self {
        // Only in self play does a defence follow the last attack.
        let last = u16::from(battle.kind != BattleKind::Selfish);
        let starts = [limits.threat, limits.flights.map(|_| FLIGHTS_FROM), limits.non_trivial.map(|it| it.moves + 1)];
        let loose = starts.into_iter().flatten().min().unwrap_or(FOREVER).max(last);
        let free = if limits.mating_side.is_some() { last } else { loose };
        let non_trivial = limits.non_trivial.map(|limit| NonTrivial { spare: 0, ..limit });
        let salt = super::salt((battle, Restrictions { non_trivial, ..limits }));
        let duel = Duel::new(shared, scope, battle, scratch);
        Narrowed { duel, battle, limits, loose, free, salt, stubborn: [None; STUBBORN] }
    }

    /// Whether the side to move wins in at most `length` moves, which is at least one.
    pub fn attack(&mut self, game: &mut G, length: u16) -> Answer<bool> {
        let spare = self.limits.non_trivial.map_or(0, |limit| limit.spare);
        Ok(self.fails_in(game, length, spare)? < length)
    }

    /// In how many moves the side to move is known not to win. It is less than `length` only if it wins in that many.
    fn fails_in(&mut self, game: &mut G, length: u16, spare: u16) -> Answer<u16> {
        if let Some(known) = self.ask_duel(game, length)? {
            return Ok(known);
        }
        let (table, salt) = (&*self.duel.worker.shared.table, self.salt ^ super::salt(spare));
        let mut bounds = Bounds::recall(table, game, salt);
        if !bounds.leave_open(length) {
            return Ok(bounds.fails_in);
        }
        self.duel.worker.tick()?;
        while bounds.leave_open(length) {
            let next = bounds.fails_in + 1;
            let known = match self.ask_duel(game, next)? {
                Some(known) => known,
                None => self.try_attacks(game, next, spare)?,
            };
            if known < next { bounds.wins_in = next } else { bounds.fails_in = known }
        }
        bounds.remember(table, game, salt, length);
        Ok(bounds.fails_in)
    }

    /// [`Narrowed::fails_in`], where play without restrictions settles it.
    fn ask_duel(&mut self, game: &mut G, length: u16) -> Answer<Option<u16>> {
        if length > self.loose {
            return Ok(None);
        }
        Ok(if self.duel.attack(game, length)? { (length <= self.free).then_some(0) } else { Some(length) })
    }

    /// [`Narrowed::fails_in`], given that no shorter play wins.
    fn try_attacks(&mut self, game: &mut G, length: u16, spare: u16) -> Answer<u16> {
        if self.duel.is_obliged(game)? {
            return Ok(FOREVER);
        }
        let base = self.duel.scratch.moves.len();
        game.moves(&mut self.duel.scratch.moves)?;
        let mut known = FOREVER;
        for index in base..self.duel.scratch.moves.len() {
            if length > self.loose + 1 && self.duel.worker.should_share() {
                known = known.min(self.share(game, index, length, spare)?);
                break;
            }
            known = known.min(self.try_attack(game, self.duel.scratch.moves[index], length, spare)?);
            if known < length {
                break;
            }
        }
        self.duel.scratch.moves.truncate(base);
        Ok(known)
    }

    /// The same for one move.
    fn try_attack(&mut self, game: &mut G, mv: G::Move, length: u16, spare: u16) -> Answer<u16> {
        let mut known = FOREVER;
        game.play(mv, |game| {
            known = known.min(self.defend(game, length - 1, spare)?.map_or(0, |moves| moves + 1));
            Ok(known < length)
        })?;
        Ok(known)
    }

    /// Tries the attacks from `first` on side by side.
    #[cold]
    fn share(&self, game: &G, first: usize, length: u16, spare: u16) -> Answer<u16> {
        let (moves, least) = (&self.duel.scratch.moves[first..], AtomicU16::new(FOREVER));
        self.duel.worker.any(moves.len(), &|index, scope| {
            let scratch = &mut self.duel.scratch.fork();
            let mut task = Narrowed { duel: Duel::new(self.duel.worker.shared, scope, self.battle, scratch), ..*self };
            let known = task.try_attack(&mut game.clone(), moves[index], length, spare)?;
            least.fetch_min(known, Ordering::Relaxed);
            Ok(known < length)
        })?;
        Ok(least.into_inner())
    }

    /// Judges the attack just played, which has not ended the play. The attacker has `length` more moves.
    fn defend(&mut self, game: &mut G, length: u16, spare: u16) -> Answer<Escape> {
        if self.lacks_mating_man(game) || self.has_too_many_flights(game, length)? {
            return Ok(Some(FOREVER));
        }
        if self.lacks_threat(game, length, spare)? {
            return Ok(Some(FOREVER));
        }
        let Some(limit) = self.limits.non_trivial.filter(|limit| length > limit.moves) else {
            return self.try_defences(game, length, spare);
        };
        let quick = limit.moves + u16::from(self.battle.kind != BattleKind::Selfish);
        let Some((defences, spare)) = self.non_trivial_defences(game, quick, spare)? else { return Ok(Some(FOREVER)) };
        for mv in defences {
            if let Some(moves) = self.try_defence(game, mv, length, spare, &mut true)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    fn lacks_mating_man(&self, game: &G) -> bool {
        self.limits.mating_side.is_some_and(|side| !game.has_more_than_kings(side))
    }

    fn has_too_many_flights(&mut self, game: &mut G, length: u16) -> Answer<bool> {
        let Some(most) = self.limits.flights.filter(|_| length >= FLIGHTS_FROM) else { return Ok(false) };
        game.has_more_flights(most, &mut self.duel.scratch.moves)
    }

    fn lacks_threat(&mut self, game: &mut G, length: u16, spare: u16) -> Answer<bool> {
        let Some(moves) = self.limits.threat.filter(|&moves| length >= moves) else { return Ok(false) };
        if game.in_check()? {
            return Ok(false);
        }
        let moves = moves.saturating_sub((self.battle.kind == BattleKind::Selfish).into());
        game.null_move(|game| self.respite(game, moves, spare)).map(|escape| escape.is_some())
    }

    /// The defences that hold against `quick` moves, and what they leave of `spare`. `None` if they are too many,
    /// or if the defender cannot move.
    fn non_trivial_defences(
        &mut self,
        game: &mut G,
        quick: u16,
        spare: u16,
    ) -> Answer<Option<(Defences<G::Move>, u16)>> {
        let (mut found, mut count, mut can_move) = (Defences::new(), 0, false);
        let allowance = spare + 1;
        let mut exceeds = |this: &mut Self, game: &mut G, mv: G::Move| {
            let before = count;
            game.play(mv, |game| {
                can_move = true;
                count += u16::from(this.escapes(game, quick, spare)?.is_some());
                Ok(count > allowance)
            })?;
            if count > before {
                found.push(mv);
                this.note_stubborn(mv);
            }
            Ok(count > allowance)
        };
        let mut tried = [None; STUBBORN];
        for (mv, tried) in self.stubborn.into_iter().flatten().zip(&mut tried) {
            if game.offers(mv) {
                if exceeds(self, game, mv)? {
                    return Ok(None);
                }
                *tried = Some(mv);
            }
        }
        let is_exceeded =
            self.any_defence(game, quick, |this, game, mv| Ok(!tried.contains(&Some(mv)) && exceeds(this, game, mv)?))?;
        Ok((can_move && !is_exceeded).then(|| (found, allowance - count)))
    }

    fn note_stubborn(&mut self, mv: G::Move) {
        let place = self.stubborn.iter().position(|&other| other == Some(mv)).unwrap_or(STUBBORN - 1);
        self.stubborn[place] = Some(mv);
        self.stubborn[..=place].rotate_right(1);
    }

    fn try_defences(&mut self, game: &mut G, length: u16, spare: u16) -> Answer<Escape> {
        let (mut escape, mut can_move) = (None, false);
        self.any_defence(game, length, |this, game, mv| {
            escape = this.try_defence(game, mv, length, spare, &mut can_move)?;
            if escape.is_some() {
                this.duel.note_refutation(mv, length);
            }
            Ok(escape.is_some())
        })?;
        Ok(if can_move { escape } else { Some(FOREVER) })
    }

    /// Whether some defence passes a test. They are tried in the order of their promise against `length` moves.
    fn any_defence(
        &mut self,
        game: &mut G,
        length: u16,
        mut test: impl FnMut(&mut Self, &mut G, G::Move) -> Answer<bool>,
    ) -> Answer<bool> {
        let base = self.duel.scratch.moves.len();
        game.moves(&mut self.duel.scratch.moves)?;
        if length > 0 {
            self.duel.sort_defences(game, base, length);
        }
        let mut passes = false;
        for index in base..self.duel.scratch.moves.len() {
            passes = test(self, game, self.duel.scratch.moves[index])?;
            if passes {
                break;
            }
        }
        self.duel.scratch.moves.truncate(base);
        Ok(passes)
    }

    /// Tries a defence, and sets `can_move` if it is legal.
    fn try_defence(
        &mut self,
        game: &mut G,
        mv: G::Move,
        length: u16,
        spare: u16,
        can_move: &mut bool,
    ) -> Answer<Escape> {
        let mut escape = None;
        game.play(mv, |game| {
            *can_move = true;
            escape = self.escapes(game, length, spare)?;
            Ok(escape.is_some())
        })?;
        Ok(escape)
    }

    /// Judges the defence just played.
    fn escapes(&mut self, game: &mut G, length: u16, spare: u16) -> Answer<Escape> {
        if self.battle.kind == BattleKind::Selfish && game.reached(self.battle.goal)? {
            return Ok(None);
        }
        let Some(mut moves) = self.respite(game, length, spare)? else { return Ok(None) };
        let is_futile = game.is_futile(&mut |game| {
            // It might prove futile in longer play.
            moves = length;
            Ok(game.reached(self.battle.goal)? || self.defend(game, length, spare)?.is_none())
        })?;
        Ok((!is_futile).then_some(moves))
    }

    /// Judges a position with the attacker to move.
    fn respite(&mut self, game: &mut G, length: u16, spare: u16) -> Answer<Escape> {
        if length == 0 {
            return Ok(Some(0));
        }
        if self.lacks_mating_man(game) {
            return Ok(Some(FOREVER));
        }
        Ok(Some(self.fails_in(game, length, spare)?).filter(|&moves| moves >= length))
    }
}
