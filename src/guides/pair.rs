//! Two guides at once.

use crate::game::{Advice, Guide, Sketch, Toil, Wanted};
use crate::piece::BySide;

/// Wants the moves that both of its guides want.
pub struct Pair {
    guides: [Box<dyn Guide>; 2],
    wanted: Wanted,
}

impl Pair {
    pub fn of(first: Box<dyn Guide>, second: Box<dyn Guide>) -> Box<dyn Guide> {
        Box::new(Pair { guides: [first, second], wanted: [0; 64] })
    }
}

impl Guide for Pair {
    fn advise(&mut self, ply: usize, position: &Sketch, left: BySide<u16>, toil: &mut Toil) -> Advice<'_> {
        let [first, second] = &mut self.guides;
        match first.advise(ply, position, left, toil) {
            // No line goes on from here, so the second guide need not hear of the position.
            Advice::Hopeless => Advice::Hopeless,
            Advice::Unknown => second.advise(ply, position, left, toil),
            Advice::Only(one) => match second.advise(ply, position, left, toil) {
                Advice::Hopeless => Advice::Hopeless,
                Advice::Unknown => Advice::Only(one),
                Advice::Only(other) => {
                    self.wanted = std::array::from_fn(|cell| one[cell] & other[cell]);
                    Advice::Only(&self.wanted)
                }
            },
        }
    }

    fn fork(&self, ply: usize) -> Box<dyn Guide> {
        Pair::of(self.guides[0].fork(ply), self.guides[1].fork(ply))
    }
}
