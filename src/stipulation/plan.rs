//! The form to which every stipulation compiles: branches of play, goals, and logic over both.

use std::fmt;
use std::ops::Index;

use super::Goal;

/// The place of a node in its [`Plan`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct NodeId(u16);

impl NodeId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A statement that holds or fails in a position.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Node {
    /// The move just played reached the goal.
    Goal(Goal),
    Not(NodeId),
    And(NodeId, NodeId),
    Or(NodeId, NodeId),
    /// Play from here comes to one of the branch's ends in time.
    Branch(Branch),
}

/// Play in which the two sides take turns, up to a given length.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Branch {
    /// The side to move gives up its turn before the branch begins.
    pub inverted: bool,
    /// The most half-moves, counting those that a side sits out: a series of n moves has 2n - 1.
    pub length: u16,
    /// The fewest half-moves; it has the parity of `length`.
    pub shortest: u16,
    /// The turn of the side that begins, then its opponent's.
    pub turns: [Turn; 2],
}

/// What one side may and must do each time its turn comes.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Turn {
    pub role: Role,
    pub right: Right,
    /// These must hold before the side moves. Those of a side that never moves must also hold for play to end.
    pub constraints: Vec<NodeId>,
    /// The ways in which the branch may end once the side has moved.
    pub ends: Vec<End>,
}

/// How a side's moves count.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Role {
    /// Some move must succeed, against a defence.
    Attack,
    /// Every move must fail to defend, and there must be one.
    Defend,
    /// Some move must succeed, with the opponent's help.
    Help,
}

/// When a side gets to move.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Right {
    Always,
    /// Only to parry a check.
    InCheck,
    /// Not at all, so it must not be checked: the idle side of a series.
    Never,
}

/// A way out of a branch.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct End {
    pub node: NodeId,
    /// Play stops wherever the node holds, even if that is too early, unless the side is free to play on.
    pub binding: bool,
    /// The node's own play is left out of the solution.
    pub silent: bool,
}

impl End {
    pub fn optional(node: NodeId) -> End {
        End { node, binding: false, silent: false }
    }

    pub fn binding(node: NodeId) -> End {
        End { node, binding: true, silent: false }
    }
}

impl Turn {
    pub fn new(role: Role) -> Turn {
        Turn { role, right: Right::Always, constraints: Vec::new(), ends: Vec::new() }
    }
}

impl Branch {
    /// A branch without ends, in which every length up to `length` is allowed.
    pub fn new(length: u16, roles: [Role; 2]) -> Branch {
        Branch { inverted: false, length, shortest: length % 2, turns: roles.map(Turn::new) }
    }

    /// A series of at most `moves` moves.
    pub fn series(moves: u16) -> Branch {
        let mut branch = Branch::new(2 * moves - 1, [Role::Help; 2]);
        branch.turns[1].right = Right::Never;
        branch
    }

    /// The turn in which the last half-move falls.
    pub fn last_turn(&mut self) -> &mut Turn {
        &mut self.turns[usize::from(self.length.is_multiple_of(2))]
    }

    /// Whether one side resists the other.
    pub fn is_battle(&self) -> bool {
        self.turns[0].role != Role::Help
    }

    /// Whether one side moves alone, parries aside.
    pub fn is_series(&self) -> bool {
        self.turns.iter().any(|turn| turn.right != Right::Always)
    }

    /// What remains once the first half-move is left out.
    pub fn without_first_move(&self) -> Branch {
        let [first, second] = self.turns.clone();
        let length = self.length - 1;
        let shortest = self.shortest.checked_sub(1).unwrap_or(length % 2);
        Branch { inverted: !self.inverted, length, shortest, turns: [second, first] }
    }
}

/// The nodes of one stipulation. Each refers only to earlier ones, and the last is the root.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Plan {
    nodes: Vec<Node>,
}

impl Plan {
    /// Adds a node, which becomes the root.
    pub fn add(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        self.root()
    }

    pub fn root(&self) -> NodeId {
        NodeId(u16::try_from(self.nodes.len() - 1).expect("the parsers bound the size of a plan"))
    }

