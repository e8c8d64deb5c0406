//! Verdicts.

use crate::support::{Desk, ENDLESS, MATE_IN_ONE, SOUND, file};

/// Three first moves, each with the same mate.
const HELPMATE: &str = "Stipulation h#1 Pieces White Kb6 Rh1 Black Ka8 Pf4 Pd4";
const PROMOTION: &str = "Stipulation h#0.5 Pieces White Kb6 Ph7 Black Ka8";

#[test]
fn each_problem_gets_the_first_verdict_that_applies() {
    let cases = [
        ("sound", SOUND.to_owned()),
        ("sound", format!("{SOUND} Option Try SetPlay")),
        ("cooked", "Stipulation #1 Option MaxSolutions 1 Pieces White Kb6 Rh1g2 Black Ka8".to_owned()),
        ("sound", "Remark solutions: 2\nStipulation #1 Pieces White Kb6 Rh1g2 Black Ka8".to_owned()),
        ("short", MATE_IN_ONE.replace("#1", "#2")),
        ("cooked", MATE_IN_ONE.replace("#1", "exact-#2")),
        ("unsolvable", format!("{MATE_IN_ONE} Twin Add White Rg2 Twin Move b6 b5")),
        ("unsolvable", format!("{MATE_IN_ONE} Option Duplex")),
        ("sound", format!("{} ZeroPosition Move b5 b6", MATE_IN_ONE.replace("b6", "b5"))),
        ("solved", HELPMATE.to_owned()),
        ("sound", format!("Remark solutions: 3.1\n{HELPMATE}")),
        ("cooked", format!("Remark solutions: 1.3\n{HELPMATE}")),
        ("cooked", format!("Remark solutions: 2\n{HELPMATE}")),
        ("unsolvable", format!("Remark solutions: 4\n{HELPMATE}")),
        ("sound", format!("Remark solutions: 1\n{PROMOTION}")),
        ("invalid", format!("{MATE_IN_ONE} Condition Cirse")),
        ("invalid", MATE_IN_ONE.replace("h1", "h8")),
        ("unsupported", format!("{MATE_IN_ONE} TotalInvisible 1")),
    ];
    let desk = Desk::with("c.inp", file(&cases.iter().map(|(_, problem)| problem.as_str()).collect::<Vec<_>>()));
    let run = desk.run("check c.inp --format json");
    assert_eq!(
        (run.status, run.verdicts()),
        (Some(1), cases.iter().map(|(verdict, _)| (*verdict).to_owned()).collect())
    );
    assert_eq!(desk.run("check c.inp --format json --first-cook").verdicts()[..4], run.verdicts()[..4]);
    insta::assert_snapshot!(desk.run("check c.inp").all());
}

/// How many solutions a problem has, and in how many lines of play.
fn solutions_and_lines(problem: &str) -> (u64, usize) {
    let desk = Desk::with("c.inp", file(&[problem]));
    let solutions = desk.run("check c.inp --format json").objects()[0]["twins"][0]["solutions"].as_u64().unwrap();
    (solutions, desk.run("solve c.inp --format short").out.lines().count())
}

#[test]
fn the_choice_of_a_forced_ending_is_no_further_solution() {
    // After 1.a5 the black pawn can only capture, one way or the other.
    assert_eq!(solutions_and_lines("Stipulation ser-sx1 Option NoWk NoBk Pieces White Pa4 DUf5g5h5 Black Pg6"), (1, 2));
}

#[test]
fn the_two_endings_of_reciprocal_play_are_one_solution() {
    // Black either captures, or steps to where White does.
    assert_eq!(solutions_and_lines("Stipulation reci-hx1 Option NoWk NoBk Pieces White Pa4 DUc5 Black Pb6"), (1, 2));
    assert_eq!(solutions_and_lines("Stipulation reci-hx2 Option NoWk NoBk Pieces White Pa3 DUc5 Black Pb7 DUa5").0, 1);
}

#[test]
fn a_slow_problem_costs_that_problem_alone() {
    let run = Desk::with("c.inp", file(&[ENDLESS, MATE_IN_ONE])).run("check c.inp --format json --timeout 0.3");
    assert_eq!(run.verdicts(), ["timeout", "sound"]);
}

#[test]
fn a_heavily_cooked_problem_gets_a_count_and_examples() {
    let desk = Desk::with("c.inp", file(&["Remark solutions: 1\nStipulation ser-zd87 Option NoBk Pieces White Kd1"]));
    let [all, first] =
        ["", "--first-cook"].map(|flag| desk.run(&format!("check c.inp --format json {flag}")).objects().remove(0));
    // A king has 393 shortest ways across the board.
    assert_eq!(all["faults"][0]["message"], "393 solutions, 1 intended");
    assert_eq!((all["faults"][0]["lines"].as_array().unwrap().len(), &all["twins"][0]["omitted"]), (5, &293.into()));
    assert_eq!((&first["verdict"], &first["twins"][0]["solutions"]), (&"cooked".into(), &2.into()));
}

#[test]
fn a_series_with_endless_detours_is_short_and_shows_its_first_lines() {
    let desk = Desk::with("c.inp", file(&["Stipulation ser-h#30 Pieces White Ke1 Ra2 Black Ke8 Pb7c7d7"]));
    let report = desk.run("check c.inp --format json").objects().remove(0);
    assert_eq!((&report["verdict"], &report["twins"][0]["phases"][0]["flooded"]), (&"short".into(), &true.into()));
    assert_eq!(report["faults"][1]["message"], "at least 10000 solutions in fewer moves");
    for (args, shortest) in [("c.inp", "2.Kd8-c8 Ra2-a8 #"), ("solve c.inp --format short", "1.Kd8 2.Kc8 Ra8#")] {
        let run = desk.run(args);
        assert!(run.status == Some(1) && run.err.contains("only the first are given"), "{}", run.err);
        assert!(run.out.contains(shortest) && !run.out.contains("solution finished"));
    }
}

#[test]
fn a_folder_is_read_in_byte_order_and_a_missing_path_is_an_error() {
    let desk = Desk::with("b.inp", file(&[MATE_IN_ONE]));
    desk.write("C.EPD", "k7/8/1K6/8/8/8/8/7R w - - dm 1;");
    desk.write("a.txt", "not a collection");
    let run = desk.run("check . --format json");
    let names: Vec<String> =
        run.objects().iter().map(|object| object["file"].as_str().unwrap()[2..].to_owned()).collect();
    assert_eq!((run.status, names), (Some(0), vec!["C.EPD".to_owned(), "b.inp".to_owned()]));
    let run = desk.run("check b.inp nowhere.inp");
    assert!(run.status == Some(2) && run.out.is_empty() && run.err.contains("nowhere.inp"));
}

#[test]
fn a_check_writes_no_file_that_a_problem_names() {
    let desk = Desk::with("c.inp", file(&[&format!("Protocol log.txt\nLaTeX out.tex\n{MATE_IN_ONE}")]));
    assert_eq!(desk.run("check c.inp").status, Some(0));
    assert!(!desk.path("log.txt").exists() && !desk.path("out.tex").exists());
}
