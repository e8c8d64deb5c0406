//! A flood laid out on a board.

use super::walk::Flood;
use crate::board::{Board, Cell, Cells};

#[derive(Debug)]
pub struct Basin {
    pub flood: Flood,
    /// For each cell, those one step away.
    hops: Vec<Cells>,
    /// Where one ride may give way to the next.
    turns: Cells,
}

impl Basin {
    pub fn new(board: &Board, flood: &Flood) -> Basin {
        let hops = board.tabulate(|cell| flood.steps.iter().filter_map(|&step| board.step(cell, step)).collect());
        let turns = board.cells().into_iter().filter(|&cell| !flood.turns_on_edge_only || board.is_edge(cell));
        Basin { flood: flood.clone(), hops, turns: turns.collect() }
    }

    /// The cells reached, the first blocked one of each ride included.
    pub fn spread(&self, board: &Board, from: Cell, blocked: Cells) -> Cells {
        let (mut reached, mut starts) = (Cells::from(from), Cells::from(from));
        let stops = blocked | from.into();
        for _ in 0..self.flood.rides {
            let found = starts.into_iter().fold(Cells::NONE, |found, start| found | self.ride(board, start, stops));
            starts = (found - reached - blocked) & self.turns;
            reached |= found;
            if starts.is_empty() {
                break;
            }
        }
        reached - from.into()
    }

    /// The cells that one ride from `start` reaches.
    #[inline]
    fn ride(&self, board: &Board, start: Cell, stops: Cells) -> Cells {
        if self.flood.range == 1 {
            return self.hops[start.index()];
        }
        let line = |&step| {
            let onward = move |&at: &Cell| board.step(at, step).filter(|_| !stops.contains(at));
            std::iter::successors(board.step(start, step), onward).take(usize::from(self.flood.range))
        };
        self.flood.steps.iter().flat_map(line).collect()
    }
}
