//! Text for people: it stays readable on any board, and folds only what can be had in full.

use crate::run::{answer, mancala, mancala_reading, moves};

#[test]
fn any_board_is_drawn_within_a_screen() {
    for board in [
        "-n 1",
        "-n 12",
        "-n 14 -k 13",
        "-n 200 -k 7",
        "-p 8 -n 30 -k 9",
        "-n 10000 -k 3",
        "-k 1000000000000",
    ] {
        let ran = mancala(&format!("replay a1 {board}")).exits(0);
        let drawn = ran.stdout.lines().filter(|line| line.contains(['│', '→']));
        let widths: Vec<usize> = drawn.map(|line| line.chars().count()).collect();
        assert!(
            (4..100).contains(&widths.len()) && widths.iter().all(|&width| width <= 80),
            "{}",
            ran.stdout
        );
    }
}

#[test]
fn the_middle_of_a_long_board_is_folded_unless_asked_for() {
    let side: Vec<String> = (5000..5200).map(|count| count.to_string()).collect();
    let arguments = format!("replay --position {}:0", side.join(","));
    assert!(
        !mancala(&arguments).exits(0).prints("more holes a side").prints(" 5199").stdout.contains(" 5100")
    );
    mancala(&format!("{arguments} --full")).exits(0).prints(" 5100");
}

#[test]
fn a_long_line_is_folded_unless_asked_for() {
    let question = "turn -n 60 -k 59 --threads 1";
    let line = moves(&answer(question)["line"]);
    let folded = mancala(question).exits(0).prints("more moves, which --full, --json and --proof give");
    assert!(folded.stdout.lines().count() < 50);
    let whole = mancala(&format!("{question} --full")).exits(0).stdout;
    assert!(whole.split_whitespace().collect::<Vec<_>>().join(" ").contains(&line));

    let replayed = mancala_reading(&line, "replay - -n 60 -k 59").exits(0).prints("more moves …");
    assert!(replayed.stdout.lines().count() < 100);
}

#[test]
fn steps_tell_captures_passes_and_the_end() {
    let ran = mancala("replay --rules dakon --position 1,0,1/0,3,0 a1 a3").exits(0);
    let ran = ran.prints(
        "1. a1: A sows 1 stone, ends in a2 and captures 4, robbing b2. The turn ends.\n   B has no move and passes.",
    );
    ran.prints("The game is over: A wins (A 5, B 0).");
}
