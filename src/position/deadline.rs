//! When work must end, once it has been told to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How long the work may go on, so that what has been proved gets listed.
const GRACE: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct Deadline<'a> {
    stop: &'a AtomicBool,
    stopped_at: Option<Instant>,
}

impl<'a> Deadline<'a> {
    /// The one that passes soon after `stop` is set.
    pub fn new(stop: &'a AtomicBool) -> Deadline<'a> {
        Deadline { stop, stopped_at: None }
    }

    #[inline]
    pub fn is_near(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Once it has, it always has, as `stop` is never cleared.
    #[inline]
    pub fn has_passed(&mut self) -> bool {
        self.is_near() && self.stopped_at.get_or_insert_with(Instant::now).elapsed() > GRACE
    }
}
