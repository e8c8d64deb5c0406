//! What a problem asks for: a goal, a kind of play and a length, compiled to a [`Plan`].

mod classic;
mod goal;
mod likeness;
mod plan;
mod shape;

use std::fmt;

pub use classic::{Classic, Genre, Pace};
pub use goal::Goal;
pub use likeness::Likeness;
pub use plan::{Branch, End, Node, NodeId, Plan, Right, Role, Turn};
pub use shape::{Battle, BattleKind, Cooperation, Ending, Shape};

use crate::piece::Side;

/// The most half-moves that a stipulation may ask for, idle turns included.
pub const MAX_HALF_MOVES: u16 = 1000;

/// A stipulation in either notation.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Stipulation {
    /// `None` for an `SStipulation`.
    classic: Option<Classic>,
    /// The side whose moves bear the move numbers. The root may pass its first turn.
    leader: Side,
    plan: Plan,
    /// A word that is written, with the number of half-moves, in place of either notation.
    title: Option<&'static str>,
}

impl From<Classic> for Stipulation {
    fn from(classic: Classic) -> Stipulation {
        Stipulation { classic: Some(classic), leader: classic.leader(), plan: classic.plan(), title: None }
    }
}

impl Stipulation {
    pub fn structured(leader: Side, plan: Plan) -> Stipulation {
        Stipulation { classic: None, leader, plan, title: None }
    }

    pub fn titled(self, title: &'static str) -> Stipulation {
        Stipulation { title: Some(title), ..self }
    }

    pub fn classic(&self) -> Option<&Classic> {
        self.classic.as_ref()
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The side that makes the first move.
    pub fn starter(&self) -> Side {
        if self.root().is_some_and(|root| root.inverted) { !self.leader } else { self.leader }
    }

    /// The colour that is written before an `SStipulation`.
    pub fn structured_starter(&self) -> Option<Side> {
        self.classic.is_none().then_some(self.leader)
    }

    pub fn has_goal(&self, goal: Goal) -> bool {
        self.plan.goals().any(|own| own == goal)
    }

    /// Whether a solution is a key, and not a whole line.
    pub fn is_battle(&self) -> bool {
        self.root().is_some_and(Branch::is_battle)
    }

    /// The branch with which play begins, unless logic joins several.
    pub fn root(&self) -> Option<&Branch> {
        self.plan.branch(self.plan.root())
    }

    fn with_root(&self, mut plan: Plan, root: Branch) -> Stipulation {
        plan.add(Node::Branch(root));
        Stipulation { plan, ..*self }
    }

    /// What `WhiteToPlay` makes of it, if that applies: help play without its first half-move.
    pub fn with_white_to_play(&self) -> Option<Stipulation> {
        let Some(classic) = self.classic else {
            let root = self.root().filter(|root| !root.is_battle() && !root.is_series() && !root.inverted)?;
            return (root.length > 1).then(|| self.with_root(self.plan.clone(), root.without_first_move()));
        };
        if classic.is_game() && classic.goal == Goal::AToB {
            return Some(Stipulation { leader: Side::White, ..self.clone() });
        }
        let least = if matches!(classic.genre, Genre::Reciprocal(_)) { 4 } else { 2 };
        let is_whole = classic.halves.is_multiple_of(2) && classic.halves >= least && classic.introduction.is_none();
        (classic.is_help_play() && !classic.is_game() && is_whole)
            .then(|| Classic { halves: classic.halves - 1, ..classic }.into())
    }

    /// What `PostKeyPlay` makes of it, if that applies: the key has been played.
    pub fn after_key(&self) -> Option<Stipulation> {
        let root = self.root().filter(|root| root.turns[0].role == Role::Attack)?;
        let mut stipulation = self.with_root(self.plan.clone(), root.without_first_move());
        if let Some(classic) = &mut stipulation.classic {
            classic.exact = false;
            // With the key gone, nothing is left of the attacker's own duty in a one-mover.
            if classic.genre == Genre::SemiReflex && classic.halves == 2 {
                classic.genre = Genre::Reflex;
            }
        }
        Some(stipulation)
    }

    /// What `Quodlibet` makes of it, if that applies: the side that is to force the goal may also reach it.
    pub fn with_quodlibet(&self) -> Option<Stipulation> {
        let (mut plan, mut root) = (self.plan.clone(), self.root()?.clone());
        let goal = match plan.shape(plan.root())? {
            Shape::Battle(Battle { kind, goal, parries: false, quodlibet: false }) if kind != BattleKind::Direct => {
                goal
            }
            _ => return None,
        };
        let forcing = root.turns.iter_mut().find(|turn| turn.role == Role::Attack)?;
        forcing.ends.insert(0, End::binding(plan.add(Node::Goal(goal))));
        Some(self.with_root(plan, root))
    }

    /// What `GoalIsEnd` makes of it, if that applies: play stops when the wrong side reaches the goal.
    pub fn with_goal_as_end(&self) -> Option<Stipulation> {
        let (mut plan, root) = (self.plan.clone(), self.plan.root());
        let goal = plan.goals().next().filter(|&goal| plan.goals().all(|other| other == goal))?;
        // In reflex play the wrong side has lost already when it could reach the goal.
        if self.root()?.turns.iter().any(|turn| !turn.constraints.is_empty()) {
            return None;
        }
        let reached = plan.add(Node::Goal(goal));
        let unreached = plan.add(Node::Not(reached));
        constrain_finisher(&mut plan, root, unreached)?;
        Some(Stipulation { plan, ..*self })
    }
}

/// Adds a copy of a branch in which, and in whose endings, the side that must reach the goal moves only under a constraint.
fn constrain_finisher(plan: &mut Plan, node: NodeId, constraint: NodeId) -> Option<NodeId> {
    let mut branch = plan.branch(node)?.clone();
    let finisher = usize::from(plan.starter_finishes(node)? == branch.inverted);
    for end in branch.turns.iter_mut().flat_map(|turn| &mut turn.ends) {
        end.node = constrain_finisher(plan, end.node, constraint).unwrap_or(end.node);
    }
    branch.turns[finisher].constraints.push(constraint);
    Some(plan.add(Node::Branch(branch)))
}

/// The stipulation as it stands under a diagram, but for the colour of an `SStipulation`.
impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((title, root)) = self.title.zip(self.root()) {
            return write!(f, "{title}{}", root.length);
        }
        match &self.classic {
            Some(classic) => classic.fmt(f),
            None => self.plan.fmt(f),
        }
    }
}
