//! Lists the phases that start from the diagram: set play, and the play itself.

use ecow::EcoVec;

use super::doubts::{doubtful_moves, unlisted};
use super::room::{FIRST_LINES, Room, keep_lines};
use super::{Choice, Lister, Request, replies};
use crate::game::Game;
use crate::search::prove::Duty;
use crate::search::stage::{Arrival, Stage};
use crate::solution::{Completion, Layout, Mark, Numbered, Phase, PhaseKind, Sequel, Step};
use crate::stipulation::{Branch, Node, NodeId, Role};

impl<'a, G: Game> Lister<'a, G> {
    pub(super) fn root(&mut self, game: &mut G, node: NodeId) {
        let plan = self.search.plan;
        match &plan[node] {
            Node::Goal(_) | Node::Not(_) => {}
            &Node::And(left, right) => {
                if self.surely_holds(game, node) {
                    self.root(game, left);
                    self.root(game, right);
                }
            }
            &Node::Or(left, right) => {
                let chosen = if self.surely_holds(game, left) { left } else { right };
                self.root(game, chosen);
            }
            Node::Branch(branch) if branch.inverted && node != plan.root() => {
                self.passing(game, |lister, game| lister.root_branch(game, node, branch));
            }
            Node::Branch(branch) => self.root_branch(game, node, branch),
        }
    }

    fn root_branch(&mut self, game: &mut G, node: NodeId, branch: &'a Branch) {
        self.layout = if branch.is_battle() && !branch.is_series() { Layout::Tree } else { Layout::Lines };
        let start = Stage { arrival: Arrival::Diagram, ..self.search.start(node, branch) };
        if self.request.set_play {
            self.solutions = 0;
            let play = self.passing(game, |lister, game| lister.set_play(game, start)).unwrap_or_default();
            let phase = self.phase(PhaseKind::SetPlay, start, replies(play));
            self.add_phase(Phase { skipped: phase.skipped + 1, ..phase });
        }
        self.solutions = 0;
        self.endings.clear();
        let obligations = if start.left > 0 { self.obligations(game, start) } else { Vec::new() };
        let phase = if !obligations.is_empty() {
            self.phase(PhaseKind::Obligation, start, replies(obligations))
        } else if start.turn().role == Role::Defend {
            self.after_key(game, start)
        } else {
            self.play(game, start)
        };
        self.add_phase(phase);
    }

    fn add_phase(&mut self, mut phase: Phase) {
        if self.room.is_full() && phase.layout == Layout::Lines {
            keep_lines(&mut phase.play, &mut { FIRST_LINES });
            (self.room, self.shared) = (Room::new(self.request.gauge), Default::default());
            self.note(Completion::Flooded);
        }
        if self.has_enough_solutions() {
            self.note(Completion::Partial);
        }
        self.phases.push(phase);
    }

    pub(super) fn phase(&self, kind: PhaseKind, start: Stage, play: Sequel) -> Phase {
        let skipped = start.branch.inverted.into();
        Phase { kind, layout: self.layout, skipped, in_check: false, play, numbered: Vec::new() }
    }

    /// The play after the first side has passed. Of a series, only the ending is set.
    fn set_play(&mut self, game: &mut G, start: Stage<'a>) -> EcoVec<Step> {
        let stage = start.next(Arrival::NoMove);
        if start.branch.is_series() {
            return self.ending(game, stage).unwrap_or_default().replies;
        }
        if !start.branch.is_battle() {
            let mut sequel = Sequel::default();
            self.unfold_branch(game, stage, &mut sequel);
            return sequel.replies;
        }
        if let Some(ending) = self.ending(game, stage) {
            return ending.replies;
        }
        self.defences(game, stage).map(|stage| self.set_variations(game, stage).into()).unwrap_or_default()
    }

    /// The play with which the branch ends before any move, if it does.
    fn ending(&mut self, game: &mut G, stage: Stage<'a>) -> Option<Sequel> {
        Some(self.outcome(game, stage.exactly(0))?.1)
    }

