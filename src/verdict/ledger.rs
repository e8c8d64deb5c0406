//! The searches of a check: of a part of the first moves, with what an earlier run has found, or up to a cook.

use super::examination::Half;
use super::state::{Key, State};
use super::{Check, corrections, identity, judge};
use crate::problem::{Fault, Intention};
use crate::report::algebraic::Letters;
use crate::report::dossier::{Search, Section, Share};
use crate::report::tree::{Kind, Move, Phase, Teller};
use crate::rule::Rulebook;
use crate::search::Ledger;
use crate::solution::Step;
use crate::solve::{Settings, twin};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// The first moves of a search are kept one by one once it has run for this long.
const WORTH_KEEPING: Duration = Duration::from_millis(50);

type Searched = (Search, Vec<Phase>);

fn key(half: &Half, part: Option<Share>) -> Key {
    // Whatever the program's version, this is how the keys of all states begin.
    let (edition, variations) = (format!("0.1.{}", corrections::count(&half.twin)), half.twin.options.variations);
    identity::hash(&format!("{edition} {} {variations} {}", part.unwrap_or(Share::WHOLE), half.section.position))
}

/// What the state holds for a search, or else the result of `search`, which the state then keeps.
fn remembered(
    state: Option<&State>,
    key: Key,
    search: impl FnOnce() -> Result<Searched, Fault>,
) -> Result<Searched, Fault> {
    if let Some(searched) = state.and_then(|state| state.whole(key)) {
        return Ok(searched);
    }
    let (search, mut phases) = search()?;
    phases.iter_mut().for_each(put_in_order);
    let searched = (search, phases);
    if let (Some(state), Search::Finished | Search::Undecidable) = (state, search) {
        state.keep_whole(key, &searched);
    }
    Ok(searched)
}

/// Gives the first moves an order that does not depend on how the search was split, and drops repeats.
pub fn put_in_order(phase: &mut Phase) {
    let rank = |mv: &Move| (if phase.lines { mv.play.length() } else { 0 }, mv.long.clone());
    let mut moves: Vec<Move> = std::mem::take(&mut phase.play.replies).into_iter().collect();
    moves.sort_by_cached_key(rank);
    for mv in moves {
        if !phase.play.replies.iter().rev().take_while(|other| other.long == mv.long).any(|other| *other == mv) {
            phase.play.replies.push(mv);
        }
    }
}

pub fn search(half: &Half, check: &Check, settings: &Settings) -> Result<Searched, Fault> {
    let key = key(half, check.part);
    remembered(check.state.as_deref(), key, || {
        let (stipulation, _) = twin::posed(&half.twin);
        let is_split = check.state.is_some() || check.part.is_some();
        // A stipulation with `&` or `|` has first moves of several kinds, and is not split.
        let (Some(book), Some(root), true) = (&half.book, stipulation.root(), is_split) else {
            return half.solve(Letters::English, settings);
        };
        let keeper = Arc::new(Keeper {
            part: check.part.unwrap_or(Share::WHOLE),
            known: check.state.as_ref().map(|state| state.first_moves(key)).unwrap_or_default(),
            state: check.state.clone(),
            key,
            book: Arc::clone(book),
            lines: !root.is_battle() || root.is_series(),
            started: Instant::now(),
            unwritten: Mutex::default(),
        });
        let (search, mut phases) =
            half.solve(Letters::English, &Settings { ledger: Some(keeper.clone()), ..settings.clone() })?;
        if search == Search::Interrupted {
            keeper.write();
        }
        if let Some(phase) = phases.iter_mut().find(|phase| phase.kind == Kind::Play) {
            phase.play.replies.extend(keeper.known.values().flatten().cloned());
        }
        Ok((search, phases))
    })
}

/// Searches until there is one solution too many.
pub fn first_cook(
    half: &mut Half,
    check: &Check,
    intention: &Intention,
    settings: &Settings,
) -> Result<Searched, Fault> {
    let (stipulation, _) = twin::posed(&half.twin);
    let are_lines = stipulation.root().is_none_or(|root| !root.is_battle() || root.is_series());
    let mut limit =
        judge::allowance(&half.section, intention, are_lines).and_then(|most| u32::try_from(most).ok()?.checked_add(1));
    remembered(check.state.as_deref(), key(half, None), || {
        loop {
            half.twin.options.max_solutions = limit;
            let (search, phases) = half.solve(Letters::English, settings)?;
            let section = Section { phases, ..half.section.clone() };
            if search != Search::Partial || limit.is_none() || judge::exceeds(&section, intention) {
                return Ok((search, section.phases));
            }
            // Some of the lines count as one solution.
            limit = limit.and_then(|limit| limit.checked_mul(4));
        }
    })
}

struct Keeper {
    part: Share,
    /// The solutions of the first moves that an earlier run has finished.
    known: BTreeMap<usize, Vec<Move>>,
    state: Option<Arc<State>>,
    key: Key,
    book: Arc<Rulebook>,
    lines: bool,
    started: Instant,
    unwritten: Mutex<Vec<(usize, Vec<Step>)>>,
}

impl Keeper {
    fn write(&self) {
        let Some(state) = &self.state else { return };
        for (number, steps) in self.unwritten.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
            let moves = Teller::new(&self.book, Letters::English).first_moves(&steps, self.lines);
            state.keep_first_move(self.key, number, &moves);
        }
    }
}

impl std::fmt::Debug for Keeper {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Keeper").field("part", &self.part).field("known", &self.known.keys()).finish_non_exhaustive()
    }
}

impl Ledger for Keeper {
    fn wants(&self, number: usize) -> bool {
        self.part.takes(number) && !self.known.contains_key(&number)
    }

    fn finished(&self, number: usize, steps: &[Step]) {
        if self.state.is_some() {
            self.unwritten.lock().unwrap_or_else(PoisonError::into_inner).push((number, steps.to_vec()));
        }
        if self.started.elapsed() >= WORTH_KEEPING {
            self.write();
        }
    }
}
