//! Searches the first moves one by one, so that a long problem can be shared out and resumed.

use std::fmt::Debug;

use super::{Choice, Lister};
use crate::game::Game;
use crate::search::stage::Stage;
use crate::solution::{Completion, Step};

/// Chooses among the first moves, and is told of each that is done. They are numbered from 1.
pub trait Ledger: Debug + Send + Sync {
    fn wants(&self, number: usize) -> bool;

    /// The first move has been searched to the end, and these are the solutions that it begins.
    fn finished(&self, number: usize, steps: &[Step]);
}

impl<'a, G: Game> Lister<'a, G> {
    /// The solutions that begin with the first moves that the ledger wants. Play in which the first side
    /// makes no move at all comes with each of them.
    pub(super) fn open_singly(
        &mut self,
        game: &mut G,
        start: Stage<'a>,
        first_moves: &[Choice<G>],
        ledger: &dyn Ledger,
    ) -> Vec<Step> {
        let mut steps = Vec::new();
        for (number, choice) in (1..).zip(first_moves.chunks(1)).filter(|&(number, _)| ledger.wants(number)) {
            let before = std::mem::take(&mut self.completion);
            let own = self.open_all(game, start, choice, &[]);
            if self.completion == Completion::Finished && !self.has_enough_solutions() {
                ledger.finished(number, &own);
            }
            steps.extend(own);
            self.note(before);
            if self.completion == Completion::Interrupted {
                break;
            }
        }
        steps
    }
}
