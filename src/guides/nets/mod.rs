//! Nets: the mates and stalemates that are still within reach.
//!
//! A net says of a few men where each must stand at the end. Distances are measured as if each man were alone
//! on the board, so other men only lengthen them. The nets woven for a position cover every real final
//! position that can be reached from it; a net dies when its distances no longer fit the moves left. So the
//! search hands the live nets down, tries only the moves that keep one alive, and loses no solution.
//!
//! Under Mars Circe this is the attack field: a man attacks from its origin, so few cells can ever hold a
//! mated king, and few nets are woven.
//!
//! Where men are reborn or change their kind, distances take those detours into account. A victim's return is
//! reckoned to cost nothing.

mod atlas;
mod bundle;
mod bystanders;
mod cordons;
mod loom;
mod mate;
mod places;
mod stalemate;
mod travel;

pub use atlas::Atlas;
pub use cordons::Cordons;

use crate::board::bits::{each, lowest};
use crate::game::{Advice, Guide, Sketch, Toil, Wanted};
use crate::piece::{BySide, Kind, Side};
use crate::stipulation::Goal;
use bundle::{Bundle, Live};
use loom::{Limits, Loom};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

const KING: usize = Kind::KING.index();
const PAWN: usize = Kind::PAWN.index();
const QUEEN: usize = Kind::QUEEN.index();
const KNIGHT: usize = Kind::KNIGHT.index();
const ROOK: usize = Kind::ROOK.index();
const BISHOP: usize = Kind::BISHOP.index();

/// What it costs, in nanoseconds, to set up a loom, to take a step on it, and to test a net against a move.
const LOOM: u64 = 5000;
const STEP: u64 = 50;
const FILTER: u64 = 2;

/// There is always room for a list of so many live nets.
const SHORT_LIST: usize = 256;

/// A search of fewer plies is over before its nets would be woven. Below the root it takes one more.
const MIN_PLIES: u16 = 4;

/// Sides with more moves than this are left unguided; no distance is nearly so long.
const MAX_MOVES: u16 = 100;

/// One thread weaves while the others wait, so it never goes on for more than a second or two.
const MAX_STEPS: usize = 20_000_000;

/// A man as the nets know it.
#[derive(Clone, Copy, Default)]
struct Tag {
    man: u8,
    /// The kinds for which its demands have a layer, as bits.
    forms: u8,
    /// The layer for its present kind.
    layer: u8,
}

impl Tag {
    #[inline]
    fn as_kind(self, kind: usize) -> Tag {
        debug_assert!(self.forms >> kind & 1 == 1, "the geometry does not foresee this change of kind");
        Tag { layer: (self.forms & ((1 << kind) - 1)).count_ones() as u8, ..self }
    }
}

/// What the guide knows about one position of the current line.
#[derive(Clone)]
struct Frame {
    position: Sketch,
    left: BySide<u16>,
    /// `None` if there were too many nets to weave.
    nets: Option<Arc<Bundle>>,
    live: Arc<Vec<Live>>,
    tags: [Tag; 64],
}

impl Default for Frame {
    fn default() -> Frame {
        Frame {
            position: Sketch::default(),
            left: BySide::default(),
            nets: None,
            live: Arc::default(),
            tags: [Tag::default(); 64],
        }
    }
}

/// How play is to end for one side.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// Mate, stalemate or either.
    pub goal: Goal,
    pub loser: Side,
    /// The side that makes the last move.
    pub finisher: Side,
    /// That move may leave its own king in check. So the kings may touch, and no line proves anything.
    pub exposes: bool,
}

impl Aim {
    /// Those of a goal that `finisher` is to reach: none, one, or one for each side.
    pub fn all_of(goal: Goal, finisher: Side) -> impl Iterator<Item = Aim> + Clone {
        let exposes = goal.exposes_king();
        goal.losers(finisher).map(move |(loser, goal)| Aim { goal, loser, finisher, exposes })
    }
}

/// Guides play in which one side is to be left without a move.
pub struct NetGuide {
    atlas: Arc<Atlas>,
    aim: Aim,
    /// The most bytes for all threads together: half for nets, half for the lists of live ones.
    memory: usize,
    /// Weaving is given up once this is set.
    stop: Arc<AtomicBool>,
    frames: Vec<Frame>,
    wanted: Wanted,
}

impl NetGuide {
    pub fn new(atlas: Arc<Atlas>, aim: Aim, memory: usize, stop: Arc<AtomicBool>) -> NetGuide {
        NetGuide { atlas, aim, memory, stop, frames: Vec::new(), wanted: [0; 64] }
    }

    /// Whether nets may be woven anywhere in a search that begins with so many moves left.
    pub fn may_pay(left: BySide<u16>) -> bool {
        left[Side::White] + left[Side::Black] >= MIN_PLIES
    }

    /// Weaves the nets for a position, unless that would cost more than they can save.
    fn weave(&mut self, ply: usize, left: BySide<u16>, toil: &mut Toil) {
        let frame = &mut self.frames[ply];
        frame.nets = None;
        let plies = left[Side::White] + left[Side::Black];
        if plies < MIN_PLIES + u16::from(ply > 0) || left.0.iter().any(|&moves| moves > MAX_MOVES) {
            return;
        }
        // An unguided search grows about tenfold with each ply, and weaving may cost a fair part of that. Nets
        // prune a stalemate much better than a mate. Below the root every thread may be weaving, and often.
        let effort = if self.aim.goal == Goal::Mate { 3000 } else { 30_000 } / if ply == 0 { 1 } else { 3 };
        let sharers = if ply == 0 { 1 } else { rayon::current_num_threads() };
        let steps = (effort * 10usize.pow(u32::from(plies.min(8) - MIN_PLIES)))
            .min(MAX_STEPS)
            .min((toil.limit / STEP + 1) as usize);
        let limits = Limits { stop: &self.stop, steps, bytes: self.memory / 2 / sharers };
        let Some(mut loom) = Loom::new(&self.atlas, &frame.position, self.aim, left, limits) else { return };
        loom.weave(self.aim.goal);
        toil.done += LOOM + STEP * (steps - loom.steps_left()) as u64;
        loom.tags().for_each(|(cell, tag)| frame.tags[cell] = tag);
        if let Some((nets, live)) = loom.finish() {
            (frame.nets, frame.live) = (Some(Arc::new(nets)), Arc::new(live));
        }
    }

