//! The interpreter: does a node of the plan hold in this position?

use super::memory::Known;
use super::moves::Wanted;
use super::stage::{Arrival, Stage};
use super::{Doubt, Hint, Search, all, any};
use crate::game::{Answer, Game};
use crate::piece::BySide;
use crate::stipulation::{BattleKind, Branch, End, Ending, Likeness, Node, NodeId, Right, Role, Shape};

/// So many moves are followed without a search for a reason to leave some out.
const FEW_HINTS: usize = 8;

/// In longer play than so many half-moves, what a search costs depends more on its nets than on one move less.
const SHORT_PLAY: u16 = 4;

/// Whether a side takes its turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Duty {
    Moves,
    SitsOut,
    /// A constraint fails, or the side is in check and may not move.
    Barred,
}

impl<'a, G: Game> Search<'a, G> {
    pub(super) fn holds(&mut self, game: &mut G, node: NodeId) -> Answer<bool> {
        let plan = self.plan;
        match &plan[node] {
            &Node::Goal(goal) => game.reached(goal),
            &Node::Not(inner) => Ok(!self.holds(game, inner)?),
            &Node::And(left, right) => all([left, right], |operand| self.holds(game, operand)),
            &Node::Or(left, right) => any([left, right], |operand| self.holds(game, operand)),
            Node::Branch(branch) if branch.inverted => {
                Ok(!game.in_check(game.turn())? && game.pass(|game| self.branch_holds(game, node, branch))?)
            }
            Node::Branch(branch) => self.branch_holds(game, node, branch),
        }
    }

