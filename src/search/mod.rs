//! Solves a [`Plan`] in any [`Game`]. An interpreter proves, and a lister writes down the tree of play.

mod fast;
mod list;
mod memory;
mod moves;
mod oracle;
mod prove;
mod restrict;
mod stage;
mod table;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use fast::Provers;
pub use list::{Bulletin, Gauge, Ledger, Overflow, Request, list};
pub use oracle::{Hint, Oracle};
pub use restrict::{NonTrivial, Restrictions};
pub use table::Table;

use crate::game::{Answer, Game, Halt};
use crate::position::Deadline;
use crate::stipulation::{Goal, Likeness, Plan, Shape};

/// What a search may use besides the plain interpreter. None of it changes an answer.
pub struct Shortcuts<'a, G: Game> {
    /// They are asked in this order.
    pub oracles: Vec<Box<dyn Oracle<G> + 'a>>,
    pub table: Arc<Table>,
}

/// One plan being solved from one position.
pub struct Search<'a, G: Game> {
    plan: &'a Plan,
    restrictions: Restrictions,
    oracles: Vec<Box<dyn Oracle<G> + 'a>>,
    /// Whether some goal is a position.
    has_target: bool,
    /// How many help or series lines of the root are listed, if not all.
    most_lines: Option<usize>,
    /// By node.
    shapes: Vec<Option<Shape>>,
    likenesses: Vec<Option<Likeness>>,
    /// `None` if no shortcut is to be taken.
    table: Option<Arc<Table>>,
    /// Move lists that are not in use, kept so that a node allocates nothing.
    buffers: Vec<Vec<G::Move>>,
    deadline: Deadline<'a>,
}

impl<'a, G: Game> Search<'a, G> {
    /// A search that ends soon after `stop` is set.
    pub fn new(
        plan: &'a Plan,
        restrictions: Restrictions,
        shortcuts: Option<Shortcuts<'a, G>>,
        stop: &'a AtomicBool,
    ) -> Search<'a, G> {
        let (oracles, table) = shortcuts.map(|Shortcuts { oracles, table }| (oracles, Some(table))).unwrap_or_default();
        Search {
            plan,
            restrictions,
            oracles,
            has_target: plan.goals().any(Goal::is_position),
            most_lines: None,
            shapes: plan.nodes().map(|(node, _)| plan.shape(node)).collect(),
            likenesses: plan.likenesses(),
            table,
            buffers: Vec::new(),
            deadline: Deadline::new(stop),
        }
    }

    fn poll(&mut self) -> Answer<()> {
        if self.deadline.has_passed() { Err(Halt::Interrupted) } else { Ok(()) }
    }
}

/// The result of looking for a decisive case among several, of which some may be undecidable.
/// One decisive case settles the question, whatever the order in which they are tried.
#[derive(Default)]
struct Doubt(bool);

impl Doubt {
    /// Whether this case is known to be decisive.
    fn decides(&mut self, case: Answer<bool>) -> Answer<bool> {
        self.0 |= case == Err(Halt::Undecidable);
        if case == Err(Halt::Undecidable) { Ok(false) } else { case }
    }

    fn is_raised(&self) -> bool {
        self.0
    }

    /// The answer that holds if no case was decisive, unless one was undecidable.
    fn otherwise<T>(self, answer: T) -> Answer<T> {
        if self.0 { Err(Halt::Undecidable) } else { Ok(answer) }
    }
}

/// Whether the test holds for some case.
fn any<T>(cases: impl IntoIterator<Item = T>, mut test: impl FnMut(T) -> Answer<bool>) -> Answer<bool> {
    let mut doubt = Doubt::default();
    for case in cases {
        if doubt.decides(test(case))? {
            return Ok(true);
        }
    }
    doubt.otherwise(false)
}

/// Whether the test holds for every case.
fn all<T>(cases: impl IntoIterator<Item = T>, mut test: impl FnMut(T) -> Answer<bool>) -> Answer<bool> {
    Ok(!any(cases, |case| Ok(!test(case)?))?)
}
