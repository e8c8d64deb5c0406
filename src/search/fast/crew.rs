//! Sharing a search among threads.
//!
//! A worker searches alone until it has proved itself busy. From then on it hands the untried moves of each
//! node that it comes back to over to the pool, a task for each, and every task starts alone again. So short
//! searches never wake a thread, and long ones fall into tasks of bounded size however lopsided the tree is.

use crate::game::{Answer, Halt, Veto};
use crate::search::table::Table;
use rayon::prelude::*;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// After so many inner nodes a worker is busy. It takes about half a millisecond.
const BUSY: u64 = 500;

/// What all the workers on one problem share.
pub struct Shared {
    pub table: Arc<Table>,
    pub veto: Option<Box<dyn Veto>>,
    stop: Arc<AtomicBool>,
    /// The inner nodes that each worker searched by itself.
    #[cfg(test)]
    pub task_sizes: std::sync::Mutex<Vec<u64>>,
}

impl Shared {
    pub fn new(table: Arc<Table>, stop: Arc<AtomicBool>) -> Shared {
        Shared {
            table,
            veto: None,
            stop,
            #[cfg(test)]
            task_sizes: Default::default(),
        }
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }
}

/// The tasks of one split, which are all abandoned once one of them has settled the question.
#[derive(Default)]
pub struct Scope<'a> {
    settled: AtomicBool,
    outer: Option<&'a Scope<'a>>,
}

impl Scope<'_> {
    pub fn abandon(&self) {
        self.settled.store(true, Relaxed);
    }
}

/// One thread's share of a search.
pub struct Worker<'a> {
    pub shared: &'a Shared,
    scope: &'a Scope<'a>,
    nodes: u64,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared, scope: &'a Scope<'a>) -> Worker<'a> {
        Worker { shared, scope, nodes: 0 }
    }

    /// Counts an inner node, and fails if its answer is no longer wanted.
    #[inline]
    pub fn tick(&mut self) -> Answer<()> {
        self.nodes += 1;
        if self.shared.is_stopped() || self.is_abandoned() { Err(Halt::Interrupted) } else { Ok(()) }
    }

    /// Counts an inner node so near the end that it is not worth giving up.
    #[inline]
    pub fn count(&mut self) {
        self.nodes += 1;
    }

    #[inline]
    pub fn is_abandoned(&self) -> bool {
        std::iter::successors(Some(self.scope), |scope| scope.outer).any(|scope| scope.settled.load(Relaxed))
    }

    #[inline]
    pub fn should_share(&self) -> bool {
        self.nodes > BUSY && rayon::current_num_threads() > 1
    }

    /// Whether `task` holds for some number below `count`. The tasks begin in order.
    pub fn any(&self, count: usize, task: &(dyn Fn(usize, &Scope) -> Answer<bool> + Sync)) -> Answer<bool> {
        let scope = Scope { settled: AtomicBool::new(false), outer: Some(self.scope) };
        let next = AtomicUsize::new(0);
        let attempt = |_| {
            if !scope.settled.load(Relaxed) && task(next.fetch_add(1, Relaxed), &scope)? {
                scope.abandon();
            }
            Ok(())
        };
        let halt: Answer<()> = (0..count).into_par_iter().with_max_len(1).map(attempt).reduce(|| Ok(()), Result::and);
        if scope.settled.into_inner() { Ok(true) } else { halt.map(|()| false) }
    }
}

#[cfg(test)]
impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.shared.task_sizes.lock().expect("no worker panics").push(self.nodes);
    }
}
