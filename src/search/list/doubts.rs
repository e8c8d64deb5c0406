//! Lists where the rules leave help and series play undecided.

use super::{Choice, Lister, replies};
use crate::game::{Game, Halt};
use crate::search::moves::Wanted;
use crate::search::prove::Duty;
use crate::search::stage::{Arrival, Stage};
use crate::solution::{Mark, Step};
use crate::stipulation::{Node, Role};

/// The moves of which the rules do not say whether they are legal.
pub(super) fn doubtful_moves(game: &mut impl Game) -> impl Iterator<Item = Step> {
    game.doubtful_moves().into_iter().map(|record| Step { mark: Mark::PerhapsIllegal, ..Step::new(record, false) })
}

/// A step less the lines that the search of a shorter length has listed, unless it has no others.
pub(super) fn unlisted(mut step: Step, listed: &[&Step]) -> Option<Step> {
    let mut alike = listed.iter().filter(|other| other.record == step.record);
    if step.sequel.replies.is_empty() {
        return (!alike.any(|other| other.sequel.replies.is_empty())).then_some(step);
    }
    let later: Vec<&Step> = alike.flat_map(|other| &other.sequel.replies).collect();
    step.sequel.replies = step.sequel.replies.into_iter().filter_map(|reply| unlisted(reply, &later)).collect();
    (!step.sequel.replies.is_empty()).then_some(step)
}

impl<'a, G: Game> Lister<'a, G> {
    /// A first move of which they do not say whether it solves, with the lines that end in a doubtful move.
    pub(super) fn undecided(&mut self, game: &mut G, stage: Stage<'a>, choice: &Choice<G>) -> Step {
        let step = self.doubtful_step(game, stage, choice).unwrap_or_else(|| Step::new(choice.record.clone(), false));
        Step { mark: Mark::Undecidable, ..step }
    }

    fn doubtful_step(&mut self, game: &mut G, stage: Stage<'a>, choice: &Choice<G>) -> Option<Step> {
        self.follow(game, choice, |lister, game| {
            let lines = lister.doubtful_lines(game, stage.next(choice.arrival()));
            let sequel = (!lines.is_empty()).then(|| replies(lines))?;
            Some(Step { sequel, ..lister.bare_step(game, stage, choice)? })
        })
    }

    fn doubtful_lines(&mut self, game: &mut G, stage: Stage<'a>) -> Vec<Step> {
        if !stage.may_go_on() {
            return self.doubtful_endings(game, stage);
        }
        if stage.branch.is_battle() || !matches!(self.search.end_reached(game, stage), Ok(None)) {
            return Vec::new();
        }
        match (self.search.duty(game, stage), stage.turn().role) {
            (Ok(Duty::SitsOut), _) => game.sit_out(|game| self.doubtful_lines(game, stage.next(Arrival::NoMove))),
            (Ok(Duty::Moves), Role::Help) => self.doubtful_steps(game, stage),
            _ => Vec::new(),
        }
    }

    /// Of the play that ends a series, only a single move is shown.
    fn doubtful_endings(&mut self, game: &mut G, stage: Stage<'a>) -> Vec<Step> {
        let (plan, mut steps) = (self.search.plan, Vec::new());
        for end in &stage.previous_turn().ends {
            if let Node::Branch(branch) = &plan[end.node]
                && let start @ Stage { left: 1, .. } = self.search.start(end.node, branch)
                && !branch.inverted
            {
                steps.append(&mut self.doubtful_steps(game, start));
            }
        }
        steps
    }

    fn doubtful_steps(&mut self, game: &mut G, stage: Stage<'a>) -> Vec<Step> {
        let doubts = self.doubts;
        let choices = self.choices(game, stage, Wanted::Promising, |search, game, arrival, _| {
            match search.succeeds(game, stage.next(arrival)) {
                Err(Halt::Undecidable) => Ok(true),
                answer => answer,
            }
        });
        let mut steps = if self.doubts > doubts { doubtful_moves(game).collect() } else { Vec::new() };
        steps.extend(choices.iter().filter_map(|choice| self.doubtful_step(game, stage, choice)));
        steps
    }
}