    /// Whether this thread may keep a list as long as that of the ply before. If not, it weaves anew, and
    /// with fewer moves left there are fewer nets.
    #[inline]
    fn has_room(&self, ply: usize) -> bool {
        let (longest, own) = (self.frames[ply - 1].live.len(), self.frames[ply].live.capacity());
        let held = || self.frames[1..].iter().map(|frame| frame.live.capacity()).sum::<usize>();
        longest <= own.max(SHORT_LIST)
            || (held() + longest - own) * size_of::<Live>() <= self.memory / 2 / rayon::current_num_threads()
    }

    /// Keeps the nets of the ply before that the move between the two has left alive. False if the positions do
    /// not show which man went where.
    fn follow(&mut self, ply: usize, left: BySide<u16>) -> bool {
        let [before, now] = &mut self.frames[ply - 1..=ply] else { return false };
        let Some(nets) = &before.nets else { return false };
        if !now.nets.as_ref().is_some_and(|held| Arc::ptr_eq(held, nets)) {
            now.nets = Some(Arc::clone(nets));
        }
        now.tags = before.tags;
        let (mover, old, new) = (before.position.turn, &before.position, &now.position);
        let changed = old.kinds.iter().zip(new.kinds).fold(0, |all, (old, new)| all | old ^ new);
        let live = Arc::make_mut(&mut now.live);
        live.clear();
        live.reserve_exact(before.live.len());
        let mut shift = |side: Side, (from, to): (u64, u64), source: &[Live], live: &mut Vec<Live>, moves: u16| {
            let (from, to, tag) = (lowest(from), lowest(to), before.tags[lowest(from)]);
            now.tags[to] = tag.as_kind(new.kind_on(to));
            nets.shift(source, side as usize, (tag, from), (now.tags[to], to), moves, live);
        };
        for side in [mover, !mover] {
            let (had, has, moves) = (old.sides[side as usize], new.sides[side as usize], left[side]);
            let (gone, come) = (had & (changed | !has), has & (changed | !had));
            match (gone.count_ones(), come.count_ones()) {
                (1, 1) if side == mover => shift(side, (gone, come), &before.live, live, moves),
                (1, 1) => shift(side, (gone, come), &std::mem::take(live), live, moves),
                (2, 2) if side == mover => {
                    let (king, mut halfway) = ((gone & old.kinds[KING], come & new.kinds[KING]), Vec::new());
                    shift(side, king, &before.live, &mut halfway, MAX_MOVES + 1);
                    shift(side, (gone ^ king.0, come ^ king.1), &halfway, live, moves);
                }
                (_, 0) => {
                    if side == mover {
                        live.extend_from_slice(&before.live);
                    }
                    each(gone).for_each(|cell| nets.remove(live, side as usize, (before.tags[cell], cell)));
                    // A capturer may be back where he set out, and in a parry series a side also loses the move
                    // that it did not get to make.
                    if moves < before.left[side] {
                        live.retain(|net| u16::from(net.moves[side as usize]) <= moves);
                    }
                }
                _ => return false,
            }
        }
        if self.aim.goal != Goal::Mate {
            live.retain(|net| u16::from(net.captures) <= left[!self.aim.loser]);
        }
        true
    }
}

impl Guide for NetGuide {
    fn advise(&mut self, ply: usize, position: &Sketch, left: BySide<u16>, toil: &mut Toil) -> Advice<'_> {
        if self.frames.len() <= ply {
            self.frames.resize_with(ply + 1, Frame::default);
        }
        let frame = &mut self.frames[ply];
        let is_woven = ply == 0 && frame.nets.is_some() && (frame.position, frame.left) == (*position, left);
        (frame.position, frame.left) = (*position, left);
        if ply > 0 && self.frames[ply - 1].nets.is_some() && self.has_room(ply) && self.follow(ply, left) {
            toil.done += FILTER * (self.frames[ply - 1].live.len() + 2 * self.frames[ply].live.len()) as u64;
        } else if !is_woven {
            self.frames.truncate(ply + 1);
            self.weave(ply, left, toil);
        }
        let (frame, side) = (&self.frames[ply], position.turn);
        let Some(nets) = &frame.nets else { return Advice::Unknown };
        if frame.live.is_empty() {
            return Advice::Hopeless;
        }
        let victims = if side == self.aim.loser { !0 } else { position.sides[self.aim.loser as usize] };
        for from in each(position.sides[side as usize]) {
            self.wanted[from] = nets.wanted(&frame.live, side as usize, (frame.tags[from], from), left[side], victims);
        }
        Advice::Only(&self.wanted)
    }

    fn fork(&self, ply: usize) -> Box<dyn Guide> {
        let mut frames = vec![Frame::default(); ply];
        frames.push(self.frames.get(ply).cloned().unwrap_or_default());
        Box::new(NetGuide { atlas: Arc::clone(&self.atlas), stop: Arc::clone(&self.stop), frames, ..*self })
    }
}
