//! Recognises the everyday kinds of play in a plan, for which there are dedicated provers.

use super::{Branch, Goal, Node, NodeId, Plan, Right, Role, Turn};

/// A branch of a standard kind. Its length is no part of the shape.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Shape {
    Battle(Battle),
    Cooperation(Cooperation),
}

/// The attacker forces the goal in at most so many moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Battle {
    pub kind: BattleKind,
    pub goal: Goal,
    /// The defender moves only to parry a check, or to reach the goal.
    pub parries: bool,
    /// In self or semi-reflex play the attacker may reach the goal himself.
    pub quodlibet: bool,
}

impl Battle {
    /// One in which the sides move alternately.
    pub const fn new(kind: BattleKind, goal: Goal) -> Battle {
        Battle { kind, goal, parries: false, quodlibet: false }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum BattleKind {
    /// The attacker reaches the goal.
    Direct,
    /// The defender has a move, and each of them reaches the goal.
    Selfish,
    /// The defender can reach the goal, and the attacker never could when it was to move.
    Reflex,
    /// The defender can reach the goal.
    SemiReflex,
}

/// Play without resistance, of an exact length.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Cooperation {
    /// One side makes all the moves, and only the last may check.
    pub series: bool,
    /// The others may check too, and are then answered by a helpful parry, which is not counted.
    pub parries: bool,
    pub ending: Ending,
}

/// What must hold after the last move of a [`Cooperation`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Ending {
    /// The move reached the goal: `h#`, `ser-#`, `dia`.
    Goal(Goal),
    /// Some reply reaches the goal: `ser-h#`.
    Helped(Goal),
    /// There is a reply, and every reply reaches the goal: `hs#`, `ser-s#`.
    Compelled(Goal),
    /// Some reply reaches the goal, and neither side could reach it earlier: `hr#`, `ser-r#`.
    Reflex(Goal),
    /// Some reply compels the goal: `ser-hs#`.
    Provoked(Goal),
}

impl Ending {
    pub fn goal(self) -> Goal {
        use Ending::*;
        let (Goal(goal) | Helped(goal) | Compelled(goal) | Reflex(goal) | Provoked(goal)) = self;
        goal
    }

    /// How many single moves it adds to the play.
    #[inline]
    pub fn length(self) -> u16 {
        match self {
            Ending::Goal(_) => 0,
            Ending::Helped(_) | Ending::Compelled(_) | Ending::Reflex(_) => 1,
            Ending::Provoked(_) => 2,
        }
    }
}

pub(super) fn is_bare(turn: &Turn) -> bool {
    turn.constraints.is_empty() && turn.ends.is_empty()
}

impl Plan {
    /// The standard kind of play that the node is, if any. Goals that allow self-check have none.
    pub fn shape(&self, node: NodeId) -> Option<Shape> {
        let branch = self.branch(node)?;
        if branch.is_battle() {
            self.battle(branch).filter(|battle| !battle.goal.exposes_king()).map(Shape::Battle)
        } else {
            self.cooperation(branch).filter(|play| !play.ending.goal().exposes_king()).map(Shape::Cooperation)
        }
    }

    pub(super) fn battle(&self, branch: &Branch) -> Option<Battle> {
        let attacker = usize::from(branch.turns[0].role == Role::Defend);
        let (attack, defence) = (&branch.turns[attacker], &branch.turns[1 - attacker]);
        // The interpreter tests the constraints of the first turn itself.
        let defends_once = attacker == 1 && branch.length <= 2 && attack.ends.iter().all(|end| self.is_leaf(end.node));
        // The last half-move must be the one that can end the play.
        let attack_is_last = (usize::from(branch.length) + attacker) % 2 == 1;
        if branch.is_series() {
            return self.parry_series(attack, defence).filter(|_| attack_is_last);
        }
        if !(defence.constraints.is_empty() || defends_once) {
            return None;
        }
        if let Some(battle) = self.quodlibet(branch, attacker) {
            return Some(battle);
        }
        let (kind, goal) = if is_bare(attack) {
            (BattleKind::Selfish, self.goal_of(self.only_end(defence)?)?)
        } else if !defence.ends.is_empty() {
            return None;
        } else {
            match self.ending(attack)? {
                Ending::Goal(goal) => (BattleKind::Direct, goal),
                Ending::Helped(goal) if attack.ends[0].binding => (BattleKind::SemiReflex, goal),
                Ending::Reflex(goal) => (BattleKind::Reflex, goal),
                Ending::Helped(_) | Ending::Compelled(_) | Ending::Provoked(_) => return None,
            }
        };
        (attack_is_last != (kind == BattleKind::Selfish)).then_some(Battle::new(kind, goal))
    }

