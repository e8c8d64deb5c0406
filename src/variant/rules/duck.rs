//! The duck: a hole that both sides move.

use super::prelude::*;

pub fn build(_: &Variant, state: &State, arg: &str) -> Built {
    if state.holes.len() > 1 {
        return Err("there is only one duck, and so no other hole".to_owned());
    }
    bare(arg, Duck)
}

struct Duck;

impl Rule for Duck {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.effect(Stage::Settle, 50, Trigger::Always);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        if play.mv.tag == Tag::Null {
            return true;
        }
        let (old, filled) = (play.position().holes(), play.position().filled());
        let Some(new) = play.choose_cell(|play| play.referee.board().cells() - filled - old) else { return false };
        old.into_iter().chain([new]).for_each(|cell| play.position().toggle_hole(cell));
        play.position().note(Note::Markers('*', std::array::from_fn(|index| (index == 0).then_some(new))));
        true
    }
}
