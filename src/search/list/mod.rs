//! Writes down the tree of play, by asking the interpreter which moves succeed.
//!
//! Moves are listed in the order of their records, so the tree does not depend on how it was proved.
//! A question that gets no answer leaves a gap in the tree, and the whole is then marked as incomplete.

mod battle;
mod bulletin;
mod doubts;
mod help;
mod ledger;
mod room;
mod root;
mod shared;

pub use bulletin::Bulletin;
pub use ledger::Ledger;
pub use room::{Gauge, Overflow};

use std::ops::RangeInclusive;
use std::sync::Arc;

use ecow::EcoVec;
use hashbrown::HashMap;
use smallvec::SmallVec;

use super::Search;
use super::moves::{Wanted, Way};
use super::prove::Duty;
use super::stage::{Arrival, Stage};
use crate::game::{Answer, Flow, Game, Halt};
use crate::position::Record;
use crate::solution::{Completion, Layout, Mark, Phase, Sequel, Step};
use crate::stipulation::{Goal, Node, NodeId, Role};

/// Which parts of the play to list.
#[derive(Clone, Debug)]
pub struct Request {
    pub set_play: bool,
    /// What follows a key or a try. Without it, a key stands alone.
    pub variations: bool,
    pub threats: bool,
    /// A threat that has become a capture, or has ceased to be one, is another move.
    pub captures_differ: bool,
    /// Defences that lose sooner than they must.
    pub short_variations: bool,
    /// In self play, defences that reach the goal at once although the play could be longer.
    pub immediate_ends: bool,
    /// A first move is a try if it has refutations, but no more than this.
    pub refutations: usize,
    /// Tries that check and have one refutation.
    pub checking_tries: bool,
    /// In each phase.
    pub max_solutions: usize,
    /// The help or series lines of a phase that may end in one and the same position.
    pub max_per_position: usize,
    /// Longer help or series lines are not looked for once there is a short one.
    pub stop_on_short: bool,
    pub move_numbers: bool,
    /// The numbers of the first moves to examine.
    pub first_moves: RangeInclusive<usize>,
    /// Those of the second moves of help and series lines, of the third, and so on as far as they are limited.
    pub later_moves: Vec<RangeInclusive<usize>>,
    pub ledger: Option<Arc<dyn Ledger>>,
    pub bulletin: Option<Arc<Bulletin>>,
    /// Without it the tree may grow without limit.
    pub gauge: Option<Gauge>,
}

impl Request {
    /// Whether no help or series line is left out for the sake of others, or for its place among them.
    fn lists_all_lines(&self) -> bool {
        self.max_solutions == usize::MAX && self.max_per_position == usize::MAX && self.later_moves.is_empty()
    }
}

/// Solves the search's plan. The root's starter is to move in `game`, even if the root is inverted.
pub fn list<G: Game>(search: Search<G>, game: &mut G, request: &Request) -> Result<(Vec<Phase>, Completion), Overflow> {
    let root = search.plan.root();
    let is_limited = request.max_solutions < usize::MAX && request.max_per_position == usize::MAX;
    let mut lister = Lister {
        search: Search { most_lines: is_limited.then_some(request.max_solutions), ..search },
        request,
        layout: Layout::Tree,
        solutions: 0,
        doubts: 0,
        depth: 0,
        room: room::Room::new(request.gauge),
        endings: HashMap::new(),
        shared: HashMap::new(),
        phases: Vec::new(),
        completion: Completion::Finished,
    };
    lister.root(game, root);
    lister.close_bulletin();
    if lister.room.is_full() { Err(Overflow) } else { Ok((lister.phases, lister.completion)) }
}

struct Lister<'a, G: Game> {
    search: Search<'a, G>,
    request: &'a Request,
    /// That of the phase being listed.
    layout: Layout,
    /// Those found in the phase being listed.
    solutions: usize,
    /// How many of them end in each position, if that is limited.
    endings: HashMap<u128, usize>,
    /// How many questions have been undecidable.
    doubts: usize,
    /// How many moves lead from the diagram to the position being listed.
    depth: usize,
    room: room::Room,
    shared: shared::Shared,
    phases: Vec<Phase>,
    completion: Completion,
}

