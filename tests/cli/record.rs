//! `check --record` and `check --against`.

use crate::support::{Desk, MATE_IN_ONE, SOUND, file, random_problems};

#[test]
fn reordering_and_rewording_are_no_change() {
    let problems = random_problems(2, 30);
    let mut problems: Vec<&str> =
        problems.iter().map(String::as_str).chain([SOUND, SOUND, "Condition Cirse"]).collect();
    let desk = Desk::with("c.inp", file(&problems));
    desk.run("check c.inp --record first");
    problems.reverse();
    desk.write("d.inp", file(&problems).replace("Pieces White", "\npie\nwhi"));
    let run = desk.run("check d.inp --against first --record second");
    assert_eq!((run.status, run.out.lines().last()), (Some(0), Some("no change against the record")));
    assert_eq!(desk.read("first"), desk.read("second"));
}

#[test]
fn gains_losses_and_edits_are_reported() {
    let helpmate = "Title Steps\nStipulation h#1 Pieces White Kb6 Rh1 Black Ka8 Pf4";
    let desk = Desk::with("c.inp", file(&[MATE_IN_ONE, helpmate, "Stipulation ser-=1 Pieces White Kf7 Pg5 Black Kh8"]));
    desk.run("check c.inp --record record");
    insta::assert_snapshot!("record", desk.read("record"));
    let added = "Stipulation h=1 Pieces White Kc2 Qd8 Black Ka2";
    desk.write("c.inp", file(&[added, &helpmate.replace("Pf4", "Pe4"), &MATE_IN_ONE.replace("Rh1", "Rh1g2")]));
    insta::assert_snapshot!("changes", desk.run("check c.inp --against record").all());
}

#[test]
fn another_file_is_neither_read_nor_replaced_as_a_record() {
    let desk = Desk::with("c.inp", file(&[MATE_IN_ONE]));
    assert_eq!(desk.run("check c.inp --against c.inp").status, Some(2));
    assert_eq!(desk.run("check --record c.inp c.inp").status, Some(2));
    assert_eq!(desk.read("c.inp"), file(&[MATE_IN_ONE]));
}

/// The hashes of walks and games in it must stay the same, however those are stored.
#[test]
fn an_old_record_still_knows_defined_men_and_variants() {
    let defined = "Define WB wildebeest NC\nStipulation #1 Pieces White Kb6 WBh1 Black Ka8";
    let desk = Desk::with("c.inp", file(&[defined, &format!("Variant crazyhouse\n{MATE_IN_ONE}")]));
    desk.write("record", include_str!("version_1.record"));
    assert_eq!(desk.run("check c.inp --against record").out.lines().last(), Some("no change against the record"));
}