    /// The stage from which defences are played, unless the position fails as it is.
    fn defences(&mut self, game: &mut G, stage: Stage<'a>) -> Option<Stage<'a>> {
        let is_allowed = self.search.meets_constraints(game, stage);
        let admitted = (stage.may_go_on() && self.known(is_allowed)?).then(|| self.search.admit_attack(game, stage))?;
        self.known(admitted)?
    }

    fn after_key(&mut self, game: &mut G, start: Stage<'a>) -> Phase {
        let duty = self.search.duty(game, start);
        if self.known(duty) == Some(Duty::SitsOut) {
            // The key of a parry series gave no check, so the series goes on.
            let succeeds = self.search.goes_on(game, start);
            let play = (self.known(succeeds) == Some(true)).then(|| self.play_on(game, start)).flatten();
            let phase = self.phase(PhaseKind::AfterKey, start, play.unwrap_or_default());
            return Phase { skipped: phase.skipped + 1, ..phase };
        }
        let play = self.ending(game, start).or_else(|| {
            let defences = self.defences(game, start)?;
            let mut refutations = self.refutations(game, defences);
            refutations.iter_mut().for_each(|refutation| refutation.sequel = Sequel::default());
            let variations = self.variations(game, start, &refutations);
            Some(Sequel { refutations, ..variations })
        });
        let phase = self.phase(PhaseKind::AfterKey, start, play.unwrap_or_default());
        Phase { in_check: self.in_check(game) == Some(true), ..phase }
    }

    fn play(&mut self, game: &mut G, start: Stage<'a>) -> Phase {
        let numbers = &self.request.first_moves;
        let first_moves = if start.left > 0 { self.numbered_choices(game, start, numbers) } else { Vec::new() };
        let is_doubtful = self.completion == Completion::Undecidable;
        let mut numbered = Vec::new();
        for (number, choice) in (*numbers.start()..).zip(&first_moves).filter(|_| self.request.move_numbers) {
            let check = self.follow(game, choice, |lister, game| lister.in_check(game)) == Some(true);
            numbered.push(Numbered { number, record: choice.record.clone(), check });
        }
        self.post(start, &[], &[]);
        let mut steps = match &self.request.ledger {
            Some(ledger) if !first_moves.is_empty() => self.open_singly(game, start, &first_moves, &**ledger),
            _ => self.open_all(game, start, &first_moves, &numbered),
        };
        if is_doubtful {
            steps.extend(doubtful_moves(game));
        }
        Phase { numbered, ..self.phase(PhaseKind::Play, start, replies(steps)) }
    }

    /// The solutions of every length that begin with these moves.
    pub(super) fn open_all(
        &mut self,
        game: &mut G,
        start: Stage<'a>,
        first_moves: &[Choice<G>],
        numbered: &[Numbered],
    ) -> Vec<Step> {
        let mut steps = Vec::new();
        if start.branch.is_battle() {
            self.open(game, start, first_moves, numbered, &mut steps);
        } else {
            for length in start.lengths(0) {
                if self.request.stop_on_short && !steps.is_empty() {
                    self.note(Completion::Partial);
                    break;
                }
                let longer = steps.len();
                self.open(game, start.exactly(length), first_moves, &[], &mut steps);
                steps[longer..].iter_mut().for_each(|step| step.short = length < start.left);
                if length < start.left {
                    self.post(start, &steps, &[]);
                }
            }
        }
        steps
    }

    /// Whether much less is asked for than the search of every first move, which hints at the root would cost.
    fn wants_a_part(&self, asked: usize) -> bool {
        let Request { ledger, first_moves, later_moves, .. } = self.request;
        let skips_many = *first_moves.start() > asked || *first_moves.end() < usize::MAX;
        skips_many || ledger.is_some() || !later_moves.is_empty()
    }

    /// Adds the solutions that begin with these moves, one move after another, so that a search that
    /// is cut short keeps the earlier ones.
    fn open(
        &mut self,
        game: &mut G,
        stage: Stage<'a>,
        first_moves: &[Choice<G>],
        numbered: &[Numbered],
        steps: &mut Vec<Step>,
    ) {
        if self.has_enough_solutions() {
            return;
        }
        let end = self.search.end_reached(game, stage);
        if self.known(end).flatten().is_some() {
            steps.extend(self.outcome(game, stage).unwrap_or_default().1.replies);
            // A help line ends here, but a short win hides no key.
            if !stage.branch.is_battle() {
                return;
            }
        }
        let duty = self.search.duty(game, stage);
        if !stage.may_go_on() || self.known(duty) != Some(Duty::Moves) {
            return;
        }
        let hints = if self.wants_a_part(first_moves.len()) { None } else { self.hints(game, stage) };
        // Short lines and a short win are not printed in the order of the numbers.
        let is_in_order = numbered.is_empty() || (self.layout == Layout::Tree && steps.is_empty());
        let mut posted = (0, 0);
        for choice in first_moves {
            let begun = numbered.partition_point(|first| first.record <= choice.record);
            if stage.branch.is_battle() && is_in_order && posted != (steps.len(), begun) {
                posted = (steps.len(), begun);
                self.post(stage, steps, &numbered[..begun]);
            }
            let cells = choice.record.from.zip(choice.record.to);
            if hints.as_ref().zip(cells).is_some_and(|(hints, cells)| !hints.contains(&cells)) {
                continue;
            }
            let doubts = self.doubts;
            let step = self.follow(game, choice, |lister, game| match stage.turn().role {
                Role::Attack => lister.first_attack(game, stage, choice),
                _ => lister.step(game, stage, choice),
            });
            // A key stands whatever doubt there is about its variations, but a line may have undecided siblings.
            let is_doubtful = self.doubts > doubts && step.as_ref().is_none_or(|step| step.mark == Mark::None);
            steps.extend(step);
            if is_doubtful {
                let listed: Vec<&Step> = steps.iter().filter(|step| step.mark == Mark::Undecidable).collect();
                let doubt = unlisted(self.undecided(game, stage, choice), &listed);
                steps.extend(doubt);
            }
            if self.has_enough_solutions() {
                break;
            }
        }
    }
}