/// One outcome of a move.
struct Choice<G: Game> {
    way: Way<G::Move>,
    fork: G::Fork,
    record: Record,
    /// That of the position after it.
    key: u128,
}

impl<G: Game> Choice<G> {
    fn arrival(&self) -> Arrival {
        self.way.arrival()
    }
}

/// What comes of arriving at a stage: the goals reached, or else further play.
type Outcome = (SmallVec<[Goal; 1]>, Sequel);

fn replies(replies: impl Into<EcoVec<Step>>) -> Sequel {
    Sequel { replies: replies.into(), ..Sequel::default() }
}

impl<'a, G: Game> Lister<'a, G> {
    fn note(&mut self, completion: Completion) {
        self.completion = self.completion.max(completion);
    }

    /// The answer, if there is one. Otherwise the listing is incomplete, and says so.
    fn known<T>(&mut self, answer: Answer<T>) -> Option<T> {
        match answer {
            Ok(answer) => return Some(answer),
            Err(Halt::Undecidable) => {
                self.doubts += 1;
                self.note(Completion::Undecidable);
            }
            Err(Halt::Interrupted) => self.note(Completion::Interrupted),
        }
        None
    }

    fn surely_holds(&mut self, game: &mut G, node: NodeId) -> bool {
        let answer = self.search.holds(game, node);
        self.known(answer) == Some(true)
    }

    fn in_check(&mut self, game: &mut G) -> Option<bool> {
        let answer = game.in_check(game.turn());
        self.known(answer)
    }

    /// Visits the position with the other side to move, unless that side could take the king.
    fn passing<T>(&mut self, game: &mut G, visit: impl FnOnce(&mut Self, &mut G) -> T) -> Option<T> {
        (!self.in_check(game)?).then(|| game.pass(|game| visit(self, game)))
    }

    fn has_enough_solutions(&self) -> bool {
        self.solutions >= self.request.max_solutions || self.room.is_full()
    }

    /// Whether no more help or series lines are wanted from a stage. Only those of the root count as solutions.
    fn has_enough_lines(&self, stage: Stage) -> bool {
        stage.node == self.search.plan.root() && self.has_enough_solutions()
    }

