//! `check --state`.

use crate::support::{Desk, MATE_IN_ONE, Run, SOUND, file, random_file};
use std::process::Stdio;
use std::time::Duration;

/// Without shortcuts each of its many first moves takes a while.
const LONG: &str = "Stipulation h#2.5 Pieces White Kb4 Rd1 Be2 Black Kb7 Sg6";

fn lines(desk: &Desk) -> Vec<String> {
    std::fs::read_to_string(desk.path("state")).unwrap_or_default().lines().skip(1).map(str::to_owned).collect()
}

/// Starts a check, and kills it without warning as soon as the test holds. Tells whether it was still running.
fn kill_when(desk: &Desk, args: &str, test: impl Fn() -> bool) -> bool {
    let mut child = desk.command(args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !test() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_micros(300));
    }
    child.kill().unwrap();
    child.wait().unwrap().code().is_none_or(|code| cfg!(windows) && code == 1)
}

#[test]
fn a_run_that_is_killed_at_random_moments_ends_with_the_same_report() {
    let desk = Desk::with("a.inp", random_file(4, 150));
    desk.write("b.inp", file(&[LONG]));
    let whole = desk.run("check . --format json");
    let (mut random, mut kills) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..12 {
        let enough = lines(&desk).len() + random.usize(0..20);
        kills += usize::from(kill_when(&desk, "check . --state state --plain", || lines(&desk).len() >= enough));
    }
    let resumed = desk.run("check . --format json --state state");
    assert!(kills > 0 && resumed.out == whole.out && resumed.status == whole.status);
}

#[test]
fn the_finished_first_moves_of_a_long_problem_are_not_searched_again() {
    let desk = Desk::with("a.inp", file(&[LONG]));
    assert!(kill_when(&desk, "check a.inp --state state --plain", || lines(&desk).len() >= 3));
    let resumed = desk.run("check a.inp --state state --plain --format json");
    assert!(resumed.out == desk.run("check a.inp --format json").out);
    let mut numbers: Vec<usize> =
        lines(&desk).iter().map(|line| line.split(' ').nth(1).unwrap().parse().unwrap()).collect();
    numbers.sort();
    assert_eq!(numbers, (0..numbers.len()).collect::<Vec<_>>());
}

#[test]
fn the_first_lines_of_a_flood_are_not_kept_as_all_of_them() {
    let desk = Desk::with("c.inp", file(&["Stipulation ser-h#30 Pieces White Ke1 Ra2 Black Ke8 Pb7c7d7"]));
    let [first, second] = [(); 2].map(|()| desk.run("check c.inp --state s").out);
    assert!(first.contains("only the first are given") && first == second, "{first}{second}");
}

#[test]
fn only_an_edited_problem_is_solved_afresh() {
    let desk = Desk::with("a.inp", file(&[SOUND, MATE_IN_ONE]));
    desk.run("check a.inp --state state");
    let searches = || lines(&desk).iter().filter(|line| line.split(' ').nth(1) == Some("0")).count();
    desk.write("a.inp", file(&[&MATE_IN_ONE.replace("Rh1", "Rh1g2"), SOUND]));
    assert_eq!(desk.run("check a.inp --state state --format json").verdicts(), ["cooked", "sound"]);
    assert_eq!(searches(), 3);
}

#[test]
fn an_old_state_is_believed_unless_the_answer_has_been_corrected_since() {
    const OLD: &str = r#"dawson state 1
a98283f0bf2f504436c3bc623fec445d 0 ea2ff629 ["finished",[{"kind":"play","lines":false,"skipped":0,"replies":[{"move":"Rh1-h8","algebraic":"Rh8#","uci":"h1h8","side":"white","mark":"key","squares":{"h1":"","h8":"wR"}}]}]]
8b70653d172e64061c17b537ce59e670 0 d6b8d5e8 ["finished",[{"kind":"play","lines":true,"skipped":0}]]
"#;
    // The state has no solution for this one.
    let corrected = "Stipulation h#1 Condition KoeKo Pieces White Ka1 Rg8 Pg2 Black Kh5 Ph4h7";
    let desk = Desk::with("a.inp", file(&[MATE_IN_ONE, corrected]));
    desk.write("state", OLD);
    let run = desk.run("check a.inp --state state --format json");
    assert!(run.verdicts() == ["sound", "sound"] && !run.err.contains("damaged"), "{}", run.all());
    assert_eq!(lines(&desk).iter().filter(|line| line.split(' ').nth(1) == Some("0")).count(), 3);
}

#[test]
fn torn_and_damaged_lines_are_named_and_cost_only_their_searches() {
    let desk = Desk::with("a.inp", file(&[SOUND, MATE_IN_ONE, &MATE_IN_ONE.replace("h1", "g1")]));
    let whole = desk.run("check a.inp --state state --threads 1").out;
    let state = desk.read("state").replacen("Rh1-h8", "Rh1-h7", 1);
    desk.write("state", &state[..state.len() - 10]);
    let run = desk.run("check a.inp --state state");
    assert!(run.out == whole && run.err.contains("torn") && run.err.contains("damaged"), "{}", run.all());
    assert!(desk.read("state").starts_with(&state[..state.trim_end().rfind('\n').unwrap()]));
}

#[test]
fn another_file_is_not_taken_for_a_state() {
    let desk = Desk::with("a.inp", file(&[SOUND]));
    assert_eq!((desk.run("check a.inp --state a.inp").status, desk.read("a.inp")), (Some(2), file(&[SOUND])));
}

/// A limit on the size of files fails a write half-way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_harms_nothing() {
    let desk = Desk::with("a.inp", random_file(6, 60));
    let limited = |args: &str| {
        Run::of(desk.tool("sh").args(["-c", &format!("ulimit -f 4; exec \"$0\" {args}"), env!("CARGO_BIN_EXE_dawson")]))
    };
    let run = limited("check a.inp --state state");
    assert!(run.status == Some(2) && run.err.contains("cannot write the state"), "{}", run.err);
    let resumed = desk.run("check a.inp --state state --record record");
    assert_eq!(resumed.all(), desk.run("check a.inp").all());
    let record = desk.read("record");
    assert!(limited("check a.inp --record record").err.contains("cannot write the record"));
    assert_eq!(desk.read("record"), record);
}
