//! `--position -`: a question on each line of standard input.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use crate::run::{command, mancala_reading};

fn answers(input: impl AsRef<[u8]>, status: i32) -> Vec<String> {
    let objects = mancala_reading(input, "turn --json --position -").exits(status).objects();
    objects.iter().map(|object| object["answer"].as_str().unwrap_or("error").into()).collect()
}

#[test]
fn a_list_as_people_save_it_gives_the_clean_result() {
    let saved = "\u{feff}# boards\r\n\r\n4 4 4 4 4 4 / 4 4 4 4 4 4 / A\r\n \t\r\n,,\r\n##\r\n\"2,2/2,2\"  # N = K\r\n0,1:2/0,0:2";
    assert_eq!(answers(saved, 0), ["yes", "no", "yes"]);
    assert_eq!(answers(saved.replace('\n', ""), 0), ["yes", "no", "yes"]);
    assert_eq!(answers("#REF!,4/4,4", 2), ["error"]);
    assert!(answers("", 0).is_empty());
}

#[test]
fn a_batch_goes_on_past_bad_lines() {
    let input = [b"2,2/2,2\n\n2,2/2\n\xff\n", "1,".repeat(3 << 20).as_bytes(), b"\n0,1:2/0,0:2\n"].concat();
    assert_eq!(answers(&input, 2), ["no", "error", "error", "error", "yes"]);
    let ran = mancala_reading(&input, "turn --position -").exits(2);
    let ran =
        ran.complains("line 3: side b").complains("line 4: hole a1").complains("line 5: past the limit");
    assert_eq!(ran.prints("2,2:0/2,2:0/a  No: A cannot win in this turn.\n").stdout.lines().count(), 2);
}

#[test]
fn an_undecided_line_makes_the_status_3_unless_one_is_bad() {
    let hard = vec!["5 ".repeat(200); 2].join("/");
    let arguments = "turn --most --time 0.01 --position -";
    mancala_reading(format!("{hard}\n2,2/2,2\n"), arguments).exits(3);
    mancala_reading(format!("x\n{hard}\n"), arguments).exits(2);
}

#[test]
fn each_answer_comes_before_the_next_line_is_read() {
    let mut child =
        command("replay 1 --position -").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for (before, after) in [("1/1", "0:1/1:0/a"), ("1/1/b", "1:0/0:1/b")] {
        writeln!(child.stdin.as_mut().unwrap(), "{before}").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), after);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn flat_rings_are_read_by_the_options_and_a_side_on_its_own_line_is_refused() {
    let input = "0,3,1,0,7,2,9,5,0,2,6,1,4,8\n0 3 1 0 7 2 9/5 0 2 6 1 4 8\n0 3 1 0 7 2\n";
    for question in ["turn", "reach", "replay"] {
        let ran = mancala_reading(input, &format!("{question} -n 6 --json --position -")).exits(2);
        let objects = ran.complains("line 3: 6 numbers with no /").objects();
        for object in &objects[..2] {
            assert_eq!(object["position"], "0,3,1,0,7,2:9/5,0,2,6,1,4:8/a", "{question}");
        }
    }
}
