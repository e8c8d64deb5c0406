//! Conditions under which a man walks like a neighbour.

use super::super::prelude::*;
use crate::rule::{Lenders, Place};

const TYPES: [&str; 4] = ["TypeA", "TypeB", "TypeC", "TypeD"];
const PARAMS: &[Param] = &[Param::Word(TYPES[0]), Param::Word(TYPES[1]), Param::Word(TYPES[2]), Param::Word(TYPES[3])];

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "AnnanChess",
        "A man directly in front of one of its own side walks like that one. With TypeB a king lends no walk, with \
         TypeC it takes none, and with TypeD neither.",
        |args| annan(args, -1),
    )
    .takes(PARAMS)
    .example("Stipulation h#1.5\nPieces White Kd1 Qf4 Black Kb1\nCondition AnnanChess"),
    Entry::new("NannaChess", "As AnnanChess, for a man directly behind one of its own side.", |args| annan(args, 1))
        .takes(PARAMS)
        .example("Stipulation h#1\nPieces White Kf1 Rf7 Black Kd1\nCondition NannaChess"),
    Entry::new("FaceToFace", "Opposing men that stand face to face on a file exchange their walks.", |_| {
        rule(Neighbour::hostile(&[(0, 1)]))
    })
    .example("Stipulation h#1\nPieces White Kd6 Re2 Pe6 Black Kd8\nCondition FaceToFace"),
    Entry::new("BackToBack", "Opposing men that stand back to back on a file exchange their walks.", |_| {
        rule(Neighbour::hostile(&[(0, -1)]))
    })
    .example("Stipulation h#1.5\nPieces White Kh3 Bb6 Sc4 Black Kb1 Sd8\nCondition BackToBack"),
    Entry::new(
        "CheekToCheek",
        "A man walks like the enemies directly beside it on its rank, if there are any.",
        |_| rule(Neighbour::hostile(&[(-1, 0), (1, 0)])),
    )
    .example("Stipulation h#1\nPieces White Kd3 Sg5 Sh2 Black Kf1\nCondition CheekToCheek"),
];

fn annan(args: &Args, ahead: i8) -> Result<Box<dyn Rule>, Refusal> {
    let dialect = args.one_of(&TYPES)?;
    let (royals_lend, royals_take) =
        (!matches!(dialect, Some("TypeB" | "TypeD")), !matches!(dialect, Some("TypeC" | "TypeD")));
    rule(Neighbour { friendly: true, royals_lend, royals_take, ..Neighbour::hostile(&[(0, ahead)]) })
}

struct Neighbour {
    /// Where the lenders stand, as White sees it.
    places: Vec<Step>,
    /// Those places, by the cell of the man that borrows.
    neighbours: BySide<Vec<Cells>>,
    friendly: bool,
    royals_lend: bool,
    royals_take: bool,
}

impl Neighbour {
    fn hostile(places: &[(i8, i8)]) -> Neighbour {
        Neighbour {
            places: places.iter().map(|&(dx, dy)| Step::new(dx, dy)).collect(),
            neighbours: BySide::default(),
            friendly: false,
            royals_lend: true,
            royals_take: true,
        }
    }

    #[inline]
    fn lenders(&self, referee: &Referee, side: Side, cell: Cell) -> Cells {
        let position = &referee.position;
        let men = self.neighbours[side][cell.index()] & position.side(if self.friendly { side } else { !side });
        if self.royals_lend { men } else { men - position.all_royals() }
    }
}

impl Rule for Neighbour {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        let board = wiring.book.board();
        self.neighbours = BySide::from_fn(|side| {
            let around =
                |cell| self.places.iter().filter_map(|&step| board.step(cell, step * side.forward())).collect();
            board.tabulate(around)
        });
        // A man that walks like an enemy still paralyses and guards as itself.
        wiring.powers_from(if self.friendly { Level::Reach } else { Level::Observation }, 50);
        if let [Step { dx: 0, dy }] = self.places[..] {
            wiring.amounts_to(vec![Law::WalksLent(Lenders {
                place: if dy < 0 { Place::Behind } else { Place::Ahead },
                friends: self.friendly,
                foes: !self.friendly,
                kings_lend: self.royals_lend,
                kings_take: self.royals_take,
                binds_rooks: false,
            })]);
        }
        Ok(())
    }

    fn powers(&self, referee: &mut Referee, side: Side, cell: Cell, powers: &mut Powers) {
        let lenders = self.lenders(referee, side, cell);
        if !lenders.is_empty() && (self.royals_take || !referee.position.man(cell).is_royal()) {
            let own = referee.own_power(side, cell);
            powers.clear();
            lenders
                .into_iter()
                .for_each(|lender| powers.push(Power { kind: referee.position.man(lender).kind, ..own }));
        }
    }

    fn may_lend_aim(&self, referee: &Referee, side: Side, _: Piece, cell: Cell, target: Cell) -> bool {
        let mut lenders = self.lenders(referee, side, cell).into_iter();
        lenders.any(|lender| referee.aims(side, referee.position.man(lender).kind, cell, target))
    }

    fn lending_cells(&self, _: &Referee, side: Side, cell: Cell, _: Cell) -> Cells {
        self.neighbours[side][cell.index()]
    }
}
