//! Kings that are bound in check, and sides with two kings.

use super::prelude::*;

pub fn standing(_: &Variant, _: &State, arg: &str) -> Built {
    Ok(Box::new(Standing { strict: choice(arg, &[("", false), ("strict", true)])? }))
}

pub fn spare(_: &Variant, _: &State, arg: &str) -> Built {
    Ok(Box::new(Spare { both: choice(arg, &[("", false), ("both", true)])? }))
}

pub fn dual(_: &Variant, _: &State, arg: &str) -> Built {
    bare(arg, Dual)
}

fn are_all_attacked(referee: &mut Referee, side: Side) -> bool {
    referee.position.royals(side).into_iter().all(|king| referee.is_observed(!side, king, Level::Check))
}

struct Standing {
    strict: bool,
}

impl Rule for Standing {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.bans_moves(10);
        Ok(())
    }

    fn allows_move(&self, referee: &mut Referee, side: Side, mv: &Move) -> bool {
        !referee.position.royals(side).contains(mv.from) || {
            let checkers = referee.observers(!side, mv.from, Level::Check);
            checkers.is_empty() || (!self.strict && mv.victim.map(Cells::from) == Some(checkers))
        }
    }
}

struct Spare {
    both: bool,
}

impl Rule for Spare {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.book.any_royals = true;
        wiring.book.allow_regicide();
        wiring.defines_check(50);
        wiring.promotes(50);
        if !self.both {
            wiring.judges(false);
        }
        Ok(())
    }

    /// Making a second king does not answer a check to the only one.
    fn legal(&self, referee: &mut Referee, mover: Side) -> bool {
        let crowned = referee.position.last_move().iter().find_map(|change| match *change {
            Change::Altered { cell, old, new, .. } if new.is_royal() && !old.is_royal() => Some(cell),
            _ => None,
        });
        crowned.is_none_or(|cell| {
            let elders = referee.position.royals(mover) - cell.into();
            elders.len() != 1 || !elders.into_iter().any(|king| referee.is_observed(!mover, king, Level::Check))
        })
    }

    fn check(&self, referee: &mut Referee, side: Side, usual: CheckTest) -> bool {
        match referee.position.royals(side).len() {
            0 | 1 => usual.holds(referee, side),
            _ => self.both && are_all_attacked(referee, side),
        }
    }

    fn promoted(&self, play: &mut Play, cell: Cell) {
        let man = play.position().man(cell);
        if play.referee.book.army.is_king(man.kind) {
            play.position().alter(cell, man.with(Attrs::ROYAL), Reason::Silent);
        }
    }
}

/// A double castling is that of the lower king, marked by the other king's cell as its hurdle.
struct Dual;

fn castlings_of(referee: &mut Referee, side: Side, king: Cell) -> Vec<Move> {
    let mut moves = Vec::new();
    if referee.position.castling().contains(king) {
        referee.add_castlings(side, king, &mut moves);
    }
    moves.retain(|mv| referee.is_legal(mv));
    moves
}

impl Rule for Dual {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.book.hurdles_count.push(Piece::is_royal);
        wiring.reshapes(10);
        wiring.effect(Stage::Accompany, 50, Trigger::Always);
        wiring.ends_games(false);
        Ok(())
    }

    fn reshape(&self, referee: &mut Referee, side: Side, cell: Cell, moves: &mut Vec<Move>, _: usize) {
        let kings = referee.position.royals(side);
        let Some(other) = kings.into_iter().find(|&other| kings.contains(cell) && other > cell) else { return };
        for mv in castlings_of(referee, side, cell).into_iter().filter(|mv| mv.to < cell) {
            if castlings_of(referee, side, other).iter().any(|second| second.to > other) {
                moves.push(Move { hurdle: Some(other), ..mv });
            }
        }
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let (book, mv) = (play.referee.book, play.mv);
        let is_second = |king: Cell| matches!(mv.tag, Tag::Castling(..)) && mv.hurdle == Some(king);
        if let Some(second) = book.castlings.iter().find(|own| is_second(own.king) && own.king_to > own.king) {
            play.position().note(Note::Text("/"));
            play.position().shift(second.king, second.king_to, Reason::Castling);
            play.position().shift(second.partner, second.partner_to, Reason::Partner);
        }
        true
    }

    fn outcome(&self, referee: &mut Referee) -> Option<Outcome> {
        let side = referee.position.turn();
        (referee.position.royals(side).len() > 1 && are_all_attacked(referee, side)).then_some(Outcome::Lost)
    }
}
