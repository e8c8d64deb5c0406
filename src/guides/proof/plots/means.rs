//! The time and the memory that plotting may take.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicUsize};

/// Work that runs out of time pauses. Work that runs out of memory, or is told to stop, is given up.
pub struct Means {
    /// Roughly in nanoseconds.
    time: AtomicI64,
    most_bytes: usize,
    leased: AtomicUsize,
    stop: Arc<AtomicBool>,
}

impl Means {
    pub fn new(most_bytes: usize, stop: Arc<AtomicBool>) -> Arc<Means> {
        Arc::new(Means { time: AtomicI64::new(0), most_bytes, leased: AtomicUsize::new(0), stop })
    }

    /// Adds time, from which any that was overdrawn is paid first.
    pub fn grant(&self, time: u64) {
        let time = i64::try_from(time).unwrap_or(i64::MAX);
        self.time.store(self.time.load(Relaxed).saturating_add(time), Relaxed);
    }

    pub fn spend(&self, time: usize) {
        self.time.fetch_sub(time as i64, Relaxed);
    }

    pub fn has_time(&self) -> bool {
        self.time.load(Relaxed) > 0
    }

    /// `None` if the work must be given up.
    pub fn lease(self: &Arc<Self>, bytes: usize) -> Option<Lease> {
        let mut lease = Lease { means: Arc::clone(self), bytes: 0 };
        lease.resize(bytes).map(|()| lease)
    }
}

/// Memory that counts as taken until this is dropped.
pub struct Lease {
    means: Arc<Means>,
    bytes: usize,
}

impl Lease {
    /// `None` if the work must be given up.
    pub fn resize(&mut self, bytes: usize) -> Option<()> {
        let change = bytes.wrapping_sub(std::mem::replace(&mut self.bytes, bytes));
        let leased = self.means.leased.fetch_add(change, Relaxed).wrapping_add(change);
        (leased <= self.means.most_bytes && !self.means.stop.load(Relaxed)).then_some(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.means.leased.fetch_sub(self.bytes, Relaxed);
    }
}
