//! The tree of play that answers a stipulation, as plain data.

use ecow::EcoVec;
use smallvec::SmallVec;

use crate::piece::Side;
use crate::position::Record;
use crate::stipulation::Goal;

/// All that was found for one twin.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Solution {
    /// Options that turned out not to apply.
    pub notices: Vec<Notice>,
    /// One for each side that was asked to solve: two in a duplex.
    pub halves: Vec<Half>,
    pub completion: Completion,
}

/// How far a search got. Of several, the greatest describes the whole.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub enum Completion {
    #[default]
    Finished,
    /// An option such as `MaxSolutions` ended it, as asked.
    Partial,
    /// The rules left some question without an answer, and a solution may hang on it.
    Undecidable,
    /// There are more lines than memory or time allow, and only the first are given.
    Flooded,
    /// A time limit or the user ended it.
    Interrupted,
}

/// What the user is told of [`Completion::Flooded`].
pub const FLOODED: &str = "there are more lines than memory or time allow, so only the first are given";

/// An option that has no meaning for the stipulation, and so changes nothing.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Notice {
    Quodlibet,
    WhiteToPlay,
    PostKeyPlay,
    GoalIsEnd,
    SetPlay,
    Try,
    Threat,
    StopOnShortSolutions,
}

/// The play with one side to begin.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Half {
    pub starter: Side,
    pub phases: Vec<Phase>,
}

/// Play that starts from the diagram.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Phase {
    pub kind: PhaseKind,
    pub layout: Layout,
    /// The half-moves that move numbers take for granted before the first: one where play opens with `1...`.
    pub skipped: u8,
    /// Whether the side to move is in check, where the key has been played already.
    pub in_check: bool,
    /// The first moves are its replies.
    pub play: Sequel,
    /// The first moves that were examined, if they are to be numbered.
    pub numbered: Vec<Numbered>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum PhaseKind {
    /// What would follow if the first side could pass.
    SetPlay,
    /// Solutions and tries.
    Play,
    /// The key has been played: the defences, and those of them that refute it.
    AfterKey,
    /// The stipulation fails at once, as when the attacker of a reflex problem is obliged to mate.
    Obligation,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Layout {
    /// A solution is a key, with variations beneath it.
    Tree,
    /// A solution is a whole line.
    Lines,
}

/// A first move and its place in the order in which first moves are examined, from 1.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Numbered {
    pub number: usize,
    pub record: Record,
    pub check: bool,
}

/// One move, and what follows it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Step {
    pub record: Record,
    pub check: bool,
    /// The goals that it reaches; several where the stipulation joins them with `&`.
    pub goals: SmallVec<[Goal; 1]>,
    pub mark: Mark,
    /// A first move whose play meets the stipulation in fewer moves than asked.
    pub short: bool,
    /// It opens a new part of the play, whose moves count from 1 again.
    pub renumbers: bool,
    /// It is no part of a help or series line but of the forced ending, such as the mate of a help-selfmate.
    pub in_battle: bool,
    pub sequel: Sequel,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Mark {
    #[default]
    None,
    Key,
    Try,
    Refutation,
    /// A move that the side is obliged to make, against its interest.
    Obliged,
    /// A first move of which the rules do not say whether it solves. In help play, the lines that follow it show why.
    Undecidable,
    /// A move of which they do not say whether it is legal.
    PerhapsIllegal,
}

/// What follows a move.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Sequel {
    /// Threats were looked for, and there is none.
    pub zugzwang: bool,
    /// What the opponent's pass does to the board, if anything.
    pub pass: Option<Box<Record>>,
    /// What the same side would play if the opponent passed.
    pub threats: Vec<Step>,
    /// The next moves. In help and series play a move comes once for each length of the lines it opens,
    /// and lines that meet in one position may share them.
    pub replies: EcoVec<Step>,
    /// The defences that defeat a try.
    pub refutations: Vec<Step>,
}

impl Step {
    pub fn new(record: Record, check: bool) -> Step {
        Step {
            record,
            check,
            goals: SmallVec::new(),
            mark: Mark::None,
            short: false,
            renumbers: false,
            in_battle: false,
            sequel: Sequel::default(),
        }
    }

    /// Visits each line that begins with this move, in order. Threats and refutations are in none.
    #[cfg(test)]
    pub fn each_line<'a>(&'a self, visit: &mut impl FnMut(&[&'a Step])) {
        self.extend_line(&mut Vec::new(), visit);
    }

    #[cfg(test)]
    fn extend_line<'a>(&'a self, line: &mut Vec<&'a Step>, visit: &mut impl FnMut(&[&'a Step])) {
        line.push(self);
        if self.sequel.replies.is_empty() {
            visit(line);
        }
        for reply in &self.sequel.replies {
            reply.extend_line(line, visit);
        }
        line.pop();
    }
}

impl Half {
    /// The first moves that solve: keys, or the beginnings of lines. Set play and tries are left out.
    pub fn solutions(&self) -> impl Iterator<Item = &Step> {
        let phases = self.phases.iter().filter(|phase| phase.kind == PhaseKind::Play);
        phases.flat_map(|phase| &phase.play.replies).filter(|step| matches!(step.mark, Mark::Key | Mark::None))
    }
}
