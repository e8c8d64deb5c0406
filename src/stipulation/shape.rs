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

fn is_bare(turn: &Turn) -> bool {
    turn.constraints.is_empty() && turn.ends.is_empty()
}

/// What the provers can tell of a node that is not quite of a standard kind.
#[derive(Clone, Copy)]
pub enum Likeness {
    /// The node fails where this battle does.
    Battle(Battle),
    /// Each solution begins with this play, which has so many more single moves, or fewer.
    Cooperation(Cooperation, i16),
}

impl Plan {
    /// That of each node, if it has one.
    pub fn likenesses(&self) -> Vec<Option<Likeness>> {
        let loose = self.loosened();
        let likeness = |(node, _)| match loose.implied_play(node) {
            Some((play, further)) => Some(Likeness::Cooperation(play, further)),
            None => loose.implied_battle(node).map(Likeness::Battle),
        };
        self.nodes().map(likeness).collect()
    }

    /// Of a goal that excuses self-check the provers tell only that some move may reach it. That serves the attacker
    /// alone, so they cannot ask that he misses it, and are no help where each defence must reach it.
    fn implied_battle(&self, node: NodeId) -> Option<Battle> {
        let battle = self.battle(self.branch(node).filter(|branch| branch.is_battle())?)?;
        match battle.kind {
            BattleKind::Selfish if battle.goal.exposes_king() => None,
            BattleKind::Reflex if battle.goal.exposes_king() => Some(Battle { kind: BattleKind::SemiReflex, ..battle }),
            _ => Some(battle),
        }
    }

    /// The standard kind of play that the node is, if any. Goals that allow self-check have none.
    pub fn shape(&self, node: NodeId) -> Option<Shape> {
        let branch = self.branch(node)?;
        if branch.is_battle() {
            self.battle(branch).filter(|battle| !battle.goal.exposes_king()).map(Shape::Battle)
        } else {
            self.cooperation(branch).filter(|play| !play.ending.goal().exposes_king()).map(Shape::Cooperation)
        }
    }

    /// See [`Likeness::Cooperation`].
    fn implied_play(&self, node: NodeId) -> Option<(Cooperation, i16)> {
        let branch = self.branch(node).filter(|branch| !branch.is_battle())?;
        let last = usize::from(branch.length.is_multiple_of(2));
        let (last, other) = (&branch.turns[last], &branch.turns[1 - last]);
        let end = self.only_end(last).filter(|_| is_bare(other))?;
        let (series, parries) = (branch.is_series(), other.right == Right::InCheck);
        let (ending, further) = match (&self[end], last.right) {
            // Reciprocal play: one half of its ending is one more helpful move, and the goal in reply.
            (&Node::And(allowed, _), Right::Always | Right::Never)
                if !parries && (last.right == Right::Never) == series =>
            {
                let two_moves =
                    self.branch(allowed).filter(|play| (play.length, play.shortest, play.inverted) == (2, 2, false))?;
                match self.cooperation(two_moves)? {
                    Cooperation { series: false, ending: Ending::Goal(goal), .. } if series => {
                        (Ending::Helped(goal), 1)
                    }
                    Cooperation { series: false, ending: ending @ Ending::Goal(_), .. } => (ending, 2),
                    _ => return None,
                }
            }
            (_, Right::Always) => (self.ending(last)?, 0),
            _ => return None,
        };
        // Of a goal that excuses self-check the provers tell only that some move may reach it.
        let ending = match ending.length() {
            1 if ending.goal().exposes_king() => Ending::Helped(ending.goal()),
            2 if ending.goal().exposes_king() => return None,
            _ => ending,
        };
        let (ending, further) = match ending {
            // A counter-mate answers a mate.
            Ending::Goal(Goal::CounterMate) if !series => (Ending::Goal(Goal::Mate), further - 1),
            Ending::Helped(Goal::CounterMate) => (Ending::Goal(Goal::Mate), further),
            _ => (ending, further),
        };
        Some((Cooperation { series, parries, ending }, further))
    }

    /// If the node is reciprocal help play, the cooperation that ends in its other half: one more move, by which the
    /// side that has the choice stops its opponent.
    pub fn play_to_own_goal(&self, node: NodeId) -> Option<Cooperation> {
        let branch = self.branch(node).filter(|branch| !(branch.is_battle() || branch.is_series()))?;
        let last = usize::from(branch.length.is_multiple_of(2));
        let end = self.only_end(&branch.turns[last]).filter(|_| is_bare(&branch.turns[1 - last]))?;
        let Node::And(_, reach) = self[end] else { return None };
        let goal = self.single_move(reach, &[Role::Help])?;
        let play = Cooperation { series: false, parries: false, ending: Ending::Goal(goal) };
        (goal.stops_opponent().is_some() && !goal.exposes_king()).then_some(play)
    }

    fn battle(&self, branch: &Branch) -> Option<Battle> {
        let attacker = usize::from(branch.turns[0].role == Role::Defend);
        let (attack, defence) = (&branch.turns[attacker], &branch.turns[1 - attacker]);
        // The interpreter tests the constraints of the first turn itself.
        let defends_once = attacker == 1 && branch.length <= 2 && attack.ends.iter().all(|end| self.is_leaf(end.node));
        if branch.is_series() {
            return self.parry_series(branch, attacker);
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
        // The last half-move must be the one that can end the play.
        let attack_is_last = (usize::from(branch.length) + attacker) % 2 == 1;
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

    fn parry_series(&self, branch: &Branch, attacker: usize) -> Option<Battle> {
        let (attack, defence) = (&branch.turns[attacker], &branch.turns[1 - attacker]);
        let attack_is_last = (usize::from(branch.length) + attacker) % 2 == 1;
        let rights = (attack.right, defence.right);
        (attack_is_last && rights == (Right::Always, Right::InCheck) && defence.constraints.is_empty()).then_some(())?;
        let ending = self.ending(attack)?;
        let kind = match ending {
            Ending::Goal(_) if is_bare(defence) => BattleKind::Direct,
            Ending::Reflex(_) if is_bare(defence) => BattleKind::Reflex,
            Ending::Compelled(goal) if self.goal_of(self.only_end(defence)?) == Some(goal) => BattleKind::Selfish,
            _ => return None,
        };
        Some(Battle { parries: true, ..Battle::new(kind, ending.goal()) })
    }

    fn cooperation(&self, branch: &Branch) -> Option<Cooperation> {
        let last = usize::from(branch.length.is_multiple_of(2));
        let (last, other) = (&branch.turns[last], &branch.turns[1 - last]);
        if last.right != Right::Always || other.right == Right::InCheck || !is_bare(other) {
            return None;
        }
        Some(Cooperation { series: other.right == Right::Never, parries: false, ending: self.ending(last)? })
    }

    fn ending(&self, turn: &Turn) -> Option<Ending> {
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

    fn only_end(&self, turn: &Turn) -> Option<NodeId> {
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
    fn single_move(&self, node: NodeId, roles: &[Role]) -> Option<Goal> {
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
