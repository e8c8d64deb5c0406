//! Woven nets, stored so that one move can be tested against many of them quickly.

use super::Tag;
use super::places::Places;
use super::travel::Travel;
use crate::board::bits::{bit, each};
use crate::game::SKETCHED_KINDS;

/// The distance of a cell from which there is no way. It exceeds any number of moves that is guided.
const FAR: u8 = 120;

/// Sets of cells are kept for distances below this.
const RINGS: usize = 7;

/// What a net foresees for a man.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Fate {
    Any,
    /// It stands in one of some places at the end.
    Needed,
    /// It is captured in one of some places.
    Captured,
}

/// What a net demands of a man while it is of one kind.
#[derive(Clone)]
pub struct Demand {
    /// By cell: the moves that it needs from there.
    pub distance: [u8; 64],
    /// The cells at each distance or less, and the targets of the moves that end there.
    within: [u64; RINGS],
    pub fate: Fate,
}

impl Demand {
    const NONE: Demand = Demand { distance: [0; 64], within: [!0; RINGS], fate: Fate::Any };

    #[inline]
    pub fn within(&self, moves: usize) -> u64 {
        self.within.get(moves).copied().unwrap_or(!0)
    }
}

/// A net that is still alive.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct Live {
    pub net: u32,
    /// By side: the moves that its men still need.
    pub moves: [u8; 2],
    /// How many of the loser's men must still be captured.
    pub captures: u8,
}

/// All the nets woven for one position.
pub struct Bundle {
    /// By man and net: where the layers of its demand begin. Zero demands nothing.
    pub columns: Vec<Vec<u16>>,
    demands: Vec<Demand>,
}

impl Bundle {
    pub fn new(men: usize) -> Bundle {
        Bundle { columns: vec![Vec::new(); men], demands: vec![Demand::NONE; SKETCHED_KINDS] }
    }

    /// The memory taken by `nets` nets and the list of them all.
    pub fn bytes(&self, nets: usize) -> usize {
        2 * size_of_val(&*self.demands) + nets * (2 * self.columns.len() + size_of::<Live>())
    }

    /// Adds the layers that lead a man of this kind to `places`, one for each of his forms. `None` if there are
    /// too many.
    pub fn add_demand(&mut self, travel: &Travel, kind: usize, places: Places, fate: Fate) -> Option<u16> {
        let (first, forms) = (self.demands.len(), u64::from(travel.atlas.forms[travel.side][kind]));
        self.demands.extend(each(forms).map(|_| Demand { distance: [FAR; 64], within: [0; RINGS], fate }));
        let mut unreached = Places(std::array::from_fn(|kind| if forms & bit(kind) == 0 { 0 } else { !0 }));
        let mut sources = places & unreached;
        for distance in 0..FAR {
            let edge = travel.with_boardings(sources) & unreached;
            if edge.is_empty() {
                break;
            }
            unreached = unreached & !edge;
            let targets;
            (targets, sources) = travel.backward(edge);
            for (kind, layer) in each(forms).zip(&mut self.demands[first..]) {
                each(edge[kind]).for_each(|cell| layer.distance[cell] = distance);
                layer.within.iter_mut().skip(distance.into()).for_each(|cells| *cells |= targets[kind] | edge[kind]);
            }
        }
        u16::try_from(first).ok()
    }

    #[inline]
    pub fn layer(&self, demand: u16, layer: u8) -> &Demand {
        &self.demands[usize::from(demand) + usize::from(layer)]
    }

    /// Appends the nets that still fit the `moves` that a side has left after one of its men has moved.
    #[inline]
    pub fn shift(
        &self,
        nets: &[Live],
        side: usize,
        from: (Tag, usize),
        to: (Tag, usize),
        moves: u16,
        out: &mut Vec<Live>,
    ) {
        let column = &self.columns[usize::from(from.0.man)];
        for net in nets {
            let demand = column[net.net as usize];
            let distance = |(tag, cell): (Tag, usize)| u16::from(self.layer(demand, tag.layer).distance[cell % 64]);
            let needed = u16::from(net.moves[side % 2]) + distance(to) - distance(from);
            if needed <= moves {
                let mut net = *net;
                net.moves[side % 2] = needed as u8;
                out.push(net);
            }
        }
    }

    /// Keeps the nets that can do without a man who has left the board.
    #[inline]
    pub fn remove(&self, nets: &mut Vec<Live>, side: usize, (tag, cell): (Tag, usize)) {
        nets.retain_mut(|net| {
            let demand = self.layer(self.columns[usize::from(tag.man)][net.net as usize], tag.layer);
            if demand.fate == Fate::Captured {
                net.captures -= 1;
                net.moves[side] -= demand.distance[cell];
            }
            demand.fate != Fate::Needed
        });
    }

    /// The cells to which a man can move and keep some net alive. Its side has `moves` left, this one included,
    /// and must land among `victims` in a net that needs a capture with every move.
    #[inline]
    pub fn wanted(&self, nets: &[Live], side: usize, (tag, cell): (Tag, usize), moves: u16, victims: u64) -> u64 {
        let (column, mut wanted) = (&self.columns[usize::from(tag.man)], 0);
        for net in nets {
            let demand = self.layer(column[net.net as usize], tag.layer);
            let allowance = u16::from(demand.distance[cell % 64]) + moves - u16::from(net.moves[side % 2]);
            if allowance > 0 {
                let landing = if u16::from(net.captures) == moves { victims } else { !0 };
                wanted |= demand.within(usize::from(allowance - 1)) & landing;
                if wanted == !0 {
                    break;
                }
            }
        }
        wanted
    }
}
