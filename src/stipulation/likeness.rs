//! Recognises play that resembles an everyday kind, so that the provers can rule out most of it.

use super::shape::is_bare;
use super::{Battle, BattleKind, Cooperation, Ending, Goal, Node, NodeId, Plan, Right, Role};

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
            // The provers favour defences that check, which here help the attacker.
            BattleKind::Direct if battle.goal == Goal::CounterMate && !battle.parries => None,
            BattleKind::Reflex if battle.goal.exposes_king() => Some(Battle { kind: BattleKind::SemiReflex, ..battle }),
            _ => Some(battle),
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
}
