//! Shows another thread what a search has listed so far.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::room::FIRST_LINES;
use super::{Lister, replies};
use crate::game::Game;
use crate::search::stage::Stage;
use crate::solution::{Numbered, Phase, PhaseKind, Solution, Step};

/// A solution that the search only adds to, in the order in which it is printed.
#[derive(Debug, Default)]
pub struct Bulletin(Mutex<Posting>);

#[derive(Debug, Default)]
struct Posting {
    solution: Solution,
    is_new: bool,
    /// A finished half is too long to be written out again with each posting.
    is_closed: bool,
    #[cfg(test)]
    history: Vec<Solution>,
}

impl Bulletin {
    fn lock(&self) -> MutexGuard<'_, Posting> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the solution whose last half is about to be searched.
    pub fn open(&self, solution: Solution) {
        let mut posting = self.lock();
        (posting.solution, posting.is_new) = (solution, false);
    }

    fn post(&self, phases: Vec<Phase>) {
        let posting = &mut *self.lock();
        if posting.is_closed {
            return;
        }
        posting.solution.halves.last_mut().expect("a half is opened before it is searched").phases = phases;
        posting.is_new = true;
        #[cfg(test)]
        posting.history.push(posting.solution.clone());
    }

    #[cfg(test)]
    pub fn history(&self) -> Vec<Solution> {
        self.lock().history.clone()
    }

    /// The solution so far, if it has been posted since the last call.
    pub fn news(&self) -> Option<Solution> {
        let mut posting = self.lock();
        std::mem::take(&mut posting.is_new).then(|| posting.solution.clone())
    }
}

impl<'a, G: Game> Lister<'a, G> {
    /// Posts the phases that are finished and this beginning of the play, unless a flood may yet cut it.
    pub(super) fn post(&self, start: Stage<'a>, steps: &[Step], numbered: &[Numbered]) {
        if let Some(bulletin) = &self.request.bulletin
            && self.room.has_at_most(FIRST_LINES)
        {
            let play = Phase { numbered: numbered.to_vec(), ..self.phase(PhaseKind::Play, start, replies(steps)) };
            bulletin.post(self.phases.iter().cloned().chain([play]).collect());
        }
    }

    /// Ends the postings if this half has many lines.
    pub(super) fn close_bulletin(&self) {
        if let Some(bulletin) = &self.request.bulletin {
            bulletin.lock().is_closed |= !self.room.has_at_most(FIRST_LINES);
        }
    }
}
