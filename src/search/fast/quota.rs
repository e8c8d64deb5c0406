//! Ends a help or series search once it has found as many lines as are to be listed.
//!
//! The count is only a guess at what the listing will need. So a position whose search is cut short keeps all its
//! candidates as moves worth trying, and the listing searches those that it comes to.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::crew::Scope;

/// One search's count of lines, which all its workers share.
pub struct Quota<'a> {
    enough: usize,
    found: AtomicUsize,
    /// That of the whole search.
    scope: &'a Scope<'a>,
}

impl<'a> Quota<'a> {
    pub fn new(enough: usize, scope: &'a Scope<'a>) -> Quota<'a> {
        Quota { enough, found: AtomicUsize::new(0), scope }
    }

    /// Counts a line, and abandons the search if that was the last one wanted.
    pub fn count(&self) {
        self.found.fetch_add(1, Relaxed);
        if self.is_met() {
            self.scope.abandon();
        }
    }

    pub fn is_met(&self) -> bool {
        self.found.load(Relaxed) >= self.enough
    }
}
