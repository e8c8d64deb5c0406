//! Kölner Kontaktschach and its kin: where a move ends, another man must be near, or must not.

use super::super::prelude::*;

const NEIGHBOUR: &[Param] = &[Param::Word("Neighbour"), Param::Kind];

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "KoeKo",
        "A move must end beside another man, and a capture that would not do so gives no check. After Neighbour a \
         leaper may be named, whose leap then counts in place of the king's step.",
        |args| Contact::read(args, Demand::Contact),
    )
    .takes(NEIGHBOUR)
    .captioned(caption)
    .example("Stipulation h#1\nPieces White Kg8 Rc3 Ra7 Black Ka8 Pe5\nCondition KoeKo"),
    Entry::new("AntiKoeko", "A move may not end beside another man. Neighbour works as in KoeKo.", |args| {
        Contact::read(args, Demand::Solitude)
    })
    .takes(NEIGHBOUR)
    .captioned(caption)
    .example("Stipulation h#1\nPieces White Ke2 Qb7 Black Kc8 Bd6\nCondition AntiKoeko"),
    Entry::new(
        "NewKoeko",
        "A man that starts beside another must end beside one, and a man that starts alone must end alone.",
        |args| Contact::read(args, Demand::AsBefore),
    )
    .example("Stipulation h#1.5\nPieces White Kd7 Rb4 Se3 Black Ke1\nCondition NewKoeko"),
    Entry::alias(
        "ContactGridChess",
        "GridChess and KoeKo together, where the man beside the mover must stand in another block. A Circe rebirth \
         needs such a man too; the rook in castling does not.",
        &[("GridChess", &[]), ("KoeKo", &[])],
    )
    .captioned(Args::echo)
    .example("Stipulation h#1.5\nPieces White Kf6 Rg4 Black Kh5 Re3\nCondition ContactGridChess"),
    Entry::implied(
        "Jigger",
        Implied::ByAttribute(Attrs::JIGGER),
        "The man's moves must end beside another man.",
        |args| Contact::read(args, Demand::Contact),
    )
    .example("Stipulation h#1.5\nPieces White Kf3 Re4 Bg8 Black Kd1\nPieces White Jigger Qa5"),
];

fn caption(args: &Args, language: Language) -> Option<String> {
    let leaper = args.kinds().into_iter().find(|&kind| kind != Kind::KING).map(|kind| args.code(kind, language) + "-");
    Some(leaper.unwrap_or_default() + &args.keyword(language))
        .filter(|_| args.name != "KoeKo" || args.beside("ContactGridChess").is_none())
}

/// Whether one of some men stands beside a cell, in another block of the grid.
pub fn touches_across_grid(book: &Rulebook, cell: Cell, men: Cells) -> bool {
    let block = |cell: Cell| book.scenery.grid_cells[cell.index()];
    (men & *book.army.routes(Kind::KING, Side::White).field(cell)).into_iter().any(|man| block(man) != block(cell))
}

/// The cells of the men that another rule made change places, as oscillating kings do.
fn swapped_aside(changes: &[Change]) -> impl Iterator<Item = Cell> {
    let cells = |change: &Change| match *change {
        Change::Swapped { from, to, why: Reason::Aside, .. } => Some([from, to]),
        _ => None,
    };
    changes.iter().filter_map(cells).flatten()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Demand {
    Contact,
    Solitude,
    AsBefore,
}

struct Contact {
    demand: Demand,
    /// The man whose leap makes contact.
    leaper: Kind,
    everyone: bool,
    /// Whether only a man in another block of the grid counts.
    across_grid: bool,
}

impl Contact {
    fn read(args: &Args, demand: Demand) -> Result<Box<dyn Rule>, Refusal> {
        let across_grid = args.name == "KoeKo" && args.beside("ContactGridChess").is_some();
        match (args.has("Neighbour"), &args.kinds()[..]) {
            (false, []) => rule(Contact { demand, leaper: Kind::KING, everyone: args.named, across_grid }),
            (true, &[leaper]) => rule(Contact { demand, leaper, everyone: true, across_grid }),
            _ => Err(args.refusal("takes Neighbour together with one leaper")),
        }
    }

    fn touches(&self, book: &Rulebook, cell: Cell, men: Cells) -> bool {
        match self.across_grid {
            true => touches_across_grid(book, cell, men),
            false => men.meets(*book.army.routes(self.leaper, Side::White).field(cell)),
        }
    }

    fn is_met(&self, book: &Rulebook, (from, before): (Cell, Cells), (to, after): (Cell, Cells)) -> bool {
        let wanted =
            self.demand == Demand::Contact || (self.demand == Demand::AsBefore && self.touches(book, from, before));
        self.touches(book, to, after) == wanted
    }

    /// The answer without playing the move, if the move changes nothing else.
    fn foreseen(&self, referee: &Referee, mv: &Move) -> Option<bool> {
        let plain = if mv.victim.is_some() { Promise::CapturesPlain } else { Promise::QuietMovesPlain };
        let before = referee.position.filled();
        let after = before - mv.from.into() - mv.victim.map_or(Cells::NONE, Cells::from);
        let exempt = || !self.everyone && !referee.position.man(mv.from).is(Attrs::JIGGER);
        (referee.book.keeps(plain) && matches!(mv.tag, Tag::Plain | Tag::Stride | Tag::EnPassant))
            .then(|| exempt() || self.is_met(referee.book, (mv.from, before), (mv.to, after)))
    }
}

impl Rule for Contact {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.bans_moves(250);
        wiring.bans_sights(Level::Observation);
        wiring.effect(Stage::Settle, 100, Trigger::Watch);
        if self.everyone && self.demand == Demand::Contact && self.leaper == Kind::KING && !self.across_grid {
            wiring.amounts_to(vec![Law::MovesEndInContact]);
        }
        Ok(())
    }

    /// Drops early what the effect would veto. A rule that surveys the moves must see them all.
    fn allows_move(&self, referee: &mut Referee, _: Side, mv: &Move) -> bool {
        Side::BOTH.into_iter().any(|side| referee.book.surveys_moves(side))
            || self.foreseen(referee, mv).unwrap_or(true)
    }

    /// An observation is played on trial, where any rule may veto it. The trial is spared if no other rule can.
    fn allows_sight(&self, referee: &mut Referee, side: Side, sight: &Move) -> bool {
        let foreseen = if referee.book.has_one_veto() { self.foreseen(referee, sight) } else { None };
        foreseen.unwrap_or_else(|| referee.could_play(side, sight, Level::Observation))
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        if !self.everyone && !play.mover_was.is_some_and(|man| man.is(Attrs::JIGGER)) {
            return true;
        }
        let (book, after) = (play.referee.book, play.referee.position.filled());
        let before =
            if self.demand == Demand::AsBefore { play.referee.position.filled_before_last_move() } else { after };
        let mut movers = play.movers();
        movers.extend(play.swapped());
        let binds_partner = self.everyone && self.demand == Demand::Contact && !self.across_grid;
        if binds_partner {
            movers.extend(swapped_aside(play.referee.position.last_move()));
        } else {
            movers.truncate(1);
        }
        movers.into_iter().all(|cell| self.is_met(book, (play.mv.from, before), (cell, after)))
    }
}