    pub(super) fn start(&self, node: NodeId, branch: &'a Branch) -> Stage<'a> {
        let spare = self.restrictions.non_trivial.map_or(0, |limit| limit.spare);
        Stage { node, branch, index: 0, left: branch.length, floor: branch.shortest, spare, arrival: Arrival::NoMove }
    }

    fn branch_holds(&mut self, game: &mut G, node: NodeId, branch: &'a Branch) -> Answer<bool> {
        let start = self.start(node, branch);
        if branch.is_battle() {
            self.succeeds(game, start)
        } else {
            any(start.lengths(0), |length| self.succeeds(game, start.exactly(length)))
        }
    }

    /// Whether play that has just come to this stage ends well, now or later.
    pub(super) fn succeeds(&mut self, game: &mut G, stage: Stage<'a>) -> Answer<bool> {
        match self.end_reached(game, stage)? {
            Some(_) => Ok(stage.may_end()),
            None => Ok(self.goes_on(game, stage)? || self.is_futile(game, stage)?),
        }
    }

    /// Whether a defence has just been played that loses after a reply which costs the attacker no move.
    pub(super) fn is_futile(&mut self, game: &mut G, stage: Stage<'a>) -> Answer<bool> {
        let again = Stage { index: 1 - stage.index, left: stage.left + 1, ..stage };
        let is_defence = stage.arrival == Arrival::Move && stage.previous_turn().role == Role::Defend;
        Ok(is_defence && game.is_futile(&mut |game| self.succeeds(game, again))?)
    }

    /// The end at which play stops here, in time or too early.
    pub(super) fn end_reached(&mut self, game: &mut G, stage: Stage<'a>) -> Answer<Option<End>> {
        let turn = stage.previous_turn();
        if stage.turn().right == Right::Never && !self.meets_constraints(game, stage)? {
            return Ok(None);
        }
        let mut doubt = Doubt::default();
        for &end in &turn.ends {
            let applies = stage.may_end() || self.ends_play_early(end, turn.role);
            if applies && doubt.decides(self.end_holds(game, stage, end))? {
                return Ok(Some(end));
            }
        }
        doubt.otherwise(None)
    }

    /// A goal needs a move that reaches it. Further play gives the next side its turn, so its constraints must hold.
    fn end_holds(&mut self, game: &mut G, stage: Stage<'a>, end: End) -> Answer<bool> {
        let is_open =
            if self.plan.is_leaf(end.node) { stage.arrival.is_move() } else { self.meets_constraints(game, stage)? };
        Ok(is_open && self.holds(game, end.node)?)
    }

    /// Whether an end that comes too early stops the play. An attacker may play on, and so may a series
    /// that has stalemated the idle side for a while.
    fn ends_play_early(&self, end: End, role: Role) -> bool {
        let may_pass =
            matches!(self.plan[end.node], Node::Goal(goal) if goal.stops_opponent().is_some() || goal.exposes_king());
        end.binding && (role == Role::Defend || (role == Role::Help && !may_pass))
    }

    pub(super) fn meets_constraints(&mut self, game: &mut G, stage: Stage<'a>) -> Answer<bool> {
        let plan = self.plan;
        let is_moot = |node: NodeId| stage.arrival == Arrival::Diagram && plan.is_leaf(node);
        all(&stage.turn().constraints, |&node| Ok(is_moot(node) || self.holds(game, node)?))
    }

    pub(super) fn duty(&mut self, game: &mut G, stage: Stage<'a>) -> Answer<Duty> {
        let turn = stage.turn();
        if !(self.keeps_mating_man(game, stage) && self.meets_constraints(game, stage)?) {
            return Ok(Duty::Barred);
        }
        Ok(match turn.right {
            Right::Always => Duty::Moves,
            _ if !game.in_check(game.turn())? => Duty::SitsOut,
            Right::InCheck => Duty::Moves,
            Right::Never => Duty::Barred,
        })
    }

    /// Whether play ends well after at least one more half-move.
    pub(super) fn goes_on(&mut self, game: &mut G, stage: Stage<'a>) -> Answer<bool> {
        if !stage.may_go_on() {
            return Ok(false);
        }
        match self.duty(game, stage)? {
            Duty::Barred => Ok(false),
            Duty::SitsOut => game.sit_out(|game| self.succeeds(game, stage.next(Arrival::NoMove))),
            Duty::Moves if !self.is_within_reach(game, stage) => Ok(false),
            Duty::Moves => self.ask_about_battle(game, stage).unwrap_or_else(|| match stage.turn().role {
                Role::Attack => Ok(self.quickest(game, stage)?.is_some()),
                Role::Defend => self.every_defence_fails(game, stage),
                Role::Help => self.help_succeeds(game, stage),
            }),
        }
    }

    /// The least length at which the attacker, who is to move, wins. Short wins are cheap to find.
    pub(super) fn quickest(&mut self, game: &mut G, stage: Stage<'a>) -> Answer<Option<u16>> {
        let question = self.question(game, stage.within(stage.left % 2), stage.left > 1);
        let Known { fails_within, wins_in } = self.recall(game, question);
        if wins_in > 0 {
            return Ok(Some(wins_in).filter(|&length| length <= stage.left));
        }
        let (mut doubt, mut known) = (Doubt::default(), Known { fails_within, wins_in });
        for length in stage.lengths(fails_within + 1) {
            if doubt.decides(self.some_move_succeeds(game, stage.within(length)))? {
                known.wins_in = length;
                break;
            }
            known.fails_within = length;
        }
        if !doubt.is_raised() && (known.wins_in > 0 || known.fails_within > fails_within) {
            self.remember(game, question, known);
        }
        if known.wins_in > 0 { Ok(Some(known.wins_in)) } else { doubt.otherwise(None) }
    }

    fn help_succeeds(&mut self, game: &mut G, stage: Stage<'a>) -> Answer<bool> {
        let is_costly = stage.left > 1 || stage.turn().ends.iter().any(|end| !self.plan.is_leaf(end.node));
        let question = self.question(game, stage, is_costly);
        let known = self.recall(game, question);
        if known != Known::default() {
            return Ok(known.wins_in > 0);
        }
        let succeeds = self.some_move_succeeds(game, stage)?;
        let known =
            if succeeds { Known { wins_in: stage.left, ..known } } else { Known { fails_within: stage.left, ..known } };
        self.remember(game, question, known);
        Ok(succeeds)
    }

    /// Whether the attacker or helper has a successful move, with just this much play left.
    fn some_move_succeeds(&mut self, game: &mut G, stage: Stage<'a>) -> Answer<bool> {
        if let Some(answer) = self.ask_about_battle(game, stage).or_else(|| self.ask_about_last_move(game, stage)) {
            return answer;
        }
        let hints = self.hints(game, stage).transpose()?;
        let wanted = hints.as_deref().map_or(Wanted::Promising, Wanted::Hinted);
        self.any_move(game, stage, wanted, |search, game, way| search.succeeds(game, stage.next(way.arrival())))
    }

    fn every_defence_fails(&mut self, game: &mut G, stage: Stage<'a>) -> Answer<bool> {
        let Some(stage) = self.admit_attack(game, stage)? else { return Ok(false) };
        let mut can_move = false;
        let is_refuted = self.any_move(game, stage, Wanted::Promising, |search, game, way| {
            can_move = true;
            Ok(!search.succeeds(game, stage.next(way.arrival()))?)
        })?;
        Ok(can_move && !is_refuted)
    }

    /// Of a battle that is only like the stage, a failure alone is an answer.
    fn ask_about_battle(&mut self, game: &mut G, stage: Stage<'a>) -> Option<Answer<bool>> {
        let Some(Likeness::Battle(battle)) = self.likenesses[stage.node.index()] else { return None };
        let defends = stage.turn().role == Role::Defend;
        // The provers count whole moves, and know of no least length.
        let is_whole = !battle.quodlibet || (stage.left % 2 == 1) == (defends == (battle.kind == BattleKind::Selfish));
        let is_exact = self.shapes[stage.node.index()].is_some() && stage.floor <= 2 - u16::from(defends) && is_whole;
        if self.is_restricted(stage) {
            (is_exact && !battle.parries && !battle.quodlibet).then_some(())?;
            let (moves, limits) = (stage.left.div_ceil(2), self.limits_of_attacker(stage)?);
            return self.oracles.iter_mut().find_map(|oracle| oracle.holds_within(game, battle, moves, limits));
        }
        let answer = self.oracles.iter_mut().find_map(|oracle| match defends {
            true => oracle.defenceless(game, battle, stage.left / 2),
            false => oracle.holds(game, battle, stage.left.div_ceil(2)),
        });
        answer.filter(|&answer| is_exact || answer != Ok(true))
    }

    /// Most of the work of any play lies in its last move, which is often a standard one-mover.
    fn ask_about_last_move(&mut self, game: &mut G, stage: Stage<'a>) -> Option<Answer<bool>> {
        let is_free = stage.previous_turn().constraints.is_empty() && !self.restrictions.null_moves;
        let battle = self.plan.last_move(stage.turn()).filter(|_| stage.left == 1 && stage.floor <= 1 && is_free)?;
        self.oracles.iter_mut().find_map(|oracle| oracle.holds(game, battle, 1))
    }

    /// The only moves worth trying in help or series play, if an oracle knows them.
    pub(super) fn hints(&mut self, game: &mut G, stage: Stage<'a>) -> Option<Answer<Vec<Hint>>> {
        if self.restrictions.null_moves || self.oracles.is_empty() || stage.turn().right != Right::Always {
            return None;
        }
        if let Some(hints) = self.few_hints_to_own_goal(game, stage) {
            return Some(hints);
        }
        let (play, further, enough) = match (self.shapes[stage.node.index()], self.likenesses[stage.node.index()]) {
            (Some(Shape::Cooperation(play)), _) => (play, 0, self.enough_lines(stage)),
            (_, Some(Likeness::Cooperation(play, further))) => (play, further, None),
            _ => return None,
        };
        let moves = if play.series { stage.left.div_ceil(2) } else { stage.left }.saturating_add_signed(further);
        // The provers play no move that leaves its own king in check; they only tell whether there may be one.
        if moves <= u16::from(matches!(play.ending, Ending::Goal(goal) if goal.exposes_king())) {
            return None;
        }
        self.oracles.iter_mut().find_map(|oracle| oracle.worth_trying(game, play, moves, enough))
    }

    /// In short reciprocal play, the moves that lead to the chooser's own goal, if they are few. That comes a move
    /// before the other goal, and so costs less to ask about.
    fn few_hints_to_own_goal(&mut self, game: &mut G, stage: Stage<'a>) -> Option<Answer<Vec<Hint>>> {
        let play = self.plan.play_to_own_goal(stage.node).filter(|_| stage.branch.length <= SHORT_PLAY)?;
        let hints = self.oracles.iter_mut().find_map(|oracle| oracle.worth_trying(game, play, stage.left + 1, None))?;
        (!hints.as_ref().is_ok_and(|hints| hints.len() > FEW_HINTS)).then_some(hints)
    }

    /// How many lines through a stage are wanted at most, if not all.
    pub(super) fn enough_lines(&self, stage: Stage) -> Option<usize> {
        self.most_lines.filter(|_| stage.node == self.plan.root())
    }

    fn is_within_reach(&mut self, game: &mut G, stage: Stage<'a>) -> bool {
        let Some(moves) = self.budget(game, stage) else { return true };
        self.oracles.iter_mut().all(|oracle| oracle.within_reach(game, moves))
    }

    /// The most moves that each side can still make, where play must arrive at a given position.
    pub(super) fn budget(&self, game: &G, stage: Stage) -> Option<BySide<u16>> {
        let [own, other] = self.has_target.then(|| self.plan.most_moves(stage.branch, stage.index, stage.left))?;
        Some(BySide::from_fn(|side| if side == game.turn() { own } else { other }))
    }
}
