//! What ends a search early: a limit of time, or the user.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, Once, OnceLock, PoisonError, Weak};
use std::time::{Duration, Instant};

/// How often limits are looked at.
const TICK: Duration = Duration::from_millis(10);

static INTERRUPT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A search under way.
struct Watched {
    stop: Weak<AtomicBool>,
    deadline: Option<Instant>,
    abandoned: Arc<AtomicBool>,
}

static WATCHED: Mutex<Vec<Watched>> = Mutex::new(Vec::new());

/// The flag that a handler of Ctrl-C raises. It stops every search, now and later.
pub fn interrupt_flag() -> Arc<AtomicBool> {
    start_watching();
    Arc::clone(&INTERRUPT)
}

/// Stops every search, as Ctrl-C does.
pub fn interrupt() {
    interrupt_flag().store(true, Ordering::Relaxed);
}

pub fn interrupted() -> bool {
    INTERRUPT.load(Ordering::Relaxed)
}

fn start_watching() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        std::thread::spawn(|| {
            loop {
                std::thread::sleep(TICK);
                let now = Instant::now();
                WATCHED.lock().unwrap_or_else(PoisonError::into_inner).retain(
                    |Watched { stop, deadline, abandoned }| {
                        let Some(stop) = stop.upgrade() else { return false };
                        let due = interrupted()
                            || abandoned.load(Ordering::Relaxed)
                            || deadline.is_some_and(|deadline| deadline <= now);
                        if due {
                            stop.store(true, Ordering::Relaxed);
                        }
                        !due
                    },
                );
            }
        });
    });
}

/// The time of one problem, shared by its twins. It runs from when the first of them is taken up.
#[derive(Debug, Default)]
pub struct Clock {
    limit: Option<Duration>,
    started: OnceLock<Instant>,
    stop: Arc<AtomicBool>,
    abandoned: Arc<AtomicBool>,
}

impl Clock {
    pub fn new(limit: Option<Duration>) -> Clock {
        Clock { limit, ..Clock::default() }
    }

    /// The clock that also runs out when this flag is raised.
    pub fn abandoned_by(self, abandoned: Arc<AtomicBool>) -> Clock {
        Clock { abandoned, ..self }
    }

    /// Starts the clock unless it runs already, and gives the flag that is raised when the search must end.
    pub fn start(&self) -> Arc<AtomicBool> {
        self.started.get_or_init(|| {
            let now = Instant::now();
            self.stop.store(interrupted() || self.abandoned.load(Ordering::Relaxed), Ordering::Relaxed);
            if self.limit.is_some() {
                start_watching();
            }
            let mut watched = WATCHED.lock().unwrap_or_else(PoisonError::into_inner);
            watched.retain(|other| other.stop.strong_count() > 0);
            let deadline = self.limit.and_then(|limit| now.checked_add(limit));
            watched.push(Watched {
                stop: Arc::downgrade(&self.stop),
                deadline,
                abandoned: Arc::clone(&self.abandoned),
            });
            now
        });
        Arc::clone(&self.stop)
    }

    pub fn limit(&self) -> Option<Duration> {
        self.limit
    }

    pub fn elapsed(&self) -> Duration {
        self.started.get().map_or(Duration::ZERO, Instant::elapsed)
    }
}
