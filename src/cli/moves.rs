//! The commands `moves` and `perft`.

use super::Status;
use super::args::{Common, Position};
use super::console::Console;
use super::source::{self, COMMAND_LINE};
use crate::conditions;
use crate::engine::Engine;
use crate::game::{Answer, Flow, Game};
use crate::input::fen;
use crate::problem::Fault;
use crate::report::uci::uci;
use crate::rule::{Rulebook, Setup};
use anyhow::Result;
use rayon::prelude::*;

fn rulebook(position: &Position, common: &Common) -> Result<Rulebook, Fault> {
    let mut setup =
        Setup { plain: common.plain, ..source::position(position.variant.as_deref(), &position.fen)?.setup() };
    let conditions = fen::read_conditions(&position.condition, &mut setup.army).map_err(source::without_line)?;
    let mut book = conditions::compile(&conditions, &setup).map_err(|refusal| Fault::invalid(refusal.0))?;
    // Engines list the capture of a king that was left in check.
    if Engine::new(&book).in_check(!setup.turn) == Ok(true) && !book.starts_in_check {
        book.allow_regicide();
    }
    Ok(book)
}

/// Prints what `report` makes of the position.
fn print(
    position: &Position,
    common: &Common,
    console: &mut Console,
    report: impl FnOnce(&Rulebook) -> Answer<String>,
) -> Result<Status> {
    let undecidable = |_| Fault::unsupported("the rules do not decide whether some move is legal");
    match rulebook(position, common).and_then(|book| report(&book).map_err(undecidable)) {
        Ok(text) => console.print(&text).map(|()| Status::Done),
        Err(fault) => console.refuse(COMMAND_LINE, &fault),
    }
}

pub fn list(position: &Position, common: &Common, console: &mut Console) -> Result<Status> {
    print(position, common, console, |book| Ok(divide(book, 1)?.into_iter().map(|(name, _)| name + "\n").collect()))
}

pub fn perft(position: &Position, depth: u8, common: &Common, console: &mut Console) -> Result<Status> {
    print(position, common, console, |book| {
        let Some(counts) = (depth > 0).then(|| divide(book, depth)).transpose()? else { return Ok("1\n".to_owned()) };
        let lines: String = counts.iter().map(|(name, count)| format!("{name} {count}\n")).collect();
        Ok(format!("{lines}{}\n", counts.iter().map(|(_, count)| count).sum::<u64>()))
    })
}

/// Each legal move, in the order of their names, with the number of lines of this length that it begins.
fn divide(book: &Rulebook, depth: u8) -> Answer<Vec<(String, u64)>> {
    let (mut game, mut after) = (Engine::new(book), Vec::new());
    each_move(&mut game, |game| {
        after.push((uci(&game.record(), book), game.clone()));
        Ok(())
    })?;
    after.sort_by(|one, other| one.0.cmp(&other.0));
    if depth == 1 {
        return Ok(after.into_iter().map(|(name, _)| (name, 1)).collect());
    }
    after.into_par_iter().map(|(name, mut game)| Ok((name, count(&mut game, depth - 1)?))).collect()
}

fn each_move<G: Game>(game: &mut G, mut visit: impl FnMut(&mut G) -> Answer<()>) -> Answer<()> {
    let mut moves = Vec::with_capacity(64);
    game.moves(&mut moves)?;
    moves.into_iter().try_for_each(|mv| game.play(mv, |game| visit(game).map(|()| Flow::Continue)).map(drop))
}

fn count<G: Game>(game: &mut G, depth: u8) -> Answer<u64> {
    let mut lines = 0;
    each_move(game, |game| {
        lines += if depth == 1 { 1 } else { count(game, depth - 1)? };
        Ok(())
    })?;
    Ok(lines)
}
