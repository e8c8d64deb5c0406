//! Many threads must find the same answers as one, and have enough small tasks to share.

use super::samples;
use crate::kernel::Orthodox;
use crate::piece::Side;
use crate::search::{Provers, Table};
use crate::solve::twin::{self, Settings};
use crate::stipulation::{Battle, BattleKind, Cooperation, Ending, Goal};
use rayon::ThreadPoolBuilder;
use std::sync::Arc;

pub const MEN: &str = "Pieces White Kc2 Rb1 Bf1 Sg3 Pd3h4 Black Ke5 Rg7 Sb6 Pa5f6";

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be started").install(work)
}

#[test]
fn solutions_do_not_depend_on_the_number_of_threads() {
    let rooks = "Pieces White Kc3 Ra1h2 Pe4 Black Ke6 Pb5";
    let narrowed = format!("{rooks}\nOption MaxFlightsquares 4");
    for (diagram, stipulation) in [(MEN, "h#3"), (MEN, "ser-#6"), (rooks, "#5"), (&narrowed, "#7")] {
        let twin = samples::twin(diagram, stipulation);
        let solve = || format!("{:?}", twin::solve(&twin, &Settings { memory: 1 << 24, ..Settings::default() }));
        let alone = on_threads(1, solve);
        assert!(alone.contains("Record"), "{stipulation} has no solution");
        assert!(on_threads(7, solve) == alone, "{stipulation}");
    }
}

/// Run with `--nocapture` to see the sizes.
#[test]
fn long_searches_fall_into_enough_small_tasks_for_64_threads() {
    let book = samples::rulebook(MEN, Side::White);
    let game = Orthodox::new(&book.start, &[]).expect("the men are orthodox");
    let cooperation = |series| Cooperation { series, parries: false, ending: Ending::Goal(Goal::Stalemate) };
    for (name, moves) in [("direct", 8), ("help", 7), ("series", 8)] {
        let mut sizes = on_threads(64, || {
            let (mut provers, mut game) = (Provers::new(Arc::new(Table::new(1 << 26, false)), Arc::default()), game);
            let searched = match name {
                "direct" => provers.attack(&mut game, Battle::new(BattleKind::Direct, Goal::Mate), moves).is_ok(),
                _ => provers.openings(&mut game, cooperation(name == "series"), moves, None, &|_| None).is_ok(),
            };
            assert!(searched);
            provers.task_sizes()
        });
        sizes.sort_unstable();
        let (tasks, nodes, largest) = (sizes.len(), sizes.iter().sum::<u64>(), sizes[sizes.len() - 1]);
        println!(
            "{name}: {nodes} nodes in {tasks} tasks, median {}, 99% below {}, largest {largest}",
            sizes[tasks / 2],
            sizes[tasks * 99 / 100]
        );
        assert!(tasks > 10 * 64 && largest < nodes / 64, "{name}");
    }
}