    /// Every node, in the order of their indices.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (NodeId, &Node)> {
        self.nodes.iter().enumerate().map(|(index, node)| (NodeId(index as u16), node))
    }

    pub fn branch(&self, node: NodeId) -> Option<&Branch> {
        match &self[node] {
            Node::Branch(branch) => Some(branch),
            _ => None,
        }
    }

    /// Every goal that the plan mentions.
    pub fn goals(&self) -> impl Iterator<Item = Goal> {
        self.nodes.iter().filter_map(|node| match node {
            Node::Goal(goal) => Some(*goal),
            _ => None,
        })
    }

    /// Whether the node only judges the move just played, with no play of its own.
    pub fn is_leaf(&self, node: NodeId) -> bool {
        match self[node] {
            Node::Goal(_) => true,
            Node::Not(inner) => self.is_leaf(inner),
            Node::And(left, right) | Node::Or(left, right) => self.is_leaf(left) && self.is_leaf(right),
            Node::Branch(_) => false,
        }
    }

    /// The same nodes without the constraints on the move just played, unless play is negated somewhere. Wherever a node
    /// holds, it then holds in this plan too, or would if no end could come too early.
    pub fn loosened(&self) -> Plan {
        let mut plan = self.clone();
        if self.nodes().all(|(id, node)| !matches!(node, Node::Not(_)) || self.is_leaf(id)) {
            for node in &mut plan.nodes {
                let Node::Branch(branch) = node else { continue };
                branch.turns.iter_mut().for_each(|turn| turn.constraints.retain(|&it| !self.is_leaf(it)));
            }
        }
        plan
    }

    /// The half-moves from a node to its nearest goal, if each branch on the way is played to its full length.
    pub fn distance(&self, node: NodeId) -> u16 {
        match &self[node] {
            Node::Goal(_) => 0,
            &Node::Not(inner) => self.distance(inner),
            &Node::And(left, right) | &Node::Or(left, right) => self.distance(left).min(self.distance(right)),
            Node::Branch(branch) => {
                let ends = branch.turns.iter().flat_map(|turn| &turn.ends);
                branch.length + ends.map(|end| self.distance(end.node)).min().unwrap_or(0)
            }
        }
    }

    /// Whether the side to move at a node makes the last move. `None` if that differs from one end to another.
    pub fn starter_finishes(&self, node: NodeId) -> Option<bool> {
        let agreed = |a: Option<bool>, b: Option<bool>| a.filter(|_| a == b);
        match &self[node] {
            Node::Goal(_) => Some(false),
            Node::Not(_) => None,
            &Node::And(a, b) | &Node::Or(a, b) => agreed(self.starter_finishes(a), self.starter_finishes(b)),
            Node::Branch(branch) => {
                let [own, other] = &branch.turns;
                let after_own = own.ends.iter().map(|end| self.starter_finishes(end.node).map(|next| !next));
                let after_other = other.ends.iter().map(|end| self.starter_finishes(end.node));
                after_own.chain(after_other).reduce(agreed)?.map(|first| first != branch.inverted)
            }
        }
    }

    /// The most moves that the side to move and its opponent can make before a goal, when it is the
    /// turn of this index in a branch and `left` half-moves of it remain.
    pub fn most_moves(&self, branch: &Branch, index: usize, left: u16) -> [u16; 2] {
        let (own, other) = (&branch.turns[index], &branch.turns[1 - index]);
        let moves = |turn: &Turn, count: u16| if turn.right == Right::Never { 0 } else { count };
        let after_own = own.ends.iter().map(|end| swapped(self.most_moves_in(end.node)));
        let after_other = other.ends.iter().map(|end| self.most_moves_in(end.node));
        let later = after_own.chain(after_other).fold([0; 2], greater);
        [moves(own, left.div_ceil(2)) + later[0], moves(other, left / 2) + later[1]]
    }

    fn most_moves_in(&self, node: NodeId) -> [u16; 2] {
        match &self[node] {
            Node::Goal(_) => [0; 2],
            &Node::Not(inner) => self.most_moves_in(inner),
            &Node::And(a, b) | &Node::Or(a, b) => greater(self.most_moves_in(a), self.most_moves_in(b)),
            Node::Branch(branch) if branch.inverted => swapped(self.most_moves(branch, 0, branch.length)),
            Node::Branch(branch) => self.most_moves(branch, 0, branch.length),
        }
    }

    fn write(&self, node: NodeId, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self[node] {
            Node::Goal(goal) => write!(f, "{goal}"),
            Node::Not(inner) => {
                f.write_str("!")?;
                self.write_operand(*inner, f)
            }
            Node::And(left, right) | Node::Or(left, right) => {
                self.write(*left, f)?;
                f.write_str(if matches!(self[node], Node::And(..)) { "&" } else { "|" })?;
                self.write_operand(*right, f)
            }
            Node::Branch(branch) => self.write_branch(branch, f),
        }
    }

    fn write_operand(&self, node: NodeId, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if matches!(self[node], Node::And(..) | Node::Or(..)) {
            self.write_between("(", node, ")", f)
        } else {
            self.write(node, f)
        }
    }

    fn write_between(&self, open: &str, node: NodeId, close: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(open)?;
        self.write(node, f)?;
        f.write_str(close)
    }

    fn write_branch(&self, branch: &Branch, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_series = branch.turns[1].right == Right::Never;
        let count = |half_moves: u16| if is_series { half_moves.div_ceil(2) } else { half_moves };
        if branch.inverted {
            f.write_str("-")?;
        }
        if branch.shortest > 1 {
            write!(f, "{}:", count(branch.shortest))?;
        }
        write!(f, "{}", count(branch.length))?;
        let [first, second] = &branch.turns;
        if is_series {
            f.write_str("s")?;
            self.write_constraints(second, f)?;
            self.write_ends(first, f)?;
            return self.write_constraints(first, f);
        }
        for (turn, next) in [(first, second), (second, first)] {
            if turn.right == Right::InCheck {
                f.write_str("?+?")?;
            }
            f.write_str(match turn.role {
                Role::Attack => "a",
                Role::Defend => "d",
                Role::Help => "h",
            })?;
            self.write_ends(turn, f)?;
            self.write_constraints(next, f)?;
        }
        Ok(())
    }

    fn write_ends(&self, turn: &Turn, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        turn.ends.iter().try_for_each(|end| {
            let open = match (end.binding && !self.is_leaf(end.node), end.silent) {
                (true, _) => "[>",
                (false, true) => "[/",
                (false, false) => "[",
            };
            self.write_between(open, end.node, "]", f)
        })
    }

    fn write_constraints(&self, turn: &Turn, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        turn.constraints.iter().try_for_each(|&node| self.write_between("{", node, "}", f))
    }
}

fn swapped([own, other]: [u16; 2]) -> [u16; 2] {
    [other, own]
}

fn greater(a: [u16; 2], b: [u16; 2]) -> [u16; 2] {
    [a[0].max(b[0]), a[1].max(b[1])]
}

impl Index<NodeId> for Plan {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node.index()]
    }
}

/// The notation of `SStipulation`, without the colour.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(self.root(), f)
    }
}
