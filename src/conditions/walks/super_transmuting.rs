//! Kings that give up their royalty when they are attacked.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "WhiteSuperTransmutingKing",
        "When White's king is attacked it must move like one of its attackers, and becomes such a man for good, royal \
         no longer.",
        build,
    )
    .example("Stipulation h#1.5\nPieces White Kg6 Sf6 Black Kh8 Rh7\nCondition WhiteSuperTransmutingKing"),
    Entry::new("BlackSuperTransmutingKing", "As WhiteSuperTransmutingKing, for Black.", build)
        .example("Stipulation h#1.5\nPieces White Kf6 Pg6 Black Kh8\nCondition BlackSuperTransmutingKing"),
];

fn build(args: &Args) -> Result<Box<dyn Rule>, Refusal> {
    rule(SuperTransmuting(args.side().unwrap_or_default()))
}

struct SuperTransmuting(Side);

impl SuperTransmuting {
    fn attackers(&self, referee: &mut Referee, king: Cell) -> smallvec::SmallVec<[Kind; 4]> {
        referee
            .latched(Latch::SHARED, |referee| referee.observing_kinds(!self.0, king, Level::Observation))
            .unwrap_or_default()
    }
}

impl Rule for SuperTransmuting {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.powers(80);
        wiring.selects_for(Some(self.0), 10, true);
        wiring.effect(Stage::Accompany, 20, Trigger::Always);
        wiring.book.royals_mortal = true;
        wiring.book.kinds_count.push(match self.0 {
            Side::White => |man| man.is_royal() && man.owner.includes(Side::White),
            Side::Black => |man| man.is_royal() && man.owner.includes(Side::Black),
        });
        Ok(())
    }

    fn powers(&self, referee: &mut Referee, side: Side, cell: Cell, powers: &mut Powers) {
        if side == self.0 && referee.position.man(cell).is_royal() {
            let attackers = self.attackers(referee, cell);
            powers.retain(|_| attackers.is_empty());
            powers.extend(attackers.into_iter().map(|kind| Power { kind, ..referee.own_power(side, cell) }));
        }
    }

    fn borrowers(&self, referee: &Referee, side: Side) -> Cells {
        if side == self.0 { referee.position.all_royals() } else { Cells::NONE }
    }

    fn select(&self, referee: &mut Referee, moves: &mut Vec<Move>, first: usize) {
        if let Some(king) = referee.position.king(self.0)
            && !self.attackers(referee, king).is_empty()
        {
            retain_from(moves, first, |mv| mv.from == king);
        }
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let Move { from, kind, .. } = play.mv;
        // A king that is attacked by its own kind keeps its walk, so the move alone does not show the attack.
        if let Some((cell, king)) = play.mover().filter(|(_, man)| play.side == self.0 && man.is_royal())
            && (king.kind != kind
                || play.referee.before_last_move(|before| self.attackers(before, from).contains(&kind)))
        {
            play.position().alter(cell, king.without(Attrs::ROYAL).as_kind(kind), Reason::Substitute);
        }
        true
    }
}
