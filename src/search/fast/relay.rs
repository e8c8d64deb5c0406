//! Guided and unguided search take turns.
//!
//! A guide can save a millionfold, or cost as much and save nothing, as in a long series with few positions
//! and many moves to spare. Which it will be is not known beforehand. So whenever the guide has used up an
//! allowance of its own work, the search goes on without it for half as long, and the allowance doubles. The
//! table keeps what either has settled, and a cheap guide is never set aside. A guide may also take the other turn
//! for itself, to ponder.

use super::crew::Scope;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

/// The guide's first allowance. All work is reckoned in nanoseconds, roughly.
const FIRST_ALLOWANCE: i64 = 50_000_000;

/// What expanding a node is reckoned to cost.
pub const NODE: u64 = 700;

/// Whose turn it is. It carries over from one length to the next.
pub struct Relay {
    pub guided: bool,
    allowance: i64,
    left: i64,
}

impl Default for Relay {
    fn default() -> Relay {
        Relay { guided: true, allowance: FIRST_ALLOWANCE, left: FIRST_ALLOWANCE }
    }
}

impl Relay {
    pub fn start(&self) -> Leg {
        Leg { left: AtomicI64::new(self.left), scope: Scope::default() }
    }

    /// Whether the leg ran to its end. If not, the turn passes.
    pub fn finish(&mut self, leg: Leg) -> bool {
        self.left = leg.left.into_inner();
        let has_ended = self.left > 0;
        if !has_ended {
            self.pass();
        }
        has_ended
    }

    pub fn pass(&mut self) {
        self.guided = !self.guided;
        self.allowance = self.allowance.saturating_mul(if self.guided { 2 } else { 1 });
        self.left = if self.guided { self.allowance } else { self.allowance / 2 };
    }
}

/// One attempt at a search, which all its workers abandon once its allowance is spent.
pub struct Leg {
    left: AtomicI64,
    pub scope: Scope<'static>,
}

impl Leg {
    pub fn left(&self) -> u64 {
        self.left.load(Relaxed).max(0).unsigned_abs()
    }

    pub fn spend(&self, work: u64) {
        let work = i64::try_from(work).unwrap_or(i64::MAX);
        if self.left.fetch_sub(work, Relaxed) <= work {
            self.scope.abandon();
        }
    }
}
