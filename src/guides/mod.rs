//! Bounds that spare a search the moves that cannot lead to its goal.

mod arrivals;
mod distances;
mod journeys;
mod nets;
mod pair;
mod proof;
mod solo;
mod tally;

pub use nets::{Aim, Atlas, Cordons, NetGuide};
pub use pair::Pair;
pub use proof::{Liberties, Plotter, ProofGuide};
pub use solo::SoloGuide;
pub use tally::Tally;
