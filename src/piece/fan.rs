//! The ways from one cell as sets, for a man that needs no hurdle and has one way to each cell.

use super::routes::{Ground, Landing};
use super::walk::Mode;
use super::ways::Way;
use crate::board::{Cell, Cells, MAX_CELLS};

#[derive(Debug)]
pub struct Fan {
    /// Where the man may end without a capture, and where with one.
    quiet: Cells,
    captures: Cells,
    /// The cells that some way needs empty.
    inner: Cells,
    /// The ends of the quiet ways that can be taken en passant, and of those that capture so.
    strides: Cells,
    passant: Cells,
    /// One for each end and each inner cell.
    spots: Vec<Spot>,
    /// By cell: the place of its spot.
    places: [u8; MAX_CELLS],
}

#[derive(Clone, Copy, Debug, Default)]
struct Spot {
    /// The cells that must be empty for the way that ends here.
    clear: Cells,
    /// The ends that a man here cuts off.
    shadow: Cells,
}

impl Fan {
    /// `None` unless the ways are of that sort, and capture where they land.
    pub fn of(ways: &[Way]) -> Option<Fan> {
        let ends = |test: fn(&Way) -> bool| ways.iter().filter(|way| test(way)).map(|way| way.to).collect::<Cells>();
        let simple = ends(|way| way.hurdle.is_none() && way.hurdles.is_empty() && way.prey == way.to);
        if simple.len() != ways.len() {
            return None;
        }
        let inner = ways.iter().fold(Cells::NONE, |cells, way| cells | way.clear);
        let (mut spots, mut places) = (vec![Spot::default(); (inner | simple).len()], [0; MAX_CELLS]);
        (inner | simple).into_iter().zip(0..).for_each(|(cell, place)| places[cell.index()] = place);
        for way in ways {
            spots[usize::from(places[way.to.index()])].clear = way.clear;
            way.clear.into_iter().for_each(|cell| spots[usize::from(places[cell.index()])].shadow.insert(way.to));
        }
        Some(Fan {
            quiet: ends(|way| way.mode.moves()),
            captures: ends(|way| way.mode.captures()),
            inner,
            strides: ends(|way| way.passant && way.mode.moves() && !way.clear.is_empty()),
            passant: ends(|way| way.passant && !way.mode.moves()),
            spots,
            places,
        })
    }

    #[inline(always)]
    fn spot(&self, cell: Cell) -> &Spot {
        &self.spots[usize::from(self.places[cell.index()])]
    }

    /// Whether the man attacks `target`, en passant aside.
    #[inline(always)]
    pub fn strikes(&self, target: Cell, blocked: Cells) -> bool {
        self.captures.contains(target) && !self.spot(target).clear.meets(blocked)
    }

    /// Hands out the moves that end on one of some cells.
    #[inline(always)]
    pub fn walk(&self, ground: &Ground, mode: Mode, ends: Cells, mut land: impl FnMut(Landing)) {
        let blocked = ground.filled | ground.holes;
        let quiet = if mode.moves() { self.quiet - blocked } else { Cells::NONE };
        let captures = if mode.captures() { self.captures & blocked & ground.prey } else { Cells::NONE };
        let passant = ground.passant.filter(|_| mode.captures());
        let crossed = passant.map_or(Cells::NONE, |(crossed, _)| (crossed & self.passant) - blocked);
        let wanted = (quiet | captures | crossed) & ends;
        if wanted.is_empty() {
            return;
        }
        let open = (self.inner & blocked).into_iter().fold(wanted, |open, cell| open - self.spot(cell).shadow);
        for to in open & captures {
            land(Landing { to, victim: Some(to), hurdle: None, passant: false });
        }
        for to in open & quiet {
            land(Landing { to, victim: None, hurdle: None, passant: self.strides.contains(to) });
        }
        if let Some((_, pawn)) = passant {
            (open & crossed)
                .into_iter()
                .for_each(|to| land(Landing { to, victim: Some(pawn), hurdle: None, passant: true }));
        }
    }
}