    fn quodlibet(&self, branch: &Branch, attacker: usize) -> Option<Battle> {
        let own_goal = self.goal_of(branch.turns[attacker].ends.first()?.node)?;
        let mut rest = branch.clone();
        rest.turns[attacker].ends.remove(0);
        let battle = self.battle(&rest).filter(|battle| battle.goal == own_goal)?;
        matches!(battle.kind, BattleKind::Selfish | BattleKind::SemiReflex)
            .then_some(Battle { quodlibet: true, ..battle })
    }

    fn parry_series(&self, attack: &Turn, defence: &Turn) -> Option<Battle> {
        let rights = (attack.right, defence.right);
        (rights == (Right::Always, Right::InCheck) && defence.constraints.is_empty()).then_some(())?;
        let ending = self.ending(attack)?;
        let kind = match ending {
            Ending::Goal(_) if is_bare(defence) => BattleKind::Direct,
            Ending::Reflex(_) if is_bare(defence) => BattleKind::Reflex,
            Ending::Compelled(goal) if self.goal_of(self.only_end(defence)?) == Some(goal) => BattleKind::Selfish,
            _ => return None,
        };
        Some(Battle { parries: true, ..Battle::new(kind, ending.goal()) })
    }

    pub(super) fn cooperation(&self, branch: &Branch) -> Option<Cooperation> {
        let last = usize::from(branch.length.is_multiple_of(2));
        let (last, other) = (&branch.turns[last], &branch.turns[1 - last]);
        if last.right != Right::Always || other.right == Right::InCheck || !is_bare(other) {
            return None;
        }
        Some(Cooperation { series: other.right == Right::Never, parries: false, ending: self.ending(last)? })
    }

    pub(super) fn ending(&self, turn: &Turn) -> Option<Ending> {
        let end = self.only_end(turn)?;
        match turn.constraints[..] {
            [] => (self.goal_of(end).map(Ending::Goal))
                .or_else(|| self.single_move(end, &[Role::Attack, Role::Help]).map(Ending::Helped))
                .or_else(|| self.single_move(end, &[Role::Defend]).map(Ending::Compelled))
                .or_else(|| {
                    self.single_move(self.end_of_single(end, &[Role::Help])?, &[Role::Defend]).map(Ending::Provoked)
                }),
            [constraint] if turn.ends[0].binding => {
                let Node::Not(forbidden) = self[constraint] else { return None };
                let goal = self.single_move(end, &[Role::Attack])?;
                (self.single_move(forbidden, &[Role::Attack])? == goal).then_some(Ending::Reflex(goal))
            }
            _ => None,
        }
    }

    /// The one-mover that a turn amounts to when it is the last, its constraints aside.
    pub fn last_move(&self, turn: &Turn) -> Option<Battle> {
        let end = self.only_end(turn)?;
        let battle = |kind| move |goal| Battle::new(kind, goal);
        (self.goal_of(end).map(battle(BattleKind::Direct)))
            .or_else(|| self.single_move(end, &[Role::Attack, Role::Help]).map(battle(BattleKind::SemiReflex)))
            .or_else(|| self.single_move(end, &[Role::Defend]).map(battle(BattleKind::Selfish)))
            .filter(|battle| !battle.goal.exposes_king())
    }

    pub(super) fn only_end(&self, turn: &Turn) -> Option<NodeId> {
        match turn.ends[..] {
            [end] => Some(end.node),
            _ => None,
        }
    }

    fn goal_of(&self, node: NodeId) -> Option<Goal> {
        match self[node] {
            Node::Goal(goal) => Some(goal),
            _ => None,
        }
    }

    /// The goal of a branch that is nothing but one half-move in one of these roles.
    pub(super) fn single_move(&self, node: NodeId, roles: &[Role]) -> Option<Goal> {
        self.goal_of(self.end_of_single(node, roles)?)
    }

    /// The end of such a branch, whatever it is.
    fn end_of_single(&self, node: NodeId, roles: &[Role]) -> Option<NodeId> {
        let branch = self.branch(node)?;
        let [turn, other] = &branch.turns;
        let is_single = branch.length == 1 && !branch.inverted && turn.right == Right::Always;
        if !(is_single && roles.contains(&turn.role) && turn.constraints.is_empty() && is_bare(other)) {
            return None;
        }
        self.only_end(turn)
    }
}
