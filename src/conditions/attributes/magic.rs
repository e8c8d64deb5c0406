//! Magic men.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[Entry::implied(
    "Magic",
    Implied::ByAttribute(Attrs::MAGIC),
    "A man changes sides whenever a magic man comes to observe it along a new line, and two such lines cancel. Kings, \
     neutral men and magic men do not change.",
    |_| rule(Magic),
)
.example("Stipulation h#1\nPieces White Ke5 Be1 Black Kh1 Qf1\nPieces White Magic Sd2")];

struct Magic;

/// One line along which a magic man observes another man.
struct View {
    magic: Cell,
    viewed: Cell,
    /// The cells of the line, its ends included.
    line: Cells,
}

fn views(referee: &mut Referee) -> Vec<View> {
    let men: Vec<(Cell, Piece)> = referee.position.men().collect();
    let changeable = |man: Piece| !man.is(Attrs::MAGIC | Attrs::ROYAL) && man.owner != Owner::Neutral;
    let (filled, mut views) = (referee.position.filled(), Vec::new());
    for &(magic, man) in men.iter().filter(|(_, man)| man.is(Attrs::MAGIC)) {
        let side = man.owner.side().unwrap_or_default();
        for &(viewed, _) in men.iter().filter(|&&(_, other)| changeable(other)) {
            let mut sights = Vec::new();
            referee.any_sight(side, magic.into(), viewed, Level::Observation, |_, sight| {
                sights.push((sight.kind, sight.start()));
                false
            });
            sights.dedup();
            for (kind, start) in sights {
                let ways = referee
                    .book
                    .army
                    .routes(kind, side)
                    .ways(start)
                    .filter(|way| way.mode.captures() && way.prey == viewed);
                let open =
                    ways.filter(|way| !way.clear.meets(filled - magic.into()) && (way.hurdles - filled).is_empty());
                views.extend(open.map(|way| View {
                    magic,
                    viewed,
                    line: way.clear | way.hurdles | start.into() | viewed.into(),
                }));
            }
        }
    }
    views
}

impl Rule for Magic {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        let army = &wiring.book.army;
        if let Some(man) =
            wiring.setup.all_men().find(|man| man.is(Attrs::MAGIC) && !army.routes(man.kind, Side::White).has_lines())
        {
            return Err(Refusal(format!(
                "a magic {} has no meaning: its moves follow no lines",
                army.species(man.kind).name()
            )));
        }
        wiring.effect(Stage::Aftermath, 10, Trigger::Always);
        Ok(())
    }

    /// A line is old if the same two men were on it before, nearer to each other or further apart.
    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let (mut before, now) = (play.referee.before_last_move(views), views(play.referee));
        let changes = play.referee.position.last_move();
        let follow = |cell: Cell| changes.iter().try_fold(cell, |cell, change| change.follow(cell));
        let continues = |old: &View, new: &View| {
            (follow(old.magic), follow(old.viewed)) == (Some(new.magic), Some(new.viewed))
                && ((old.line - new.line).is_empty() || (new.line - old.line).is_empty())
        };
        let fresh = now.iter().filter(|new| {
            before.iter().position(|old| continues(old, new)).map(|old| before.swap_remove(old)).is_none()
        });
        let changed = fresh.fold(Cells::NONE, |odd, view| (odd | view.viewed.into()) - (odd & view.viewed.into()));
        changed.into_iter().for_each(|cell| play.position().recolour(cell, Reason::Aside));
        true
    }
}