    /// The moves that pass a test, which is made after each of them, in the order of listing. The test is told
    /// which of the move's outcomes it sees.
    fn choices(
        &mut self,
        game: &mut G,
        stage: Stage<'a>,
        wanted: Wanted,
        mut keep: impl FnMut(&mut Search<'a, G>, &mut G, Arrival, usize) -> Answer<bool>,
    ) -> Vec<Choice<G>> {
        let mut choices = Vec::new();
        let mut last: Option<(Way<G::Move>, usize)> = None;
        let walk = self.search.any_move(game, stage, wanted, |search, game, way| {
            let nth = last.filter(|&(other, _)| other == way).map_or(0, |(_, nth)| nth + 1);
            last = Some((way, nth));
            if keep(search, game, way.arrival(), nth)? {
                let record = if way == Way::Null { Record::new(!game.turn(), []) } else { game.record() };
                choices.push(Choice { way, fork: game.fork(), record, key: game.key() });
            }
            Ok(false)
        });
        self.known(walk);
        choices.sort_by(|a, b| a.record.cmp(&b.record));
        // In a mixture of rules two choices within a move can come to the same, and are then no dual.
        choices.dedup_by(|a, b| a.key == b.key && a.record == b.record);
        choices
    }

    /// The moves that succeed. Hints may lead to far more lines than there are solutions, so each is tested.
    fn good_choices(&mut self, game: &mut G, stage: Stage<'a>) -> Vec<Choice<G>> {
        let hints = self.hints(game, stage);
        self.tested_choices(game, stage, hints.as_deref(), 0)
    }

    /// The hinted or else the promising moves that succeed, and so many first outcomes of each without a test.
    fn tested_choices(
        &mut self,
        game: &mut G,
        stage: Stage<'a>,
        hints: Option<&[super::Hint]>,
        untested: usize,
    ) -> Vec<Choice<G>> {
        self.choices(game, stage, hints.map_or(Wanted::Promising, Wanted::Hinted), |search, game, arrival, nth| {
            Ok(nth < untested || search.succeeds(game, stage.next(arrival))?)
        })
    }

    /// The moves that have these numbers, whether they succeed or not.
    fn numbered_choices(&mut self, game: &mut G, stage: Stage<'a>, numbers: &RangeInclusive<usize>) -> Vec<Choice<G>> {
        let all = self.choices(game, Stage { floor: 0, ..stage }, Wanted::All, |_, _, _, _| Ok(true));
        (1..).zip(all).filter(|(number, _)| numbers.contains(number)).map(|(_, choice)| choice).collect()
    }

    fn hints(&mut self, game: &mut G, stage: Stage<'a>) -> Option<Vec<super::Hint>> {
        let hints = self.search.hints(game, stage)?;
        if self.search.deadline.is_near() {
            self.note(Completion::Interrupted);
        }
        Some(self.known(hints).unwrap_or_default())
    }

    /// Plays a choice again, visits the position after it, and takes it back.
    fn follow<T>(
        &mut self,
        game: &mut G,
        choice: &Choice<G>,
        visit: impl FnOnce(&mut Self, &mut G) -> Option<T>,
    ) -> Option<T> {
        if self.room.is_full() {
            return None;
        }
        let (mut visit, mut result) = (Some(visit), None);
        let once = |game: &mut G| {
            self.depth += 1;
            result = visit.take().and_then(|visit| visit(self, game));
            self.depth -= 1;
            Ok(Flow::Stop)
        };
        let played = match choice.way {
            Way::Legal(mv) => game.play_from(mv, &choice.fork, false, once),
            Way::Exposed(mv, _) => game.play_from(mv, &choice.fork, true, once),
            Way::Null => game.pass(once),
        };
        self.known(played);
        result
    }

    /// The move that has just been played, with nothing after it.
    fn bare_step(&mut self, game: &mut G, stage: Stage, choice: &Choice<G>) -> Option<Step> {
        self.room.add_step();
        let step = Step::new(choice.record.clone(), self.in_check(game)?);
        Some(Step { in_battle: stage.branch.is_battle(), ..step })
    }

    /// The move that has just been played from `stage` and all that follows, unless it comes to nothing.
    fn step(&mut self, game: &mut G, stage: Stage<'a>, choice: &Choice<G>) -> Option<Step> {
        let (goals, sequel) = self.outcome(game, stage.next(choice.arrival()))?;
        if self.layout == Layout::Lines && sequel.replies.is_empty() {
            self.room.add_lines(room::Extent::END, self.depth);
        }
        Some(Step { goals, sequel, ..self.bare_step(game, stage, choice)? })
    }

    fn outcome(&mut self, game: &mut G, stage: Stage<'a>) -> Option<Outcome> {
        let end = self.search.end_reached(game, stage);
        let Some(end) = self.known(end)? else {
            return self.play_on(game, stage).filter(|play| !self.breaks_off(play)).map(|play| (SmallVec::new(), play));
        };
        if !stage.may_end() {
            return None;
        }
        let mut outcome = Outcome::default();
        if !end.silent {
            self.unfold(game, end.node, &mut outcome);
            if outcome.0.is_empty() && self.breaks_off(&outcome.1) {
                return None;
            }
        }
        if self.layout == Layout::Lines && self.search.plan.distance(end.node) > 2 {
            outcome.1.replies.make_mut().iter_mut().for_each(|step| step.renumbers = true);
        }
        let ends_line = stage.node == self.search.plan.root() && !stage.branch.is_battle();
        (!ends_line || self.admit_line(game)).then_some(outcome)
    }

    /// Whether a line has no more play only because time or room ran out. It would be taken for a whole one.
    fn breaks_off(&self, play: &Sequel) -> bool {
        let is_cut = self.completion == Completion::Interrupted || self.room.is_full();
        is_cut && self.layout == Layout::Lines && play.replies.is_empty()
    }

    /// Counts a help or series line that ends here, unless too many do.
    fn admit_line(&mut self, game: &G) -> bool {
        if self.request.max_per_position < usize::MAX {
            let count = self.endings.entry(game.key()).or_default();
            if *count == self.request.max_per_position {
                self.note(Completion::Partial);
                return false;
            }
            *count += 1;
        }
        self.solutions += 1;
        true
    }

    /// Adds the goals and the play of a node that holds.
    fn unfold(&mut self, game: &mut G, node: NodeId, outcome: &mut Outcome) {
        let plan = self.search.plan;
        match &plan[node] {
            &Node::Goal(goal) => outcome.0.push(goal),
            Node::Not(_) => {}
            &Node::And(left, right) => [left, right].into_iter().for_each(|node| self.unfold(game, node, outcome)),
            &Node::Or(left, right) => {
                let chosen = if self.surely_holds(game, left) { left } else { right };
                self.unfold(game, chosen, outcome);
            }
            Node::Branch(branch) => {
                let start = self.search.start(node, branch);
                if branch.inverted {
                    self.passing(game, |lister, game| lister.unfold_branch(game, start, &mut outcome.1));
                } else {
                    self.unfold_branch(game, start, &mut outcome.1);
                }
            }
        }
    }

    fn unfold_branch(&mut self, game: &mut G, start: Stage<'a>, sequel: &mut Sequel) {
        if start.branch.is_battle() {
            if let Some((_, mut own)) = self.outcome(game, start) {
                sequel.zugzwang |= own.zugzwang;
                sequel.threats.append(&mut own.threats);
                sequel.replies.extend(own.replies);
            }
            return;
        }
        for length in start.lengths(0) {
            if self.has_enough_lines(start) {
                break;
            }
            let lines = self.outcome(game, start.exactly(length)).unwrap_or_default().1.replies;
            sequel.replies.extend(lines.into_iter().map(|step| Step { short: length < start.left, ..step }));
        }
    }

    /// The play from a stage at which the branch has not ended. Battle play must be known to succeed.
    fn play_on(&mut self, game: &mut G, stage: Stage<'a>) -> Option<Sequel> {
        if !stage.may_go_on() {
            return None;
        }
        let duty = self.search.duty(game, stage);
        match (self.known(duty)?, stage.turn().role) {
            (Duty::Barred, _) => None,
            (Duty::SitsOut, _) => Some(game.sit_out(|game| self.outcome(game, stage.next(Arrival::NoMove)))?.1),
            (Duty::Moves, Role::Attack) => Some(replies(self.attacks(game, stage)?.1)),
            (Duty::Moves, Role::Defend) => Some(self.variations(game, stage, &[])),
            (Duty::Moves, Role::Help) => {
                Some(replies(self.shared_helps(game, stage))).filter(|sequel| !sequel.replies.is_empty())
            }
        }
    }

    /// The play that breaks a constraint of the side to move: the mates that a reflex attacker must give.
    fn obligations(&mut self, game: &mut G, stage: Stage<'a>) -> Vec<Step> {
        let mut outcome = Outcome::default();
        for &constraint in &stage.turn().constraints {
            if let Node::Not(forbidden) = self.search.plan[constraint]
                && self.surely_holds(game, forbidden)
            {
                self.unfold(game, forbidden, &mut outcome);
            }
        }
        outcome.1.replies.into_iter().map(|step| Step { mark: Mark::Obliged, ..step }).collect()
    }
}
