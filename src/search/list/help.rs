//! Lists the moves of help and series lines.

use ecow::EcoVec;

use super::{Choice, Lister};
use crate::game::Game;
use crate::search::stage::{Arrival, Stage};
use crate::solution::Step;

/// So many outcomes of one move may wait for their test.
const LATE_OUTCOMES: usize = 64;

impl<'a, G: Game> Lister<'a, G> {
    pub(super) fn helps(&mut self, game: &mut G, stage: Stage<'a>) -> EcoVec<Step> {
        let numbers = self.depth.checked_sub(1).and_then(|later| self.request.later_moves.get(later));
        let choices = match numbers {
            Some(numbers) => self.numbered_choices(game, stage, numbers),
            None => self.helpful_choices(game, stage),
        };
        let (mut steps, tests_late) =
            (EcoVec::with_capacity(choices.len()), numbers.is_none() && self.tests_late(stage));
        for choice in choices {
            if self.has_enough_lines(stage) {
                break;
            }
            steps.extend(self.follow(game, &choice, |lister, game| {
                let test =
                    if tests_late { lister.search.succeeds(game, stage.next(choice.arrival())) } else { Ok(true) };
                lister.known(test)?.then(|| lister.step(game, stage, &choice))?
            }));
        }
        steps
    }

    /// The moves worth following in a help line. Following a last move tests it, so a hinted one needs no test before.
    /// Its later outcomes do: there may be thousands, and few of them good.
    fn helpful_choices(&mut self, game: &mut G, stage: Stage<'a>) -> Vec<Choice<G>> {
        let (is_last, hints) = (!stage.next(Arrival::Move).may_go_on(), self.hints(game, stage));
        let untested = if self.tests_late(stage) { LATE_OUTCOMES } else { usize::from(is_last && hints.is_some()) };
        self.tested_choices(game, stage, hints.as_deref(), untested)
    }

    /// Whether a help move is tested only when it is to be followed, as the lines before it may be enough.
    fn tests_late(&self, stage: Stage) -> bool {
        self.search.enough_lines(stage).is_some() && stage.next(Arrival::Move).may_go_on()
    }
}
